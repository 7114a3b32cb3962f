import { posix } from "node:path";
import MarkdownIt, { type Token } from "markdown-it";
import { codeBlock } from "./code.ts";
import { references, type Document } from "./document.ts";
import { parseFence } from "./fence.ts";
import { Html } from "./html.ts";

/** Where a file of the repository is on the site, or undefined if it is not there. */
export function sitePath(file: string): string | undefined {
  if (file === "README.md" || /^docs\/?$/.test(file)) return "docs/";
  if (/^docs\/rules\/?$/.test(file)) return "rules/";
  if (file === "LICENSE" || file === "NOTICE") return `${file}.txt`;
  const [, rule, name] = /^docs\/(rules\/)?([^/]+)\.md$/.exec(file) ?? [];
  return name && `${rule ?? "docs/"}${name}/`;
}

/** The file of the repository that a relative link in another file names. */
export function linkedFile(from: string, href: string): string | undefined {
  return /^([a-z]+:|#|\/)/i.test(href) ? undefined : posix.join(posix.dirname(from), href.replace(/#.*/, ""));
}

export interface Rendering {
  /** The Markdown file's path in the repository. */
  file: string;
  /** The way from the page up to the site's root. */
  root: string;
  /** Publishes an image of the repository and returns its path on the site. */
  image(file: string): string;
  /** Draws a code block that is more than code. */
  fence(token: Token): Html | undefined;
}

function relink(token: Token, { file, root, image }: Rendering): void {
  const attribute = token.type === "image" ? "src" : "href";
  const address = String(token.attrGet(attribute));
  const target = linkedFile(file, address);
  if (target === undefined) return;
  const path = token.type === "image" ? image(target) : sitePath(target);
  const fragment = address.replace(/^[^#]*/, "");
  // Source files are not on the site: their names stay as plain text.
  token.attrs = token.attrs?.filter(([name]) => name !== attribute) ?? null;
  if (path) token.attrSet(attribute, root + path + fragment);
}

export function renderDocument(document: Document, rendering: Rendering): Html {
  for (const token of references(document)) relink(token, rendering);
  // markdown-it aligns cells with a style attribute, which the Content-Security-Policy refuses.
  for (const token of document.tokens) {
    if (token.attrGet("style")) token.attrs = [["class", String(token.attrGet("style")).replace("text-align:", "align-")]];
  }

  const markdown = new MarkdownIt();
  markdown.renderer.rules.fence = (tokens, index) => {
    const token = tokens[index] as Token;
    return (rendering.fence(token) ?? codeBlock(parseFence(token.info).language, token.content)).markup;
  };
  markdown.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
  markdown.renderer.rules.table_close = () => "</table></div>";
  return new Html(markdown.renderer.render(document.tokens, markdown.options, {}));
}
