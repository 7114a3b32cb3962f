import { readFileSync } from "node:fs";
import { join } from "node:path";
import { docsDir } from "../tools/paths.ts";
import { expect, pack, test } from "./support/checker.ts";
import { expectAccessible } from "./support/site.ts";

const scene = (name) => readFileSync(join(docsDir, "examples", "busy", `${name}.yaml`), "utf8");

async function open(checker, text) {
  await checker.goto(`#m=${pack(text)}`);
  await checker.expectVerdict("ok");
  return checker.section("Now").locator("details[open]");
}

test("a job that waits is no plain OK, and its bar shows who holds the quota", async ({ checker }) => {
  const job = await open(checker, scene("waits-for-quota"));
  await expect(checker.verdict).toContainText("Waits now");
  await expect(checker.verdict).toHaveClass(/partial/);
  await expect(job).toContainText("needs 8, 4 free: 4 short");
  await expect(job).toContainText("12 held by run-1 (8), run-2 (4)");
  await expect(job).toContainText("What would help");

  const box = (selector) => job.locator(`.quota-bar ${selector}`).first().boundingBox();
  const [first, unused, demand, missing] = await Promise.all([".part-held", ".part-unused", ".part-demand", ".part-missing"].map(box));
  expect(first.width / unused.width).toBeCloseTo(2, 1);
  expect(demand.x).toBeCloseTo(unused.x, 0);
  expect(missing.x).toBeCloseTo(unused.x + unused.width, 0);

  await job.getByRole("button", { name: "run-2" }).click();
  await expect(checker.editor()).toBeFocused();
});

test("a job that preempts names its victim, and shows the cohort", async ({ checker }) => {
  const job = await open(checker, scene("preempts-a-borrower"));
  await expect(checker.verdict).toContainText("OK, preempts");
  await expect(job).toContainText("translate (8, preempted)");
  await expect(job.locator(".cohorts li li")).toHaveText([/vision.*4 of 16/, /speech.*16 of 8, borrows 8/]);
});

test("a job that no rack has room for shows each rack's room", async ({ checker }) => {
  const job = await open(checker, scene("waits-for-a-rack"));
  await expect(job.locator(".domain")).toHaveText([/rack-1 1 of 2 free too few/, /rack-2 1 of 2 free too few/, /rack-3 0 of 2 free too few/]);
});

test("a cohort of 500 busy queues stays short", async ({ checker }) => {
  const documents = scene("preempts-a-borrower").split("---\n");
  const queue = documents.filter((text) => /name: (speech|translate)}/.test(text)).join("---\n");
  const copies = Array.from({ length: 500 }, (_, n) => queue.replaceAll("speech", `team-${n}`).replaceAll("translate", `job-${n}`));
  const job = await open(checker, [...documents, ...copies].join("---\n"));
  await expect(job.locator("summary")).toContainText("train");
  expect((await checker.section("Now").boundingBox()).height).toBeLessThan(1000);
  for (let i = 0; i < 2; i++) await job.locator(".cohorts").getByRole("button", { name: /^Show more/ }).click();
  await expect(job.locator(".cohorts")).toContainText(/and 4\d\d more/);
});

for (const [colorScheme, width] of [["light", 1400], ["dark", 360]]) {
  test(`the drawings are accessible, ${colorScheme} and ${width} px wide`, async ({ checker }) => {
    const { page } = checker;
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    for (const name of ["waits-for-a-rack", "preempts-a-borrower"]) {
      await expect((await open(checker, scene(name))).locator(name.startsWith("waits") ? ".domains" : ".cohorts")).toBeVisible();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await page.emulateMedia({ colorScheme: "light" });
  });
}

test("what the input lacks comes with a command to copy", async ({ checker }) => {
  const [job, ...rest] = scene("waits-for-a-rack").split("---\n");
  const without = (kinds) => [job, ...rest.filter((text) => !kinds.test(text))].join("---\n");
  const needs = checker.section("For a fuller answer");
  for (const [text, command] of [
    [job, "kubectl get localqueues,clusterqueues,"],
    [without(/kind: (Node|Workload)/), "kubectl get nodes -o yaml"],
    [without(/kind: Workload/), "kubectl get workloads"],
  ]) {
    await checker.paste(text);
    await needs.getByRole("listitem").filter({ hasText: command }).getByRole("button", { name: "Copy the command" }).click();
    await expect.poll(() => checker.clipboard()).toContain(command);
  }
});
