import { randomBytes } from "node:crypto";
import { expect, lineOf, pack, test } from "./support/checker.ts";
import { clusterQueue, flavorAndLocalQueue, queued } from "./support/manifests.ts";
import { expectAccessible } from "./support/site.ts";
import { clearEverything, stored } from "./support/storage.ts";

const node = (i) => `---\napiVersion: v1\nkind: Node\nmetadata: {name: node-${i}}\nstatus: {allocatable: {cpu: 8, pods: 9}, conditions: [{type: Ready, status: "True"}]}\n`;
const cluster = Array.from({ length: 30 }, (_, i) => node(i)).join("") + flavorAndLocalQueue + clusterQueue("pool", 24).replace("  cohortName: shared\n", "");
/** Comments make it large, and cost the engine little. */
const large = (text, padding = `# ${"x".repeat(997)}\n`.repeat(1100)) => text + padding;
const open = (checker, text, name = "export.yaml") => checker.chooseFiles("Open files", { name, mimeType: "text/yaml", buffer: Buffer.from(text) });
const bar = (checker) => checker.section("Attachments");

async function followCopiedLink(checker, receipt) {
  await checker.button("Copy link").click();
  await expect(checker.page.locator(".notices")).toContainText(receipt);
  const { hash } = new URL(await checker.clipboard());
  await checker.goto(`#m=${pack("")}`);
  await expect(bar(checker)).toHaveCount(0);
  await checker.goto(hash);
}

test("a large file is summed up beside the text, is given to the engine once, and is kept until cleared", async ({ newTab }) => {
  const checker = await newTab();
  await checker.page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      (globalThis.calls ??= []).push(message.method === "attach" ? "attach" : JSON.stringify(message).length > 100_000 && "large");
      postMessage.call(this, message);
    };
  });
  await checker.goto();
  await checker.paste(queued);
  await open(checker, large(cluster));
  await expect(bar(checker)).toContainText("export.yaml 30 Nodes, 2 queues, 1 flavor 1.1 MiB, kept in Saved work");
  await checker.expectVerdict("ok");
  await checker.expectText(queued);
  await expectAccessible(checker.page);

  await checker.paste(queued.replace("replicas: 3", "replicas: 4"));
  await checker.expectVerdict("never-admitted");
  expect(await checker.page.evaluate(() => globalThis.calls.filter(Boolean))).toEqual(["attach"]);

  await checker.page.reload();
  await checker.expectVerdict("never-admitted");
  await checker.button("Saved work").click();
  await expect(checker.section("Recent")).toContainText("export.yaml kept");
  await checker.button("Close").click();
  await clearEverything(checker);
  await expect(bar(checker)).toHaveCount(0);
  expect((await stored(checker)).includes("node-1")).toBe(false);
});

test("a finding in an attachment shows its lines, and has no fix", async ({ checker }) => {
  const faulty = cluster.replace("namespaceSelector", "namespaceSelecter");
  await open(checker, large(faulty));
  await checker.finding("unknown-field").getByRole("button", { name: `export.yaml, line ${lineOf(faulty, "Selecter")}` }).click();
  await expect(bar(checker).locator(".sought")).toContainText("namespaceSelecter");
  await expect(checker.page.getByRole("button", { name: /^Fix:/ })).toHaveCount(0);
});

test("reading shows its progress, and can be cancelled", async ({ checker }) => {
  await checker.paste(queued);
  await checker.expectVerdict("ok");
  // In place of a file that takes long.
  await checker.page.workers().at(-1).evaluate(() => {
    globalThis.jobsetcheck.attach = () => {
      globalThis.jobsetcheck.onProgress(0.25);
      for (;;);
    };
  });
  await open(checker, large(cluster));
  await expect(checker.page.getByRole("progressbar", { name: "Reading export.yaml" })).toHaveAttribute("value", "0.25");
  await expect(checker.verdict).toHaveCount(0);
  await checker.button("Cancel export.yaml").click();
  await checker.expectVerdict("ok");
  await expect(bar(checker)).toHaveCount(0);
  await checker.button("Undo").click();
  await expect(bar(checker)).toContainText("30 Nodes");
});

test("a file that there was no room for is said not to be kept, and gives no verdict until it is opened again", async ({ newTab }) => {
  const checker = await newTab();
  await checker.page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException("full", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  await checker.goto();
  await checker.paste(queued);
  await open(checker, large(cluster));
  await expect(bar(checker)).toContainText(/30 Nodes.*not kept in Saved work/);
  await checker.page.reload();
  await expect(checker.verdict).toContainText("The file export.yaml was not kept");
  await open(checker, large(cluster));
  await checker.expectVerdict("ok");
});

test("only the newest drafts keep their attachments", async ({ checker }) => {
  for (const n of [1, 2, 3, 4]) {
    await checker.goto(`#m=${pack(`# job ${n}`)}`);
    await checker.expectText(`# job ${n}`);
    await open(checker, large(cluster), `${n}.yaml`);
    await expect(bar(checker)).toContainText("MiB, kept in Saved work");
    await checker.paste(`# job ${n}, edited`);
  }
  await checker.goto(`#m=${pack("")}`);
  await open(checker, large(cluster), "5.yaml");
  await expect(bar(checker)).toContainText("MiB, kept in Saved work");
  await checker.button("Saved work").click();
  await expect(checker.button("# job 4, edited")).toContainText("4.yaml kept");
  await expect(checker.button("# job 1, edited")).toContainText("1.yaml not kept");
});

test("a link holds an attachment if it has room, and else says that it lacks it", async ({ checker }) => {
  await checker.paste(queued);
  await open(checker, large(cluster));
  await expect(bar(checker)).toContainText("30 Nodes");
  await followCopiedLink(checker, "It holds all your files.");
  await expect(checker.section("Queue route")).toContainText("ClusterQueue pool");

  await checker.goto(`#m=${pack(queued)}`);
  await checker.expectText(queued);
  await open(checker, large(cluster, randomBytes(1_700_000).toString("base64").replace(/.{1,900}/g, "# $&\n")));
  await expect(bar(checker)).toContainText("30 Nodes");
  await followCopiedLink(checker, "It has no room for export.yaml");
  await expect(checker.verdict).toContainText("The file export.yaml is too large for a link");
  await checker.button("Remove export.yaml").click();
  await checker.expectVerdict("ok");
});

test("a large paste can become an attachment", async ({ checker }) => {
  await checker.paste(queued);
  await checker.pasteAtCursor(large(cluster));
  await checker.button("Attach it instead").click();
  await checker.expectText(queued);
  await expect(bar(checker)).toContainText("30 Nodes");
});
