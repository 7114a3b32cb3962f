import { stages, stageWords } from "../../src/words.ts";
import { html, type Html } from "./html.ts";
import type { Page } from "./layout.ts";
import type { DocumentedRule } from "./rule.ts";
import { symptomPage } from "./search-records.ts";

function entry(rule: DocumentedRule, root: string): Html {
  return html`<li data-rule="${rule.id}">
<a href="${root}rules/${rule.id}/">${rule.title}</a> <span class="badge ${rule.severity}">${rule.severity}</span> <code>${rule.id}</code>
<p>${rule.summary}</p></li>`;
}

/** Every rule by stage, below a search box that src/docs/search.ts reveals. `records` is the site's path of what it searches. */
function ruleList(rules: DocumentedRule[], root: string, records: string): Html {
  const sections = stages.map(
    (stage) => html`<section class="stage" aria-labelledby="${stage}">
<h2 id="${stage}">${stageWords[stage].title} <small>${stageWords[stage].question}</small></h2>
<ul class="rules">${rules.filter((rule) => rule.stage === stage).map((rule) => entry(rule, root))}</ul></section>`,
  );
  return html`<div id="search" role="search" data-records="${root}${records}" hidden>
<input type="search" aria-label="Search the rules" placeholder="What you see, a field, or a cluster's message" autocomplete="off" spellcheck="false">
<p><span role="status"></span> <a id="explain" href="${root}" hidden>Explain it as a cluster's message</a></p>
<ol class="rules"></ol>
</div><div id="all-rules">${sections}</div>`;
}

export function ruleIndex(rules: DocumentedRule[], records: string): Page {
  const main = html`<h1>Rules</h1>
<p>A manifest can fail when it is <a href="#apply">applied</a>, when its <a href="#children">children</a> are created, in a <a href="#queue">queue</a>,
or when it should <a href="#start">start</a>. An <span class="badge error">error</span> is what a cluster would certainly do.
A <span class="badge warning">warning</span> is a likely mistake that it would let pass, and a <span class="badge note">note</span> only informs.</p>
<p><a href="../docs/${symptomPage}/">My job does not run</a> goes from what you see to the causes.</p>
${ruleList(rules, "../", records)}`;
  return { path: "rules/", title: "Rules", description: "Every mistake that jobsetcheck finds in JobSet and Kueue manifests.", main };
}

/** A host shows this page at any depth, so its links start from the site's base path. */
export function notFoundPage(rules: DocumentedRule[], records: string, base: string): Page {
  const main = html`<h1 data-base-path="${base}">Nothing is at this address</h1>
<p>It may be mistyped, or come from a newer jobsetcheck than this site runs. <a href="${base}">Paste the manifest or the error into the checker</a>,
read <a href="${base}docs/">the manual</a>, or find the rule below.</p>
${ruleList(rules, base, records)}`;
  return { path: "404.html", title: "Not found", description: "Nothing is at this address.", main };
}
