import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base } from "@playwright/test";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The barest static server: files below a path, and 404.html for the rest, with no redirects and no headers but the commonest types. */
export function plainServer(root, prefix = "/") {
  return createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = path.startsWith(prefix) && (await readFile(join(root, path.slice(prefix.length))).catch(() => undefined));
    if (body) response.writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(body);
    else response.writeHead(404, { "Content-Type": "text/html" }).end(await readFile(join(root, "404.html")).catch(() => ""));
  });
}

/** Someone else's site, which is one page. */
export function pageServer(body) {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Other docs</title><link rel="icon" href="data:,"><main>${body}</main>`;
  return createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(page));
}

export function stop(server) {
  server.close();
  server.closeAllConnections();
}

/** Adds listen(server), which runs a server on a free loopback port until the test ends and returns its origin. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  listen: async ({}, use) => {
    const servers = [];
    await use(async (server) => {
      servers.push(server);
      await once(server.listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${server.address().port}`;
    });
    servers.forEach(stop);
  },
});
