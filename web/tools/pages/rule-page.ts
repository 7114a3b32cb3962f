import type { Token } from "markdown-it";
import type { Verdict } from "../../src/engine/types.ts";
import { encodeLink } from "../../src/link.ts";
import { stageWords, verdictWords } from "../../src/words.ts";
import { commandFlags } from "../command.ts";
import { addedLines, codeBlock } from "./code.ts";
import { readDocument, type FencedSample } from "./document.ts";
import { parseFence } from "./fence.ts";
import { html, type Html } from "./html.ts";
import { rootFrom, type Page } from "./layout.ts";
import { renderDocument, type Rendering } from "./markdown.ts";
import type { DocumentedRule } from "./rule.ts";

const figure = (caption: Html, code: Html) => html`<figure class="example"><figcaption>${caption}</figcaption>${code}</figure>`;

function exampleFigure(label: string, sample: FencedSample, href: string, code: Html): Html {
  const flags = commandFlags(sample.options).join(" ");
  const caption = html`<span>${label}${flags && html`, with <code>${flags}</code>`}</span>
<a href="${href}">Open<span class="visually-hidden"> the ${sample.role} example</span> in the checker</a>`;
  return figure(caption, code);
}

function clusterMessages(patterns: string[]): Html {
  const gap = html`<span class="gap">…</span>`;
  const message = (pattern: string) => pattern.split("*").map((part, index) => [index > 0 && gap, part]);
  return html`<h2 id="cluster-messages">What a cluster says</h2>
<p>This rule explains messages like these, from kubectl, an Event, a Workload's conditions or a controller's log.</p>
<ul class="messages">${patterns.map((pattern) => html`<li><samp>${message(pattern)}</samp></li>`)}</ul>`;
}

/** What becomes of the failing example. */
function outcome({ failure, severity }: DocumentedRule): { title: string; meaning: string } {
  return failure ? verdictWords[failure] : { title: `OK, with ${severity === "error" ? "an" : "a"} ${severity}`, meaning: "It does not change the verdict." };
}

function facts(rule: DocumentedRule, outcomes: Verdict[], root: string): Html {
  const { title, meaning } = outcome(rule);
  const others = outcomes.filter((verdict) => verdict !== (rule.failure ?? "ok")).map((verdict) => (verdict === "ok" ? "OK, with only a warning or a note" : verdictWords[verdict].title));
  return html`<aside aria-label="About this rule"><dl class="facts">
<dt>In the example</dt><dd><span class="badge ${rule.severity}">${rule.severity}</span> <strong>${title}.</strong> ${meaning}</dd>
${others.length > 0 && html`<dt>In other cases</dt><dd class="outcomes">${others.join("; ")}</dd>`}
<dt>Stage</dt><dd><a href="${root}rules/#${rule.stage}">${stageWords[rule.stage].title}</a>: ${stageWords[rule.stage].question}</dd>
<dt>Applies to</dt><dd>${rule.releases ?? "Every supported release"}</dd>
<dt>To silence it</dt><dd><code>--ignore ${rule.id}</code> or <code># jobsetcheck:ignore ${rule.id}</code></dd>
</dl><a class="button primary" href="${root}">Check your own manifest</a></aside>`;
}

export async function rulePage(rule: DocumentedRule, outcomes: Verdict[], image: Rendering["image"]): Promise<Page> {
  const path = `rules/${rule.id}/`;
  const root = rootFrom(path);
  const document = readDocument(rule.markdown);

  const figures = new Map<Token, Html>();
  for (const sample of document.samples) {
    const first = sample === document.samples.find(({ role }) => role === "failing");
    const fixed = sample.role === "fixed";
    const href = root + (first ? `#example=${rule.id}` : await encodeLink(sample));
    const marks = { findings: first ? rule.findings : [], added: fixed ? addedLines(rule.failing.text, sample.text) : [] };
    const label = fixed ? "No findings" : first ? outcome(rule).title : "Another case";
    figures.set(sample.token, exampleFigure(label, sample, href, codeBlock("yaml", sample.text, marks)));
  }
  const fence = (token: Token) =>
    parseFence(token.info).role === "before" ? figure(html`<span>As applied earlier</span>`, codeBlock("yaml", token.content)) : figures.get(token);

  // Readers who come from an error should recognise it before they reach the examples.
  const examplesAt = document.tokens.findIndex((token) => token.attrGet("id") === "failing-example");
  const part = (start: number, end?: number) =>
    renderDocument({ ...document, tokens: document.tokens.slice(start, end) }, { file: `docs/rules/${rule.id}.md`, root, image, fence });
  const split = examplesAt < 0 ? document.tokens.length : examplesAt;

  const main = html`<p class="crumbs"><a href="../">Rules</a> / <code>${rule.id}</code> <span class="badge ${rule.severity}">${rule.severity}</span></p>
<h1>${rule.title}</h1>
<div class="gist ${rule.severity}"><p>${rule.summary}</p><p><strong>What to do.</strong> ${rule.advice}</p></div>
${part(0, split)}
${rule.explains && clusterMessages(rule.explains)}
${part(split)}`;
  return { path, title: `${rule.title} (${rule.id})`, description: rule.summary, main, aside: facts(rule, outcomes, root) };
}
