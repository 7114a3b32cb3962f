import { readDocument } from "./document.ts";
import { html, type Html } from "./html.ts";
import type { Page } from "./layout.ts";
import { stages, type DocumentedRule } from "./rule.ts";

/** What a search finds a rule by, beside what its entry shows. */
function searchWords(rule: DocumentedRule): string {
  const inline = readDocument(rule.markdown).tokens.flatMap((token) => token.children ?? []);
  const fields = inline.filter((token) => token.type === "code_inline").map((token) => token.content);
  return [...new Set([rule.advice, ...(rule.explains ?? []), ...fields].join(" ").split(" "))].join(" ");
}

function entry(rule: DocumentedRule, root: string): Html {
  return html`<li data-rule="${rule.id}" data-words="${searchWords(rule)}">
<a href="${root}rules/${rule.id}/">${rule.title}</a> <span class="badge ${rule.severity}">${rule.severity}</span> <code>${rule.id}</code>
<p>${rule.summary}</p></li>`;
}

/** Every rule by stage, below a search box that src/docs/search.ts reveals. */
function ruleList(rules: DocumentedRule[], root: string): Html {
  const sections = Object.entries(stages).map(
    ([stage, { title, question }]) => html`<section class="stage" aria-labelledby="${stage}">
<h2 id="${stage}">${title} <small>${question}</small></h2>
<ul class="rules">${rules.filter((rule) => rule.stage === stage).map((rule) => entry(rule, root))}</ul></section>`,
  );
  return html`<div id="search" role="search" hidden>
<input type="search" aria-label="Search the rules" placeholder="A field, a rule or a cluster's message" autocomplete="off" spellcheck="false">
<p><span role="status"></span> <a id="explain" href="${root}" hidden>Explain it as a cluster's message</a></p>
</div>${sections}`;
}

export function ruleIndex(rules: DocumentedRule[]): Page {
  const main = html`<h1>Rules</h1>
<p>A manifest can fail when it is <a href="#apply">applied</a>, when its <a href="#children">children</a> are created, or in a <a href="#queue">queue</a>.
An <span class="badge error">error</span> is what a
cluster would certainly do. A <span class="badge warning">warning</span> is a likely mistake that it would let pass.</p>
${ruleList(rules, "../")}`;
  return { path: "rules/", title: "Rules", description: "Every mistake that jobsetcheck finds in JobSet and Kueue manifests.", main };
}

/** A host shows this page at any depth, so its links start from the site's base path. */
export function notFoundPage(rules: DocumentedRule[], base: string): Page {
  const main = html`<h1>Nothing is at this address</h1>
<div id="nearest" hidden><p>No rule is called <code></code>.</p><ul class="rules"></ul></div>
<p>A link to a rule may come from a newer jobsetcheck than this site runs. <a href="${base}">Paste the manifest or the error into the checker</a>,
read <a href="${base}docs/">the manual</a>, or find the rule below.</p>
${ruleList(rules, base)}`;
  return { path: "404.html", title: "Not found", description: "Nothing is at this address.", main };
}
