import { expect, pack, test } from "./support/checker.ts";
import { jobSet, named } from "./support/manifests.ts";

const withToken = jobSet.replace("name: train", "name: ${JOB}").replace("train:1.0", "train:${HF_TOKEN}");

async function fillIn(checker, token = "hunter2") {
  await checker.paste(withToken);
  await checker.page.getByLabel("JOB", { exact: true }).fill("nightly");
  await checker.page.getByLabel("HF_TOKEN").fill(token);
  await expect(checker.section("Results")).toHaveAttribute("aria-busy", "false");
}

async function copied(checker, button, notice) {
  await checker.button(button).click();
  await expect(checker.page.locator(".notices")).toContainText(notice);
  return checker.clipboard();
}

test("values leave with their text", async ({ checker }) => {
  await fillIn(checker);
  await checker.paste(named("unrelated"));
  await checker.expectVerdict("ok");
  expect(await copied(checker, "Copy link", "Link copied. It holds your whole text.")).not.toContain("set=");
  expect(await copied(checker, "Copy as Markdown", "Report copied")).not.toMatch(/hunter2|nightly|HF_TOKEN/);
});

test("an earlier value fills a later text's variable only when asked to", async ({ checker }) => {
  await fillIn(checker);
  await checker.paste(named("other-${JOB}"));
  await expect(checker.page.getByLabel("HF_TOKEN")).toHaveCount(0);
  await expect(checker.page.getByLabel("JOB", { exact: true })).toHaveValue("");
  await checker.button("Use the same").click();
  await expect(checker.section("Objects")).toContainText("other-nightly");
});

test("a value has a field for as long as it is kept, and a link's stray values are dropped", async ({ checker }) => {
  await checker.goto(`#m=${pack(`${jobSet}# was $OLD\n`)}&set=OLD%3Da&set=STRAY%3Db`);
  await expect(checker.page.getByLabel("OLD", { exact: true })).toHaveValue("a");
  expect(await copied(checker, "Copy link", "the value of OLD.")).not.toContain("STRAY");
});

test("a link says which values it carries, and has a secret only when asked to", async ({ checker }) => {
  await fillIn(checker);
  const link = await copied(checker, "Copy link", "the value of JOB. HF_TOKEN looks like a secret, and is left out.");
  expect(link).toContain("set=JOB%3Dnightly");
  expect(link).not.toContain("hunter2");
  expect(await copied(checker, "Copy with the secret", "the values of HF_TOKEN and JOB.")).toContain("set=HF_TOKEN%3Dhunter2");
});

test("Markdown has no secret, not even where a finding quotes it", async ({ checker }) => {
  await checker.paste(named("${API_KEY}"));
  await checker.page.getByLabel("API_KEY").fill("Hunter2");
  await expect(checker.findings.first()).toContainText("Hunter2");
  const markdown = await copied(checker, "Copy as Markdown", "API_KEY looks like a secret");
  expect(markdown).not.toMatch(/hunter2/i);
  expect(markdown).toContain("Left out");
});

test("an update's link that is cut before its end does not open as a create", async ({ checker }) => {
  await checker.button("Update").click();
  await checker.paste(jobSet, "Before");
  await checker.paste(jobSet.replace("train:1.0", "train:2.0"), "After");
  const { hash } = new URL(await copied(checker, "Copy link", "Link copied"));
  await checker.goto(`#m=${pack("")}`);
  await checker.expectText("");
  await checker.goto(hash.slice(0, hash.lastIndexOf("&")));
  await expect(checker.page.getByRole("alert")).toContainText("This link is damaged");
  await expect(checker.verdict).toHaveCount(0);
});
