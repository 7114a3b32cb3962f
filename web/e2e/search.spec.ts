import { expect, test } from "@playwright/test";
import { ruleSearch } from "../src/docs/rule-search.ts";
import { searchRecords } from "../tools/pages/search-records.ts";
import { conflict, rules } from "./support/site.ts";
import { symptoms } from "./support/symptoms.ts";

const found = (page) => page.getByRole("search").locator("[data-rule]");
const firstFive = (page) => found(page).evaluateAll((entries) => entries.slice(0, 5).map(({ dataset }) => dataset.rule));

async function search(page, words) {
  await page.goto("rules/");
  await page.getByRole("searchbox").fill(words);
}

test("85% of everyday symptoms find their rule in the first five, and every id and title finds its own", () => {
  const find = ruleSearch(searchRecords(rules));
  const missed = Object.entries(symptoms).filter(([words, ids]) => !find(words).slice(0, 5).some((id) => ids.split(" ").includes(id)));
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(0.15 * Object.keys(symptoms).length);
  expect(rules.filter(({ id, title }) => find(id)[0] !== id || !find(title).includes(id)).map(({ id }) => id)).toEqual([]);
});

test("the index ranks rules by a symptom, a misspelt word or a cluster's words", async ({ page }) => {
  const cases = { "wrong queue name": "local-queue-missing", "qouta exceded": "quota-exceeded", "Follower pod node selector not set": "leader-not-scheduled" };
  for (const [words, id] of Object.entries(cases)) {
    await search(page, words);
    await expect.poll(() => firstFive(page)).toContain(id);
    await expect(page.locator("#all-rules")).toBeHidden();
  }
  await page.getByRole("searchbox").fill("zzyzxq");
  await expect(page.getByRole("status")).toContainText("No rule has these words");
  await expect(page.locator("[data-rule]:visible")).toHaveCount(rules.length);
});

test("a whole message can go on to the checker", async ({ page }) => {
  await search(page, 'Error creating: pods "zebra-0-1" is forbidden: follower pod node selector not set');
  await page.getByRole("link", { name: "Explain it" }).click();
  await expect(page.locator("[data-match]").first()).toHaveAttribute("data-match", "leader-not-scheduled");
});

test("a search that cannot load says so, and tries again", async ({ page }) => {
  await page.route("**/search-*.json", (route) => route.abort(), { times: 1 });
  await search(page, "typ");
  await expect(page.getByRole("status")).toContainText("could not be loaded");
  await page.getByRole("searchbox").fill("typo");
  await expect.poll(() => firstFive(page)).toContain("unknown-field");
});

for (const [path, id] of Object.entries({
  "rules/topology-anotation-conflict/": conflict.id,
  "rules/quota/": "quota-exceeded",
  "rule/unknown-field": "unknown-field",
  "docs/rules/Wrong-Type.md": "wrong-type",
})) {
  test(`the address ${path} offers ${id}`, async ({ page }) => {
    expect((await page.goto(path)).status()).toBe(404);
    await expect.poll(() => firstFive(page)).toContain(id);
    await found(page).and(page.locator(`[data-rule=${id}]`)).getByRole("link").click();
    await expect(page).toHaveURL(`rules/${id}/`);
  });
}

test("the symptom page leads from the index to a rule", async ({ page }) => {
  await page.goto("rules/");
  await page.getByRole("link", { name: "My job does not run" }).click();
  await page.getByRole("link", { name: "a wrong queue name" }).click();
  await expect(page).toHaveURL("rules/local-queue-missing/");
});
