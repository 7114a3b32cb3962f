import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/yaml";
import { diffLines } from "diff";
import { html, type Html } from "./html.ts";
import type { LineFinding } from "./rule.ts";

function highlightedLines(yaml: string): Html[][] {
  const lines: Html[][] = [[]];
  highlightCode(
    yaml,
    parser.parse(yaml),
    classHighlighter,
    (text, classes) => lines.at(-1)?.push(classes ? html`<span class="${classes}">${text}</span>` : html`${text}`),
    () => lines.push([]),
  );
  return lines;
}

/** The lines of a text, from 1, that an earlier version lacks. */
export function addedLines(earlier: string, text: string): number[] {
  const kept = diffLines(earlier, text).filter((part) => !part.removed);
  return kept.flatMap((part) => Array<boolean>(part.count).fill(part.added)).flatMap((added, index) => (added ? [index + 1] : []));
}

export interface Marks {
  findings?: LineFinding[];
  added?: number[];
}

/** A code block. YAML and JSON are highlighted, and may have marked lines. */
export function codeBlock(language: string, code: string, { findings = [], added = [] }: Marks = {}): Html {
  const text = code.replace(/\n$/, "");
  if (language !== "yaml" && language !== "json") return html`<pre tabindex="0"><code>${text}</code></pre>`;

  const lines = highlightedLines(text).map((parts, index) => {
    const here = findings.filter((finding) => finding.line === index + 1);
    const mark = here[0]?.severity ?? (added.includes(index + 1) && "added");
    if (!mark) return html`${parts}\n`;
    return html`<mark class="${mark}">${parts}\n</mark>${here.map((finding) => html`<span class="line-finding ${finding.severity}" role="note">${finding.message}</span>`)}`;
  });
  return html`<pre tabindex="0"><code>${lines}</code></pre>`;
}
