import { expect, lineOf, pack, test } from "./support/checker.ts";
import { jobSet, misspelt, pod } from "./support/manifests.ts";

const followerMessage = 'Error creating: admission webhook "vpod.kb.io" denied the request: follower pod node selector not set';
const followerPods = `${pod(0)}---\n${pod(1)}`;

test("a link opens its manifest, and an edit takes it out of the address", async ({ checker }) => {
  await checker.goto(`#m=${pack(misspelt.replaceAll("\n", "\r\n"))}`);
  await expect(checker.finding("unknown-field")).toHaveAttribute("data-line", `${lineOf(misspelt, "replcas")}`);
  await checker.expectText(misspelt);
  await checker.editor().press("#");
  await expect.poll(() => new URL(checker.page.url()).hash).toBe("");
});

test("a copied link carries both texts and every setting", async ({ checker }) => {
  const { page } = checker;
  const text = jobSet.replace("replicas: 3", "replicas: ${COUNT} # 漢😀");
  await checker.button("Update").click();
  await checker.paste(jobSet, "Before");
  await checker.paste(text, "After");
  await page.getByLabel("COUNT").fill("3");
  await page.getByLabel("JobSet release").selectOption("v0.13");
  await page.getByLabel("Kueue release").selectOption("none");
  await page.getByLabel("Namespace").fill("team");
  await page.getByLabel("This is my whole queue set-up").check();
  await checker.button("Gates").click();
  await page.getByRole("checkbox", { name: "RestartJob" }).check();
  await checker.button("Close").click();
  await checker.button("Copy link").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const { hash } = new URL(await checker.clipboard());
  expect(hash).toMatch(/^#v=2&complete=1&ns=team&jobset=v0.13&kueue=none&gates=RestartJob%3Dtrue&set=COUNT%3D3&old=[\w-]+&m=[\w-]+$/);

  await checker.goto(`#m=${pack("")}`);
  await expect(page.getByLabel("Namespace")).toHaveValue("");
  await checker.goto(hash);
  await checker.expectText(jobSet, "Before");
  await checker.expectText(text, "After");
  await checker.expectVerdict("ok");
  await expect(page.getByLabel("COUNT")).toHaveValue("3");
  await expect(page.getByLabel("JobSet release")).toHaveValue("v0.13");
  await expect(page.getByLabel("Kueue release")).toHaveValue("none");
  await expect(page.getByLabel("Namespace")).toHaveValue("team");
  await expect(page.getByLabel("This is my whole queue set-up")).toBeChecked();
  await expect(checker.button("Gates 1 changed")).toBeVisible();
});

test("the examples start with the three behaviours, and each shows its rule", async ({ checker }) => {
  for (const [index, rule] of ["topology-annotation-conflict", "leader-not-scheduled", "replicated-jobs-immutable"].entries()) {
    await checker.button("Examples").click();
    await checker.page.getByRole("dialog").getByRole("link").nth(index).click();
    await expect(checker.finding(rule)).toBeVisible();
    await expect(checker.page).toHaveURL(new RegExp(`#example=${rule}$`));
  }
  await expect(checker.editor("Before")).toContainText("kind: JobSet");
  await checker.button("Examples").click();
  await checker.page.keyboard.type("unknown-field");
  await checker.page.getByRole("dialog").getByRole("link").click();
  await expect(checker.finding("unknown-field").first()).toBeVisible();
  await expect(checker.editor("Before")).toHaveCount(0);
});

test("a bad link gets a clear message and leaves the text alone", async ({ checker }) => {
  await checker.paste(jobSet);
  for (const [fragment, message] of [
    [`#m=${pack(misspelt).slice(0, 80)}`, "This link is damaged"],
    [`#m=${pack(Buffer.alloc(40 << 20, "a"))}`, "more than 16 MiB"],
    ["#example=no-such-rule", 'no example named "no-such-rule"'],
  ]) {
    await checker.goto(fragment);
    await expect(checker.page.getByRole("alert")).toContainText(message);
    await checker.expectText(jobSet);
  }
});

test("a pasted error message is explained, and the manifest pasted next shows the line", async ({ checker }) => {
  await checker.paste(followerMessage);
  await expect(checker.page.locator("[data-match]").first()).toHaveAttribute("data-match", "leader-not-scheduled");
  await checker.pasteAtCursor(followerPods);
  await checker.expectText(followerPods);
  const line = await checker.finding("leader-not-scheduled").getAttribute("data-line");
  await expect(checker.button(`Found on line ${line}`)).toBeVisible();
  await checker.button("Dismiss the message").click();
  await expect(checker.section("What the message means")).toHaveCount(0);
});

test("a message pasted into a manifest can be taken out and explained", async ({ checker }) => {
  await checker.paste(followerPods);
  await checker.pasteAtCursor(followerMessage);
  await checker.button("Take it out and explain it").click();
  await checker.expectText(followerPods);
  await expect(checker.section("What the message means")).toContainText("Found on line");
});

test("an #error= link is explained, and an unknown message is called unknown", async ({ checker }) => {
  const explanation = checker.section("What the message means");
  await checker.goto(`#error=${encodeURIComponent(followerMessage)}`);
  await expect(explanation.locator("[data-match]").first()).toHaveAttribute("data-match", "leader-not-scheduled");
  await checker.paste(followerPods);
  await expect(explanation).toContainText("Found on line");

  await checker.goto("#error=the%20kettle%20is%20empty");
  await expect(explanation).toContainText("This message is unknown");
});

test("what looks like a message can be checked as a manifest", async ({ checker }) => {
  await checker.paste("Error from server: the kettle is empty");
  await expect(checker.verdict).toContainText("Unknown message");
  await checker.button("Check it as a manifest").click();
  await expect(checker.section("What the message means")).toHaveCount(0);
  await expect(checker.button("Copy as Markdown")).toBeVisible();
});

test("markup in a manifest, a message, a link or a name stays text", async ({ checker }) => {
  const { page } = checker;
  const markup = "<img id=injected src=x>";
  const encoded = encodeURIComponent(markup);
  const text = jobSet.replace("name: train", `name: "${markup}"`);
  await checker.goto(`#m=${pack(text)}&error=${encoded}`);
  await expect(checker.section("Objects")).toContainText(markup);
  await expect(checker.section("What the message means")).toContainText(markup);
  await page.locator(".cm-lintRange-error").first().hover();
  await expect(page.locator(".cm-diagnostic").first()).toContainText(markup);
  await checker.button("Saved work").click();
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
  await checker.button("Close").click();

  await checker.goto(`#m=${pack(jobSet)}&jobset=${encoded}`);
  await expect(checker.verdict).toContainText(markup);
  await checker.goto(`#example=${encoded}`);
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a link scrolls to its first error, past a warning", async ({ checker }) => {
  await checker.goto(`#m=${pack(`kind: JobSet\n${misspelt.replace("spec:", `${"# a long remark\n".repeat(200)}spec:`)}`)}`);
  await expect(checker.verdict).toContainText("1 error, 1 warning");
  await expect(checker.page.locator(".cm-lintRange-error").first()).toBeInViewport();
});
