import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { Plugin } from "vite";
import type { OfflineBuild, OfflinePages } from "../src/offline/build.ts";
import { isForPrograms } from "./generated.ts";
import { headersFor } from "./headers.ts";
import { bundleScript } from "./script.ts";

const contentTypes: Record<string, string> = {
  ".html": "text/html;charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

const hash = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 12);

/** Writes the service worker for the built site in a folder. */
export async function writeServiceWorker(site: string): Promise<void> {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" }).sort();
  const hashed = files.filter((file) => file.startsWith("assets/") && extname(file) !== "" && !isForPrograms(file));

  const pages: OfflinePages = {};
  for (const file of files) {
    const type = contentTypes[extname(file)];
    if (!type || hashed.includes(file)) continue;
    pages[file] = { body: readFileSync(join(site, file), "utf8"), headers: { ...headersFor(`/${file}`), "Content-Type": type } };
  }
  const json = JSON.stringify(pages);
  const pagesFile = `assets/pages-${hash(json)}.json`;
  writeFileSync(join(site, pagesFile), json);

  const assets = [...hashed, pagesFile];
  const build: OfflineBuild = { id: hash(assets.join()), assets, pages: pagesFile };
  writeFileSync(join(site, "sw.js"), await bundleScript("src/offline/service-worker.ts", { BUILD: JSON.stringify(build) }));
}

/** Makes the site work offline, with a service worker that saves all of it. */
export function offline(): Plugin {
  return { name: "offline", writeBundle: ({ dir }) => writeServiceWorker(String(dir)) };
}
