import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, pack, test } from "./support/checker.ts";
import { clusterQueue, flavorAndLocalQueue, misspelt, queued } from "./support/manifests.ts";

const repository = {
  "jobs/train.yaml": queued,
  "queues.yaml": Buffer.from(`\uFEFF${flavorAndLocalQueue}${clusterQueue("pool", 24)}`, "utf16le"),
  "chart/Chart.yaml": "apiVersion: v2\nname: chart\n",
  "chart/templates/job.yaml": queued.replace("name: train", "name: {{ .Release.Name }}"),
  "overlay/kustomization.yaml": "patches:\n  - path: patch.yaml\n",
  "overlay/patch.yaml": "apiVersion: jobset.x-k8s.io/v1alpha2\nkind: JobSet\nmetadata: {name: train}\nspec: {replicatedJobs: [{name: worker}]}\n",
  ".gitignore": "build/\n",
  "build/broken.yaml": misspelt,
  "node_modules/a/broken.yaml": misspelt,
  "README.md": "# Jobs",
};

function writeFolder(files) {
  const folder = test.info().outputPath("repo");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** A script cannot make the drag of a folder, but the browser's own input can. */
async function drop({ page }, folder) {
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await devTools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await devTools.detach();
}

const tabs = (checker) => checker.page.locator(".file-name");

test("a dropped folder is read by the command line's rules, and a link keeps what was skipped", async ({ checker }) => {
  await drop(checker, writeFolder(repository));
  await expect(tabs(checker)).toHaveText([/^repo\/jobs\/train.yaml/, /^repo\/queues.yaml/]);
  await checker.expectVerdict("ok");
  await expect(checker.section("Queue route")).toContainText("ClusterQueue pool");
  await checker.button("Copy link").click();
  await expect(checker.page.getByText("Link copied")).toBeVisible();
  const { hash } = new URL(await checker.clipboard());
  await checker.goto(`#m=${pack("")}`);
  await expect(tabs(checker)).toHaveCount(0);
  await checker.goto(hash);
  await expect(checker.section("Not checked")).toContainText(/repo\/chart\/templates: Skipped 1 Helm template.*repo\/overlay: Skipped 1 kustomize patch/);
});

test("a chosen folder brings the settings of its .jobsetcheck.yaml", async ({ checker }) => {
  const settings = "kueueVersion: v0.17\nexclude: [old/]\nignore: [unknown-field]\n";
  await checker.chooseFiles("Open a folder", writeFolder({ ".jobsetcheck.yaml": settings, "job.yaml": misspelt, "old/job.yaml": "kind: JobSet\napiVersion: x" }));
  await expect(checker.page.getByText("Opened 1 manifest and took the settings")).toBeVisible();
  await expect(checker.page.getByLabel("Kueue release")).toHaveValue("v0.17");
  await expect(checker.verdict).toContainText("1 ignored");
  await checker.button("Stop ignoring 1 rule").click();
  await checker.expectVerdict("rejected");
});

test("a folder without manifests leaves the text alone", async ({ checker }) => {
  await checker.paste(queued);
  await drop(checker, writeFolder({ "README.md": "# Nothing" }));
  await expect(checker.page.getByRole("alert")).toContainText("the folder has no manifest to check");
  await checker.expectText(queued);
});
