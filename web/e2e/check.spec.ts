import { expect, lineOf, test } from "./support/checker.ts";
import { annotated, jobSet, misspelt, named, pod, twoTopologies } from "./support/manifests.ts";

test("two topology annotations are an error on the second one's line", async ({ checker }) => {
  await checker.paste(twoTopologies);
  await checker.expectVerdict("rejected");
  await expect(checker.findings).toHaveCount(1);
  const finding = checker.finding("topology-annotation-conflict");
  await expect(finding).toHaveAttribute("data-line", `${lineOf(twoTopologies, "podset-preferred")}`);
  await expect(finding.getByRole("link")).toHaveAttribute("href", new URL("rules/topology-annotation-conflict/", checker.page.url()).href);
  await expect(checker.page.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("podset-preferred-topology");
  await expect(checker.page.locator(".cm-lint-marker-error")).toHaveCount(1);
});

test("a follower Pod is checked by its leader's state first", async ({ checker }) => {
  const scheduled = pod(0, "  nodeName: node-1\n");
  for (const [leader, selector, rule] of [
    ["", "", "leader-missing"],
    [pod(0), "", "leader-not-scheduled"],
    [scheduled, "", "follower-selector-missing"],
    [scheduled, "  nodeSelector: {disk: ssd}\n", "follower-selector-key-missing"],
  ]) {
    const text = `${leader}---\n${pod(1, selector)}`;
    await checker.paste(text);
    await expect(checker.finding(rule)).toBeVisible();
    await expect(checker.findings).toHaveCount(1);
    expect(Number(await checker.findings.getAttribute("data-line"))).toBeGreaterThan(lineOf(text, "---"));
    await checker.expectVerdict("rejected");
  }
  await checker.paste(`${scheduled}---\n${pod(1, "  nodeSelector: {example.com/rack: a}\n")}`);
  await checker.expectVerdict("ok");
});

test("an update's diff marks the refused change and not the allowed one", async ({ checker }) => {
  const after = annotated("note: allowed").replace("train:1.0", "train:2.0");
  await checker.button("Update").click();
  await checker.paste(jobSet, "Before");
  await checker.paste(after, "After");
  await checker.expectVerdict("rejected");
  const finding = checker.finding("replicated-jobs-immutable");
  await expect(finding).toHaveAttribute("data-line", `${lineOf(after, "train:2.0")}`);
  await expect(finding).toContainText("train:1.0");
  await expect(checker.editor("After").locator(".cm-changedLine.cm-refused")).toHaveText([/train:2\.0/]);
  await expect(checker.editor("After").locator(".cm-changedLine:not(.cm-refused)")).toHaveText([/metadata/, /annotations/, /allowed/]);
  await expect(checker.editor("Before").locator(".cm-changedLine")).toHaveText([/train:1\.0/]);

  await checker.button("Create").click();
  await checker.expectVerdict("ok");
  await checker.button("Update").click();
  await checker.expectText(jobSet, "Before");
});

test("typing checks again, and an emptied editor has no verdict", async ({ checker }) => {
  await checker.paste(jobSet);
  await checker.expectVerdict("ok");
  await checker.page.keyboard.type("sepc: 1");
  await checker.expectVerdict("rejected");
  await checker.editor().press("ControlOrMeta+a");
  await checker.page.keyboard.press("Delete");
  await expect(checker.verdict).toHaveCount(0);
});

test("a finding jumps to its place, also after characters outside the basic plane", async ({ checker }) => {
  const text = jobSet.replace("metadata:\n  name: train", 'metadata: {name: train, annotations: {a: "😀😀"}, lables: {}}');
  await checker.paste(text);
  await expect(checker.page.locator(".cm-lintRange-error").first()).toHaveText(/^lables/);
  await checker.finding("unknown-field").getByRole("button", { name: "Line 3" }).click();
  await checker.page.keyboard.type("^");
  await checker.expectText(text.replace("lables", "^lables"));
});

test("a fix keeps comments, and one undo takes it back", async ({ checker }) => {
  await checker.paste(misspelt);
  await checker.page.getByRole("button", { name: /^Fix:/ }).click();
  await checker.expectText(jobSet);
  await checker.expectVerdict("ok");
  await checker.page.keyboard.press("ControlOrMeta+z");
  await checker.expectText(misspelt);
  await checker.expectVerdict("rejected");
});

test("an underline shows its message and fix under the pointer", async ({ checker }) => {
  await checker.paste(misspelt);
  await checker.page.locator(".cm-lintRange-error").first().hover();
  await checker.page.locator(".cm-diagnosticAction").click();
  await checker.expectText(jobSet);
});

test("each object has its stages and verdict, and an unknown kind is listed as not checked", async ({ checker }) => {
  const broken = named("broken").replace("          completions: 4\n", "");
  await checker.paste(`${jobSet}---\n${broken}---\napiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n`);
  await checker.expectVerdict("children-fail");
  const cells = (name) => checker.section("Objects").getByRole("row", { name }).getByRole("cell");
  await expect(cells("JobSet train")).toHaveText(["passed", "passed", /./, "OK"]);
  await expect(cells("JobSet broken")).toHaveText(["passed", "failed", /./, "Applies, then fails"]);
  await expect(cells("Widget w").last()).toHaveText("Not checked");
  await expect(checker.section("Not checked")).toContainText("Widget");
});

test("what a JobSet creates is listed with names and totals", async ({ checker }) => {
  await checker.paste(jobSet);
  const plan = checker.section("What this creates");
  for (const words of ["12 Pods", "24 cpu", "3 Jobs × 4 Pods", "train-worker-2", "train-worker-2-3.train"]) {
    await expect(plan).toContainText(words);
  }
});

test("the report is copied as Markdown", async ({ checker }) => {
  await checker.paste(misspelt);
  await checker.button("Copy as Markdown").click();
  await expect(checker.page.getByText("Report copied")).toBeVisible();
  const markdown = await checker.clipboard();
  expect(markdown).toMatch(/^### jobsetcheck: Rejected\n.*JobSet v0\.12, Kueue v0\.19.*\*\*error\*\* Line 9: .*rules\/unknown-field\//s);
  expect(markdown).toContain(misspelt);
});

test("undo outlasts a switch between Create and Update", async ({ checker }) => {
  await checker.paste(jobSet);
  await checker.paste(misspelt);
  await checker.button("Update").click();
  await checker.paste(named("old"), "Before");
  await checker.button("Create").click();
  await checker.editor("Manifest").press("ControlOrMeta+z");
  await checker.expectText(jobSet);
  await checker.button("Update").click();
  await checker.editor("Before").press("ControlOrMeta+z");
  await checker.expectText("", "Before");
  await checker.editor("After").press("ControlOrMeta+y");
  await checker.expectText(misspelt);
});
