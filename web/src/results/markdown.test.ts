import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { toMarkdown } from "./markdown.ts";

test("what the user wrote stays text", () => {
  const markup = "<img src=x> [a](b) *c* `d` | e\n# f";
  const report = {
    verdict: "rejected",
    objects: [{ kind: "JobSet", name: markup, line: 1, verdict: "rejected", stages: { apply: "failed" } }],
    findings: [{ rule: "unknown-field", severity: "error", message: markup, line: 2, url: "https://example.org/rules/unknown-field/" }],
    notChecked: [{ line: 3, reason: markup }],
  };
  const work = { files: [{ name: markup, text: `a: |\n\`\`\`\n${markup}\n` }, { name: "b.yaml", text: "b" }], options: { namespace: markup } };
  const html = new MarkdownIt({ html: true }).render(toMarkdown(work, report, "JobSet v0.12"));

  expect(html).not.toMatch(/<img|<em|<h1|href="b"|<code>/);
  expect(html.match(/&lt;img src=x&gt; \[a\]\(b\) \*c\* `d` \| e\s# f/g)).toHaveLength(5);
  expect(html).toContain('<a href="https://example.org/rules/unknown-field/">unknown-field</a>');
});
