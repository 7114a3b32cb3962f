import { expect, pack, test } from "./support/checker.ts";
import { clusterQueue, flavorAndLocalQueue, jobSet, misspelt, queued } from "./support/manifests.ts";
import { expectAccessible } from "./support/site.ts";

const everySection = `${queued.replace("train:1.0", "${IMAGE}")}${flavorAndLocalQueue}${clusterQueue("pool", 16)}---\n${misspelt}`;

async function tabTo(page, target, key = "Tab") {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30 && !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} scheme`, async ({ checker }) => {
    const { page } = checker;
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("body")).toHaveCSS("background-color", colorScheme === "light" ? "rgb(255, 255, 255)" : "rgb(20, 23, 28)");
    await expectAccessible(page);

    await checker.goto(`#m=${pack(everySection)}&complete=1&error=unknown%20field%20%22spec.x%22`);
    await expect(checker.section("Queue route")).toBeVisible();
    await expectAccessible(page);

    await checker.goto(`#m=${pack(jobSet.replace("1.0", "2.0"))}&old=${pack(jobSet)}`);
    await expect(page.locator(".cm-refused").first()).toBeVisible();
    await expectAccessible(page);

    for (const name of ["Examples", "Saved work", "Gates"]) {
      await checker.button(name).click();
      await expect(page.locator("dialog .choice").first()).toBeVisible();
      await expectAccessible(page);
      await checker.button("Close").click();
    }
  });
}

test("the keyboard alone leaves the editor, applies a fix and uses a dialog", async ({ checker }) => {
  const { page } = checker;
  await checker.paste(misspelt);
  await tabTo(page, page.getByRole("button", { name: /^Fix:/ }));
  await page.keyboard.press("Enter");
  await checker.expectVerdict("ok");
  await expect(checker.editor()).toBeFocused();

  await tabTo(page, checker.button("Examples"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Filter the examples")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(checker.button("Examples")).toBeFocused();
});

test("F8 moves to the next finding", async ({ checker }) => {
  await checker.paste(misspelt);
  await checker.expectVerdict("rejected");
  await checker.page.keyboard.press("F8");
  await checker.page.keyboard.insertText("replicas");
  await checker.expectText(jobSet);
});

test("one live region announces each verdict", async ({ checker }) => {
  const region = await checker.page.getByRole("status").elementHandle();
  await checker.paste(misspelt);
  await expect.poll(() => region.textContent()).toMatch(/^Rejected 1 error/);
  await checker.paste(jobSet);
  await expect.poll(() => region.textContent()).toMatch(/^OK No errors/);
  expect(await region.evaluate((element) => element.isConnected)).toBe(true);
});

test("on a phone nothing overflows, and the editor stays put as answers come", async ({ checker }) => {
  const { page } = checker;
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  const editorBox = () => page.locator(".editors").evaluate((element) => [element.getBoundingClientRect().top + scrollY, element.clientHeight]);
  await page.setViewportSize({ width: 360, height: 740 });
  const empty = await editorBox();
  for (const text of [jobSet.replace("          completions: 4\n", ""), everySection]) {
    await checker.paste(text);
    await expect(checker.section("Results")).toHaveAttribute("aria-busy", "false");
    await expect(checker.verdict).toBeInViewport({ ratio: 1 });
    expect(await editorBox()).toEqual(empty);
    expect(await overflow()).toBe(0);
  }
  await checker.finding("unknown-field").getByRole("button", { name: /^Line/ }).click();
  await expect(page.locator(".cm-line", { hasText: "replcas" })).toBeInViewport();
  await checker.button("Update").click();
  await checker.button("Before").click();
  await checker.paste(jobSet, "Before");
  await expect(checker.editor("Before").getByText("apiVersion")).toBeVisible();
  await expect(checker.editor("After")).toBeHidden();
  await checker.finding("unknown-field").getByRole("button", { name: /^Line/ }).click();
  await expect(checker.editor("After")).toBeFocused();
  expect(await overflow()).toBe(0);
});
