import { expect, test } from "@playwright/test";
import { verdictWords } from "../src/words.ts";
import { conflict, expectAccessible, expectVerdict, isEngine, ruleNamed, rules, watchErrors } from "./support/site.ts";

const conflictPage = `rules/${conflict.id}/`;

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a rule's page is complete", async ({ page }) => {
    await page.goto(conflictPage);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(conflict.title);
    await expect(page.getByRole("main")).toContainText(conflict.advice);
    await expect(page.locator("mark.error").first()).toContainText("podset-");
    await expect(page.getByRole("note").first()).toHaveText(conflict.findings[0].message);
    await expect(page.locator(".tok-propertyName").first()).toHaveText("apiVersion");
    await expect(page.locator(".messages li")).toHaveText(conflict.explains.map((pattern) => pattern.replaceAll("*", "…")));
  });

  test("the index lists every rule", async ({ page }) => {
    await page.goto("rules/");
    await expect(page.locator("[data-rule]:visible")).toHaveCount(rules.length);
    await expect(page.getByRole("searchbox")).toBeHidden();
  });
});

test("every failing example shows the engine's message", () => {
  expect(rules.filter((rule) => rule.findings.length === 0).map((rule) => rule.id)).toEqual([]);
});

test("a rule's page loads no engine and breaks no policy", async ({ page }) => {
  const errors = watchErrors(page);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(conflictPage, { waitUntil: "networkidle" });
  expect(requests.filter(isEngine)).toEqual([]);
  expect(errors).toEqual([]);
});

for (const id of [conflict.id, "replicated-jobs-immutable"]) {
  for (const [role, verdict] of Object.entries({ failing: "rejected", fixed: "ok" })) {
    test(`the ${role} example of ${id} opens in the checker`, async ({ page }) => {
      await page.goto(`rules/${id}/`);
      await page.getByRole("link", { name: `Open the ${role} example in the checker` }).click();
      await expectVerdict(page, verdict);
    });
  }
}

test("each rule's page gives the outcome of its own example", async ({ page }) => {
  const outcomes = {
    "unread-text": "OK, with a warning",
    "limit-range-refusal": "Applies, then fails",
    "pod-field-conflict": "Applies, then fails",
    "slice-size-above-count": "Applies, then fails",
    "document-too-complex": verdictWords[ruleNamed("document-too-complex").failure].title,
    "quota-exceeded": "Never admitted",
  };
  for (const [id, outcome] of Object.entries(outcomes)) {
    await page.goto(`rules/${id}/`);
    await expect(page.locator(".facts strong")).toHaveText(`${outcome}.`);
    await expect(page.locator("figcaption span", { hasText: outcome })).toHaveCount(1);
  }
  await expect(page.locator(".outcomes")).toContainText("only a warning");
});

for (const path of ["rules/", conflictPage, "rules/no-such-rule/", "docs/", "docs/deploy/", "docs/my-job-does-not-run/"]) {
  test(`${path} is accessible, light and wide or dark and narrow`, async ({ page }) => {
    await page.goto(path);
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 700 });
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });
}
