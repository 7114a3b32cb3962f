import { expect, test } from "./support/checker.ts";
import { jobSet, misspelt } from "./support/manifests.ts";

test("a double click applies one fix, though the next has moved under the pointer", async ({ checker }) => {
  const { page } = checker;
  await checker.paste(misspelt.replace("parallelism:", "paralelism:"));
  await expect(checker.finding("unknown-field")).toHaveCount(2);
  const fix = page.getByRole("button", { name: /^Fix:/ }).first();
  await fix.click({ position: { x: 10, y: 10 } });
  await expect(checker.finding("unknown-field")).toHaveCount(1);
  await fix.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await checker.text()).toContain("paralelism:");
  await expect(checker.editor()).toBeFocused();
  await fix.click();
  await checker.expectText(jobSet);
});

test("Escape empties a filter before it closes its dialog", async ({ checker }) => {
  const { page } = checker;
  await checker.button("Examples").click();
  await page.getByLabel("Filter the examples").fill("zebra");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Filter the examples")).toHaveValue("");
  await expect(page.locator("dialog .choice").first()).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("Escape closes a field's description", async ({ checker }) => {
  await checker.paste(jobSet);
  for (const key of ["ControlOrMeta+Home", "ArrowRight", "F1"]) await checker.page.keyboard.press(key);
  await expect(checker.page.locator(".cm-description")).toBeVisible();
  await checker.page.keyboard.press("Escape");
  await expect(checker.page.locator(".cm-description")).toHaveCount(0);
});

test("a control that vanishes hands the focus on", async ({ checker }) => {
  const { page } = checker;
  const focusIn = (scope) => expect(scope.and(page.locator(":focus-within"))).toHaveCount(1);
  await checker.section("Try an example").getByRole("link").first().press("Enter");
  await checker.expectVerdict("rejected");
  await focusIn(checker.section("Results"));

  await checker.paste(Array.from({ length: 21 }, (_, n) => `apiVersion: v1\nkind: Namespace\nmetadata: {name: n${n}}\n`).join("---\n"));
  const more = checker.section("Objects").getByRole("button", { name: "Show more" });
  await more.press("Enter");
  await expect(more).toHaveCount(0);
  await focusIn(checker.section("Objects"));

  await checker.button("Update").click();
  await checker.button("Copy from After").press("Enter");
  await expect(checker.button("Copy from After")).toHaveCount(0);
  await focusIn(page.locator(".input"));
});

test("the examples' menu folds its long groups, and the first screen leads to each kind", async ({ checker }) => {
  const { page } = checker;
  await checker.button("Examples").click();
  await expect(page.getByRole("heading", { name: "A busy cluster" })).toBeVisible();
  expect(await page.getByRole("dialog").getByRole("link").count()).toBeLessThan(12);
  await page.keyboard.press("Escape");
  await checker.section("Kinds of job").getByRole("link", { name: "Job", exact: true }).click();
  await expect(checker.editor()).toContainText("kind: Job");
  await checker.expectVerdict("ok");
});
