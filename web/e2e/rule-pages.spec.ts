import { expect, test } from "@playwright/test";
import { conflict, expectAccessible, expectVerdict, isEngine, rules, watchErrors } from "./support/site.ts";

const conflictPage = `rules/${conflict.id}/`;

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a rule's page is complete", async ({ page }) => {
    await page.goto(conflictPage);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(conflict.title);
    await expect(page.getByRole("main")).toContainText(conflict.advice);
    await expect(page.locator("mark.error").first()).toContainText("podset-");
    await expect(page.getByRole("note").first()).toHaveText(conflict.remarks[0].message);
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
  expect(rules.filter((rule) => rule.remarks.length === 0).map((rule) => rule.id)).toEqual([]);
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

test("the index finds a rule by the words of a cluster's message", async ({ page }) => {
  await page.goto("rules/");
  await page.getByRole("searchbox").fill("Follower pod node selector not set");
  await expect(page.locator("[data-rule=leader-not-scheduled]")).toBeVisible();
  await expect(page.locator("[data-rule=unknown-field]")).toBeHidden();
  await expect(page.getByRole("status")).toHaveText(new RegExp(`^\\d+ of ${rules.length} rules$`));
});

test("a whole message that the index cannot find goes to the checker", async ({ page }) => {
  await page.goto("rules/");
  await page.getByRole("searchbox").fill('Error creating: pods "zebra-0-1" is forbidden: follower pod node selector not set');
  await page.getByRole("link", { name: "Explain it" }).click();
  await expect(page.locator("[data-match]").first()).toHaveAttribute("data-match", "leader-not-scheduled");
});

test("an unknown rule's address offers the nearest rules", async ({ page }) => {
  const response = await page.goto("rules/topology-anotation-conflict/");
  expect(response.status()).toBe(404);
  await expect(page.locator("#nearest")).toContainText("No rule is called topology-anotation-conflict");
  await page.locator("#nearest").getByRole("link").first().click();
  await expect(page).toHaveURL(conflictPage);
});

for (const path of ["rules/", conflictPage, "rules/no-such-rule/", "docs/", "docs/deploy/"]) {
  test(`${path} is accessible, light and wide or dark and narrow`, async ({ page }) => {
    await page.goto(path);
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 700 });
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });
}
