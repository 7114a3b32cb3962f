import { html, type Html } from "./html.ts";

/** A page of the site that needs no script. */
export interface Page {
  /** Its place on the site, such as "rules/unknown-field/" or "404.html". */
  path: string;
  title: string;
  description: string;
  main: Html;
  /** Navigation beside the text. */
  aside?: Html;
  /** Whether its marked code blocks become checkers. */
  embeds?: boolean;
}

/** The site's paths of the pages' built style sheet and script. */
export interface Assets {
  style: string;
  script: string;
}

/** The way up from a page to the site's root. */
export const rootFrom = (path: string): string => "../".repeat(path.split("/").length - 1) || "./";

export function layout(page: Page, assets: Assets, root = rootFrom(page.path)): string {
  const section = (path: string, name: string) =>
    html`<a href="${root}${path}"${page.path.startsWith(path) && html` aria-current="${page.path === path ? "page" : "true"}"`}>${name}</a>`;

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title === "jobsetcheck" ? "Manual" : page.title} · jobsetcheck</title>
<meta name="description" content="${page.description}">
<link rel="icon" href="${root}favicon.svg">
<link rel="stylesheet" href="${root}${assets.style}">
<script type="module" src="${root}${assets.script}"></script>
${page.embeds && html`<script defer src="${root}embed.js"></script>`}
</head>
<body>
<a class="skip" href="#main">Skip to the text</a>
<header class="site-header">
<a class="brand" href="${root}"><img src="${root}favicon.svg" alt="" width="20" height="20">jobsetcheck</a>
<nav aria-label="Site"><a href="${root}">Checker</a>${section("rules/", "Rules")}${section("docs/", "Manual")}</nav>
</header>
<div class="columns">
<main id="main">${page.main}</main>
${page.aside}
</div>
<footer><a href="${root}LICENSE.txt">Apache-2.0</a> · <a href="${root}NOTICE.txt">Notice</a></footer>
</body>
</html>
`.markup;
}
