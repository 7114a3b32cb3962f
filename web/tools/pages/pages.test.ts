import { describe, expect, test } from "vitest";
import { commandFlags } from "../command.ts";
import { addedLines, codeBlock } from "./code.ts";
import { readDocument } from "./document.ts";
import { parseFence } from "./fence.ts";
import { renderDocument } from "./markdown.ts";
import { outcomesOf } from "./outcomes.ts";

const fence = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n`;

function render(markdown, file = "docs/cli.md") {
  const rendering = { file, root: "../../", image: (name) => `assets/${name}`, fence: () => undefined };
  return renderDocument(readDocument(`# Title\n\n${markdown}`), rendering).markup;
}

describe("code fences", () => {
  test("their options become the command line's flags", () => {
    const { options } = parseFence("yaml failing complete jobset=v0.13 kueue=none namespace=team gates=A=true,B=false set=X=a=b set=Y=");
    expect(commandFlags(options)).toEqual([
      "--complete",
      "--jobset-version=v0.13",
      "--kueue-version=none",
      "--namespace=team",
      "--feature-gates=A=true",
      "--feature-gates=B=false",
      "--set=X=a=b",
      "--set=Y=",
    ]);
  });

  test("a misspelt option is refused", () => {
    expect(() => parseFence("yaml failing compete")).toThrow('unknown option "compete"');
  });

  test("a rule's old object serves both examples, and the manual's only the next", () => {
    const olds = (...fences) => readDocument(`# T\n${fences.join("")}`).samples.map((sample) => sample.old);
    const before = fence("yaml before", "a: 0");
    expect(olds(before, fence("yaml failing", "a: 1"), fence("yaml fixed", "a: 2"))).toEqual(["a: 0\n", "a: 0\n"]);
    expect(olds(before, fence("yaml playground", "a: 1"), fence("yaml playground", "a: 2"))).toEqual(["a: 0\n", undefined]);
  });
});

describe("links", () => {
  test.each([
    ["docs/cli.md", "embed.md#options", "../../docs/embed/#options"],
    ["docs/cli.md", "rules/unknown-field.md", "../../rules/unknown-field/"],
    ["docs/cli.md", "rules/", "../../rules/"],
    ["docs/cli.md", "../README.md", "../../docs/"],
    ["docs/rules/a.md", "b.md", "../../rules/b/"],
    ["README.md", "NOTICE", "../../NOTICE.txt"],
    ["README.md", "#limits", "#limits"],
    ["README.md", "https://example.org/a.md", "https://example.org/a.md"],
  ])("in %s, %s leads to %s", (file, href, expected) => {
    expect(render(`[x](${href})`, file)).toContain(`<a href="${expected}">`);
  });

  test("a source file's name is no link", () => {
    expect(render("[x](../go.mod)")).toContain("<a>x</a>");
  });

  test("headings have GitHub's anchors", () => {
    expect(render("## The `--old` flag\n## The `--old` flag")).toMatch(/id="the---old-flag".*id="the---old-flag-1"/s);
  });
});

describe("code", () => {
  test("markup stays text", () => {
    const findings = [{ line: 1, severity: "error", message: "<i>" }];
    expect(codeBlock("yaml", "a: <b>\n", { findings }).markup).not.toMatch(/<[bi]>/);
    expect(render("<script>x</script>")).not.toContain("<script>");
  });

  test("a fixed example's new lines are found", () => {
    expect(addedLines("a\nb\nc\nd\n", "a\nB\nc\nnew\nd\n")).toEqual([2, 4]);
  });
});

test("a rule has the outcomes of its example, and of the fixtures in which it must be the cause", () => {
  const fixtures = ['# check: children-fail\nx: 1 # want: a "not b"', "# check: never-admitted\nx: 1 # want: a\ny: 2 # want: b", "# check: ok\nx: 1 # want: a b"];
  const outcomes = outcomesOf([{ id: "a", failure: "rejected" }, { id: "b" }], fixtures);
  expect(Object.fromEntries(outcomes)).toEqual({ a: ["rejected", "children-fail", "ok"], b: ["ok"] });
});
