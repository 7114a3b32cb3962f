import { existsSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { headersFor } from "./headers.ts";

/** Serves a built site as Netlify would: with netlify.toml's headers, folder redirects and the 404 page. */
export function siteServer(root: string): Server {
  const files = sirv(root, { dev: true, etag: true });
  return createServer((request, response) => {
    const { pathname, search } = new URL(`http://localhost${request.url}`);
    for (const [name, value] of Object.entries(headersFor(pathname))) response.setHeader(name, value);

    if (!pathname.endsWith("/") && existsSync(join(root, pathname, "index.html"))) {
      response.writeHead(301, { Location: `${pathname.split("/").at(-1)}/${search}` }).end();
      return;
    }
    files(request, response, () => {
      const page = join(root, "404.html");
      response.writeHead(404, { "Content-Type": "text/html;charset=utf-8", "Cache-Control": "no-store" });
      response.end(existsSync(page) ? readFileSync(page) : "Not found");
    });
  });
}
