// A cluster's message beside a manifest. links.spec.ts has the messages that come in links.
import { expect, holdEngine, lineOf, pack, test } from "./support/checker.ts";
import { clusterQueue, flavorAndLocalQueue, jobSet, queued } from "./support/manifests.ts";

const immutable = 'admission webhook "vjobset.kb.io" denied the request: spec.replicatedJobs: Invalid value: []: field is immutable';
const overQuota =
  "couldn't assign flavors to pod set worker: insufficient quota for cpu in flavor standard, previously considered podsets requests (0) + current podset request (24) > maximum capacity (16)";
const smallQueues = flavorAndLocalQueue + clusterQueue("pool", 16).replace("  cohortName: shared\n", "");
const changed = jobSet.replace("train:1.0", "train:2.0");
const meaning = (checker) => checker.section("What the message means");

async function pasteMessageThen(checker, message, manifest) {
  await checker.paste(message);
  await expect(meaning(checker)).toBeVisible();
  await checker.pasteAtCursor(manifest);
  await checker.expectText(manifest);
}

test("a message about an update asks for the old object, and finds the line once it is there", async ({ checker }) => {
  await pasteMessageThen(checker, immutable, changed);
  await expect(meaning(checker)).toContainText("kubectl get jobset train -o yaml");
  await expect(checker.verdict).toContainText("Message not checked");
  await expect(checker.verdict).not.toHaveClass(/good/);
  await checker.button("Add the old object").click();
  await expect(checker.editor("Before")).toBeFocused();
  await checker.pasteAtCursor(jobSet);
  await expect(checker.button(`Found on line ${lineOf(changed, "train:2.0")}`)).toBeVisible();
  await expect(checker.button("Add the old object")).toHaveCount(0);
});

test("a Workload's message asks for the queues, which get a tab of their own", async ({ checker }) => {
  await pasteMessageThen(checker, overQuota, queued);
  await expect(meaning(checker)).toContainText("kubectl get localqueues,clusterqueues");
  await checker.button("Add the queues").click();
  await checker.expectText("");
  await checker.pasteAtCursor(smallQueues);
  await checker.expectVerdict("never-admitted");
  await meaning(checker).getByRole("button", { name: /^Found in pasted.yaml, line/ }).click();
  await checker.expectText(queued);
});

test("the line found is that of the finding which the message names", async ({ checker }) => {
  const text = `${jobSet}  first: 1\n  second: 2\n`;
  await pasteMessageThen(checker, 'Error from server (BadRequest): strict decoding error: unknown field "spec.second"', text);
  await expect(checker.button(`Found on line ${lineOf(text, "second")}`)).toBeVisible();
});

test("a manifest takes the place of an unknown message too", async ({ checker }) => {
  await pasteMessageThen(checker, "Error from server: the kettle is empty", jobSet);
  await checker.expectVerdict("ok");
  await expect(meaning(checker)).toContainText("This message is unknown");
});

test("a message and a manifest that were pasted while the engine loaded are taken apart", async ({ newTab }) => {
  const checker = await newTab();
  const release = await holdEngine(checker.page);
  await checker.goto();
  await checker.paste(immutable);
  await checker.pasteAtCursor(changed);
  release();
  await checker.expectText(changed);
  await expect(checker.button("Add the old object")).toBeVisible();
});

test("a pasted List of Events is explained, and changes neither the text nor the verdict", async ({ checker }) => {
  const event = `- apiVersion: v1\n  kind: Event\n  metadata: {name: e}\n  type: Warning\n  reason: Pending\n  message: "${overQuota}"\n`;
  await checker.paste(queued + smallQueues);
  await checker.expectVerdict("never-admitted");
  await checker.pasteAtCursor(`apiVersion: v1\nitems:\n${event}kind: List\nmetadata:\n  resourceVersion: ""\n`);
  await expect(meaning(checker)).toContainText("Found on line");
  await checker.expectVerdict("never-admitted");
  await expect(checker.editor()).not.toContainText("Event");
});

for (const [fault, old] of Object.entries({ "a mistyped kind": jobSet.replace("JobSet", "Jobset"), "no first line": jobSet.replace(/.*\n/, ""), nothing: "" })) {
  test(`an update whose Before has ${fault} is not a plain OK`, async ({ checker }) => {
    await checker.goto(`#m=${pack(changed)}&old=${pack(old)}`);
    await expect(checker.verdict).toContainText("Update not checked");
    await expect(checker.verdict).not.toHaveClass(/good/);
    await expect(checker.finding("update-without-old")).toBeVisible();
  });
}

test("a queued job of a kind that is not checked is counted in the headline", async ({ checker }) => {
  const spark = "apiVersion: sparkoperator.k8s.io/v1beta2\nkind: SparkApplication\nmetadata:\n  name: etl\n  labels: {kueue.x-k8s.io/queue-name: team}\nspec: {type: Scala}\n";
  await checker.paste(spark + smallQueues);
  await expect(checker.verdict).toContainText("1 job not checked");
  await expect(checker.verdict).not.toHaveClass(/good/);
  await expect(checker.finding("kind-not-checked")).toBeVisible();
});

test("kubectl describe's output beside a manifest is explained there, and the verdict is not green", async ({ checker }) => {
  const event = "  Warning  FailedScheduling  4s  default-scheduler  0/9 nodes are available: 1 node(s) were unschedulable, 8 Insufficient cpu.";
  await checker.paste(`${jobSet}Name:       train-worker-0-0-x7k2p\nNamespace:  default\nEvents:\n${event}\n`);
  await checker.expectVerdict("ok");
  await expect(checker.verdict).toHaveClass(/partial/);
  await expect(checker.finding("cluster-message")).toContainText("1 Node has been cordoned. 8 Nodes have too little free cpu");
  await expect(checker.finding("cluster-message").getByRole("link", { name: "no-node-fits" })).toHaveAttribute("href", /rules\/no-node-fits\/$/);
});

test("a message with several causes gets each, with its numbers", async ({ checker }) => {
  await checker.paste("couldn't assign flavors to pod set w: insufficient unused quota for cpu in flavor a, 4 more needed, flavor b doesn't match node affinity");
  await expect(checker.page.locator("[data-match] .details")).toHaveText([/4 more cpu of ResourceFlavor "a"/, /rules out ResourceFlavor "b"/]);
});
