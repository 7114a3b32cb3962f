import { expect, pack, test } from "./support/checker.ts";
import { clusterQueue, flavorAndLocalQueue, jobSet, queued } from "./support/manifests.ts";

test("a variable gets a field, which keeps the focus while its value is checked", async ({ checker }) => {
  const text = jobSet.replace("name: train", "name: ${JOB}");
  await checker.paste(text);
  await checker.page.getByLabel("JOB", { exact: true }).pressSequentially("Big");
  await checker.expectVerdict("rejected");
  await expect(checker.findings.first()).toHaveAttribute("data-line", "4");
  await checker.page.keyboard.press("ControlOrMeta+a");
  await checker.page.keyboard.type("big");
  await checker.expectVerdict("ok");
  await expect(checker.section("Objects")).toContainText("JobSet big");
  await checker.expectText(text);
});

test("a variable's field stays put when its value breaks the text, and a value can be empty", async ({ checker }) => {
  await checker.paste(jobSet.replace("name: train", 'name: "train${SUFFIX}"'));
  const field = checker.page.getByLabel("SUFFIX");
  await field.press('"');
  await checker.expectVerdict("rejected");
  await expect(field).toBeFocused();
  await checker.page.keyboard.press("Backspace");
  await checker.button("Empty SUFFIX").click();
  await checker.expectVerdict("ok");
  await expect(checker.section("Objects").getByRole("rowheader")).toHaveText("JobSet train");
});

test("the route shows demand against nominal and borrowable quota", async ({ checker }) => {
  const route = checker.section("Queue route");
  const width = async (part) => (await route.locator(`.bar .bar-${part}`).boundingBox()).width;
  await checker.paste(queued + flavorAndLocalQueue + clusterQueue("pool", 16) + clusterQueue("spare", 32));
  await checker.expectVerdict("ok");
  await expect(route.getByRole("listitem")).toHaveText([/JobSet train/, /LocalQueue .*team/, /ClusterQueue pool/, /Cohort shared/]);
  await expect(route).toContainText("standard would be assigned");
  await expect(route).toContainText("24 of 16 + 32 borrowable");
  expect((await width("demand")) / (await width("nominal"))).toBeCloseTo(24 / 16, 1);
  expect((await width("borrowable")) / (await width("nominal"))).toBeCloseTo(32 / 16, 1);
});

test("a shortfall that an unseen cohort member could fill is an error only for the whole set-up", async ({ checker }) => {
  await checker.paste(queued + flavorAndLocalQueue + clusterQueue("pool", 16));
  await checker.expectVerdict("ok");
  await checker.page.getByLabel("This is my whole queue set-up").check();
  await checker.expectVerdict("never-admitted");
  await expect(checker.section("Queue route").getByRole("img", { name: "does not fit" })).toBeVisible();
});

test("the namespace field stands in for an omitted namespace", async ({ checker }) => {
  await checker.goto(`#m=${pack(queued + flavorAndLocalQueue.replace("default", "research") + clusterQueue("pool", 24))}&complete=1`);
  await expect(checker.verdict).toHaveAttribute("data-verdict", "never-admitted");
  await checker.page.getByLabel("Namespace").fill("research");
  await checker.expectVerdict("ok");
});

test("the release changes the answer", async ({ checker }) => {
  await checker.paste(jobSet.replace("replicas: 3", "replicas: -1"));
  await checker.expectVerdict("children-fail");
  await checker.page.getByLabel("JobSet release").selectOption("v0.13");
  await checker.expectVerdict("rejected");
});

test("a finding offers the gate that it depends on, and a release without that gate drops it and says so", async ({ checker }) => {
  await checker.paste(`${jobSet}  failurePolicy:\n    maxRestarts: 1\n    rules: [{name: again, action: RestartJob}]\n`);
  await checker.button("Check with RestartJob on").click();
  await checker.expectVerdict("ok");
  await expect(checker.button("Gates 1 changed")).toBeVisible();
  await checker.page.getByLabel("JobSet release").selectOption("v0.8");
  await checker.expectVerdict("rejected");
  await expect(checker.button("Gates")).toBeVisible();
  await expect(checker.page.getByText("RestartJob is no longer set: not a choice with JobSet v0.8")).toBeVisible();
  await checker.button("Undo").click();
  await checker.expectVerdict("ok");
  await expect(checker.button("Gates 1 changed")).toBeVisible();
});

test("another project's release is chosen from the engine's list, and is carried by links and saved work", async ({ checker }) => {
  await checker.paste(jobSet);
  await checker.button("More").click();
  await checker.page.getByLabel("KubeRay release").selectOption("none");
  await checker.button("Close").click();
  await checker.button("Copy link").click();
  await expect(checker.page.getByText("Link copied")).toBeVisible();
  const { hash } = new URL(await checker.clipboard());
  await checker.button("Saved work").click();
  await checker.page.keyboard.type("Without Ray\n");
  await checker.goto(`#m=${pack("")}`);
  await expect(checker.page.getByText("1 changed")).toHaveCount(0);
  await checker.button("Without Ray").click();
  await expect(checker.button("More 1 changed")).toBeVisible();

  await checker.goto(hash.replace("m=", "ns=linked&m="));
  await expect(checker.page.getByLabel("Namespace")).toHaveValue("linked");
  await checker.button("More 1 changed").click();
  await expect(checker.page.getByLabel("KubeRay release")).toHaveValue("none");
});

test("a link to a release that is not supported lists those that are", async ({ checker }) => {
  await checker.goto(`#m=${pack(jobSet)}&jobset=v0.3`);
  await expect(checker.verdict).toContainText(/not supported.*v0\.12/);
  await checker.page.getByLabel("JobSet release").selectOption("v0.12");
  await checker.expectVerdict("ok");
});
