// Links that give their first answer without the engine.
import { engineFile, expect, holdEngine, test } from "./support/checker.ts";
import { conflict, ruleNamed } from "./support/site.ts";

test("an example has its answer before the engine has loaded, and the engine's is the same", async ({ newTab, baseURL }) => {
  const checker = await newTab();
  const release = await holdEngine(checker.page);
  await checker.goto(`#example=${conflict.id}`);
  await expect(checker.verdict).toHaveAttribute("data-verdict", "rejected");
  await expect(checker.finding(conflict.id).getByRole("link", { name: conflict.id })).toHaveAttribute("href", `${baseURL}rules/${conflict.id}/`);
  const early = await checker.section("Results").innerHTML();
  release();
  await checker.expectVerdict("rejected");
  expect(await checker.section("Results").innerHTML()).toBe(early);
});

test("an edit takes an example's early answer away, and only then does a failed engine show", async ({ newTab }) => {
  const checker = await newTab();
  await checker.page.route(engineFile, (route) => route.fulfill({ status: 503 }));
  await checker.goto(`#example=${conflict.id}`);
  await checker.page.getByRole("button", { name: /^Fix:/ }).first().click();
  await expect(checker.page.locator(".verdict")).toContainText("did not load");
  await expect(checker.verdict).toHaveCount(0);
  await expect(checker.findings).toHaveCount(0);
});

test("a message in a link is explained before the engine has loaded", async ({ newTab }) => {
  const checker = await newTab();
  await holdEngine(checker.page);
  const { id, explains } = ruleNamed("replicated-jobs-immutable");
  await checker.goto(`#error=${encodeURIComponent(`Error from server (Forbidden): ${explains[0].replaceAll("*", "train")}`)}`);
  await expect(checker.page.locator("[data-match]").first()).toHaveAttribute("data-match", id);
});
