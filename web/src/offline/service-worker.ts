// Keeps the site usable offline. A page comes from the network while there is one, so a new deploy shows at once.
// A page names every other file by a hash of its content, so files of two deploys cannot mix.
import type { OfflineBuild, OfflinePages } from "./build.ts";

declare const self: ServiceWorkerGlobalScope;
declare const BUILD: OfflineBuild;

/** How long a page may wait for the network before its saved copy is shown. */
const patienceMs = 4000;

const { scope } = self.registration;
// Several copies of the site may share an origin.
const cachePrefix = `jobsetcheck ${scope} `;
const cacheName = cachePrefix + BUILD.id;

async function saveBuild(): Promise<void> {
  const download = async (path: string) => {
    const response = (await caches.match(path)) ?? (await fetch(path));
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return new Response(await response.blob(), response);
  };
  // Nothing is stored until everything has arrived.
  const files = await Promise.all(BUILD.assets.map(async (path) => [path, await download(path)] as const));
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(([path, response]) => cache.put(path, response)));
}

/** The build before this one stays, for tabs that still run it. */
async function dropOldBuilds(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function savedPage(path: string): Promise<Response | undefined> {
  const pages: OfflinePages | undefined = await (await caches.match(BUILD.pages))?.json();
  const file = path === "" || path.endsWith("/") ? `${path}index.html` : path;
  if (pages?.[`${path}/index.html`]) return Response.redirect(`${scope}${path}/`);
  const page = pages?.[file];
  return page && new Response(page.body, { headers: page.headers });
}

async function networkOrSaved(request: Request, path: string): Promise<Response> {
  const network = fetch(request, { cache: "no-cache" });
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs));
  const response = await Promise.race([network.catch(() => undefined), timeout]);
  if (response && response.status < 500) return response;
  return (await savedPage(path)) ?? network;
}

async function savedOrNetwork(request: Request): Promise<Response> {
  return (await caches.match(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(saveBuild().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropOldBuilds().then(() => self.clients.claim())));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length);
  event.respondWith(path.startsWith("assets/") ? savedOrNetwork(request) : networkOrSaved(request, path));
});
