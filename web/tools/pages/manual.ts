import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Token } from "markdown-it";
import { encodeLink } from "../../src/link.ts";
import { docsDir, repoDir } from "../paths.ts";
import { codeBlock } from "./code.ts";
import { readDocument, references, type Document, type FencedSample } from "./document.ts";
import { html, type Html } from "./html.ts";
import { rootFrom, type Page } from "./layout.ts";
import { linkedFile, renderDocument, sitePath, type Rendering } from "./markdown.ts";

interface Chapter {
  file: string;
  path: string;
  document: Document;
}

function readChapter(file: string): Chapter {
  return { file, path: sitePath(file) ?? "", document: readDocument(readFileSync(join(repoDir, file), "utf8")) };
}

/** The README, then docs/*.md in the order of the README's last link to each, which is its table of contents. */
function readChapters(): Chapter[] {
  const readme = readChapter("README.md");
  const linked = references(readme.document).map((token) => linkedFile(readme.file, String(token.attrGet("href"))));
  const place = (file: string) => (linked.includes(file) ? linked.lastIndexOf(file) : linked.length);
  const files = readdirSync(docsDir).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`);
  return [readme, ...files.sort().sort((a, b) => place(a) - place(b)).map(readChapter)];
}

const nameOf = ({ file, document }: Chapter) => (file === "README.md" ? "Overview" : document.title);

function navigation(chapters: Chapter[], current: Chapter, root: string): Html {
  const sections = current.document.sections.map(({ id, text }) => html`<li><a href="#${id}">${text}</a></li>`);
  const item = (chapter: Chapter) =>
    chapter === current
      ? html`<li><a href="./" aria-current="page">${nameOf(chapter)}</a>${sections.length > 0 && html`<ul>${sections}</ul>`}</li>`
      : html`<li><a href="${root}${chapter.path}">${nameOf(chapter)}</a></li>`;
  return html`<nav id="contents" class="contents" aria-label="Manual"><ul>${chapters.map(item)}</ul></nav>`;
}

async function playground(sample: FencedSample, root: string): Promise<Html> {
  const link = root + (await encodeLink(sample));
  // embed.js replaces this block, link and all.
  return html`<div data-jobsetcheck data-link="${link}">${codeBlock("yaml", sample.text)}<p><a href="${link}">Open in the checker</a></p></div>`;
}

async function manualPage(chapter: Chapter, chapters: Chapter[], image: Rendering["image"]): Promise<Page> {
  const { file, path, document } = chapter;
  const root = rootFrom(path);
  const embeds = new Map<Token, Html>();
  for (const sample of document.samples) embeds.set(sample.token, await playground(sample, root));

  const next = chapters[chapters.indexOf(chapter) + 1];
  const main = html`<p class="crumbs to-contents"><a href="#contents">Contents</a></p>
<h1>${document.title}</h1>
${renderDocument(document, { file, root, image, fence: (token) => embeds.get(token) })}
${next && html`<p class="next">Next: <a href="${root}${next.path}">${nameOf(next)}</a></p>`}`;
  const description = `${nameOf(chapter)}, in the manual of jobsetcheck, the checker for JobSet and Kueue manifests.`;
  return { path, title: document.title, description, main, aside: navigation(chapters, chapter, root), embeds: embeds.size > 0 };
}

export function manualPages(image: Rendering["image"]): Promise<Page[]> {
  const chapters = readChapters();
  return Promise.all(chapters.map((chapter) => manualPage(chapter, chapters, image)));
}
