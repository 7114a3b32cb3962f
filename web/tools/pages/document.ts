import GithubSlugger from "github-slugger";
import MarkdownIt, { type Token } from "markdown-it";
import type { Sample } from "../../src/types/example.ts";
import { parseFence } from "./fence.ts";

export interface Heading {
  id: string;
  text: string;
}

/** A code block that holds a whole manifest to check. */
export interface FencedSample extends Sample {
  role: string;
  token: Token;
}

/** A Markdown file of the docs, parsed. */
export interface Document {
  title: string;
  /** Everything after the title. */
  tokens: Token[];
  sections: Heading[];
  samples: FencedSample[];
}

const plainText = (inline?: Token) => inline?.children?.map((child) => child.content).join("") ?? "";

function findSamples(tokens: Token[]): FencedSample[] {
  const fences = tokens.filter((token) => token.type === "fence").map((token) => ({ token, ...parseFence(token.info) }));
  // A rule's one "before" block serves both its examples. In the manual it serves the next block.
  const before = (role: string, index: number) =>
    role === "playground" ? [fences[index - 1]].find((f) => f?.role === "before") : fences.find((f) => f.role === "before");
  return fences.flatMap(({ token, role, options }, index) =>
    ["failing", "fixed", "playground"].includes(role) ? [{ token, role, options, text: token.content, old: before(role, index)?.token.content }] : [],
  );
}

export function readDocument(markdown: string): Document {
  const all = new MarkdownIt().parse(markdown, {});
  if (all[0]?.tag !== "h1") throw new Error(`a page must start with "# Title", not ${JSON.stringify(markdown.slice(0, 40))}`);
  const tokens = all.slice(3);

  // GitHub's anchors, so that one link works in the repository and on the site.
  const slugger = new GithubSlugger();
  const sections: Heading[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "heading_open") continue;
    const text = plainText(tokens[index + 1]);
    const id = slugger.slug(text);
    token.attrSet("id", id);
    if (token.tag === "h2") sections.push({ id, text });
  }
  return { title: plainText(all[1]), tokens, sections, samples: findSamples(tokens) };
}

/** The links and images of a document, in order. */
export function references({ tokens }: Document): Token[] {
  return tokens.flatMap((token) => token.children ?? []).filter((token) => token.type === "link_open" || token.type === "image");
}
