import { expect, test } from "./support/checker.ts";
import { jobSet, misspelt } from "./support/manifests.ts";

const levels = 100_000;

/** The refusal came from the Worker that was there before, which checks on, and the editor kept all of the text. */
async function expectRefused(checker, text, expectReason) {
  const [worker] = checker.page.workers();
  await checker.paste(text);
  await checker.expectVerdict("not-checked");
  await expectReason();

  await checker.page.evaluate(() => navigator.clipboard.writeText(""));
  await checker.page.keyboard.press("ControlOrMeta+a");
  await checker.page.keyboard.press("ControlOrMeta+c");
  // Not toBe on the texts, whose difference would be megabytes long.
  await expect.poll(async () => (await checker.clipboard()) === text).toBe(true);

  await checker.paste(jobSet);
  await checker.expectVerdict("ok");
  expect(checker.page.workers()[0] === worker).toBe(true);
}

for (const [style, nested] of Object.entries({
  "flow lists": "[".repeat(levels) + "]".repeat(levels),
  "flow mappings": "{a: ".repeat(levels) + "}".repeat(levels),
  "block lists": `${"- ".repeat(levels)}a`,
})) {
  test(`100,000 levels of ${style} are refused`, async ({ checker }) => {
    const reason = () => expect(checker.finding("document-too-complex")).toContainText("more than 200 levels");
    await expectRefused(checker, `${jobSet}status:\n  ${nested}\n`, reason);
  });
}

test("a paste that is too large for the editor is attached", async ({ checker }) => {
  await checker.paste(jobSet + `---\n# ${"x".repeat(1 << 20)}\n`.repeat(17));
  await expect(checker.section("Attachments")).toContainText("1 JobSet");
  await checker.expectVerdict("ok");
  await checker.expectText("");
});

test("a long report is drawn in pages", async ({ checker }) => {
  await checker.paste(Array.from({ length: 40 }, () => misspelt).join("---\n"));
  await expect(checker.verdict).toContainText("40 errors");
  await expect(checker.findings).toHaveCount(20);
  await checker.section("Findings").getByRole("button", { name: "Show more (20 left)" }).click();
  await expect(checker.findings).toHaveCount(40);
  await checker.findings.last().getByRole("button", { name: /^Fix:/ }).click();
  await expect(checker.verdict).toContainText("39 errors");
});
