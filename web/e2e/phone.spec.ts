import { expect, pack, test } from "./support/checker.ts";
import { jobSet, misspelt } from "./support/manifests.ts";

test.beforeEach(({ checker }) => checker.page.setViewportSize({ width: 360, height: 640 }));

test("the first screen says what the site is for", async ({ checker }) => {
  await expect(checker.page.getByText("Will your JobSet or Kueue job run?")).toBeInViewport({ ratio: 1 });
  await expect(checker.page.locator(".verdict")).toBeInViewport({ ratio: 1 });
  await expect(checker.editor()).toBeInViewport();
});

test("the verdict and the changed line are in view after a fix", async ({ checker }) => {
  const { page } = checker;
  await checker.paste(misspelt);
  await checker.expectVerdict("rejected");
  const fix = page.getByRole("button", { name: /^Fix:/ });
  await fix.evaluate((button) => button.scrollIntoView());
  await fix.click();
  await checker.expectVerdict("ok");
  await expect(checker.verdict).toBeInViewport({ ratio: 1 });
  const [verdict, line] = await Promise.all([checker.verdict, page.locator(".cm-line", { hasText: "replicas:" })].map((each) => each.boundingBox()));
  expect(line.y).toBeGreaterThan(verdict.y + verdict.height);
});

test("the tag of a refused change is on the screen, however long its line", async ({ checker }) => {
  const { page } = checker;
  await checker.goto(`#m=${pack(jobSet.replace("1.0", "2.0-with-a-long-tag"))}&old=${pack(jobSet)}`);
  const line = checker.editor("After").locator(".cm-refused").first();
  await expect(line).toBeInViewport();
  // A pseudo-element has no box to ask for, so look for it in the pixels.
  const { y, height } = await line.boundingBox();
  const picture = () => page.screenshot({ clip: { x: 0, y, width: 360, height } });
  const withTag = await picture();
  await line.evaluate((element) => element.style.setProperty("--bg", "lime"));
  expect((await picture()).equals(withTag)).toBe(false);
});
