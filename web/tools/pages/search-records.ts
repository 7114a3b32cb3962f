import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Token } from "markdown-it";
import type { SearchRecord } from "../../src/docs/rule-search.ts";
import { docsDir } from "../paths.ts";
import { readDocument } from "./document.ts";
import type { DocumentedRule } from "./rule.ts";

export const symptomPage = "my-job-does-not-run";

const textOf = (tokens: Token[]) => tokens.map((token) => token.content || " ").join("");
const inlines = (tokens: Token[]) => tokens.filter((token) => token.type === "inline").map((token) => token.children ?? []);

/** Cuts tokens into runs, each from one that opens a part up to the next. What comes before the first is left out. */
function parts(tokens: Token[], opens: (token: Token) => boolean): Token[][] {
  const runs: Token[][] = [];
  for (const token of tokens) {
    if (opens(token)) runs.push([]);
    runs.at(-1)?.push(token);
  }
  return runs;
}

function links(inline: Token[]): { href: string; text: string }[] {
  return parts(inline, ({ type }) => type === "link_open").map((run) => ({
    href: String(run[0]?.attrGet("href")),
    text: textOf(run.slice(0, run.findIndex(({ type }) => type === "link_close"))),
  }));
}

/** What the symptom page says of a link's target. */
interface Mention {
  href: string;
  symptom: string;
  situation: string;
}

/** A link gets its own words and its table row's first cell as the symptom, and its section's opening as the situation. */
function mentions(markdown: string): Mention[] {
  return parts(readDocument(markdown).tokens, ({ type }) => type === "heading_open").flatMap((section) => {
    const opening = inlines(section).slice(0, 2);
    const situation = opening.map(textOf).join(" ");
    const rows = parts(section, ({ type }) => type === "tr_open").map(inlines);
    return [
      ...opening.flatMap(links).map(({ href }) => ({ href, symptom: "", situation })),
      ...rows.flatMap(([seen = [], ...causes]) => causes.flatMap(links).map(({ href, text }) => ({ href, symptom: `${textOf(seen)} ${text}`, situation }))),
    ];
  });
}

/** Everything comes from the docs, so a new rule is found as soon as it has its page. */
export function searchRecords(rules: DocumentedRule[]): SearchRecord[] {
  const all = mentions(readFileSync(join(docsDir, `${symptomPage}.md`), "utf8"));
  return rules.map(({ id, title, summary, advice, explains = [], findings, markdown, stage }) => {
    const own = all.filter(({ href }) => href === `rules/${id}.md`);
    const { tokens } = readDocument(markdown);
    const paragraphs = inlines(tokens.filter((_, index) => tokens[index - 1]?.type !== "heading_open"));
    return {
      id,
      title,
      summary,
      messages: [...explains, findings[0]?.message].join(" "),
      prose: [advice, ...paragraphs.map(textOf)].join(" "),
      symptoms: own.map(({ symptom }) => symptom).join(" "),
      situation: [...new Set(own.map(({ situation }) => situation))].join(" "),
      stage: all.find(({ href }) => href === `rules/#${stage}`)?.situation ?? "",
    };
  });
}
