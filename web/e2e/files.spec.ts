import { truncateSync, writeFileSync } from "node:fs";
import { expect, lineOf, pack, test } from "./support/checker.ts";
import { jobSet, misspelt, named } from "./support/manifests.ts";
import { expectAccessible } from "./support/site.ts";

const file = (name, text) => ({ name, mimeType: "text/yaml", buffer: Buffer.from(text) });
const open = (checker, ...files) => checker.chooseFiles("Open files", files);
const objects = (checker) => checker.section("Objects").getByRole("rowheader");
const tabs = (checker) => checker.page.getByRole("list", { name: "Files" }).locator(".file-name");
const json = JSON.stringify({ apiVersion: "kueue.x-k8s.io/v1beta2", kind: "ResourceFlavor", metadata: { name: "one" } });

test("opened files stay apart as tabs, and a finding leads to its own", async ({ checker }) => {
  await open(checker, file("flavors.json", `${json}\n${json.replace("one", "two")}`), file("job.yaml", `\uFEFF${misspelt.replaceAll("\n", "\r\n")}`));
  await expect(objects(checker)).toHaveText([/one/, /two/, /train/]);
  await expect(tabs(checker)).toHaveText(["flavors.json", "job.yaml (error)"]);
  await expect(checker.page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expectAccessible(checker.page);

  await checker.button(`job.yaml, line ${lineOf(misspelt, "replcas")}`).click();
  await expect(checker.page.locator(".cm-lintRange-error")).toHaveText(/^replcas/);
  await tabs(checker).first().click();
  await checker.page.getByRole("button", { name: /^Fix:/ }).click();
  await checker.expectText(jobSet);
  await checker.expectVerdict("ok");

  await tabs(checker).first().click();
  await tabs(checker).last().click();
  await checker.editor().press("ControlOrMeta+z");
  await checker.expectText(misspelt);
});

test("tabs are closed, brought back, linked to and saved", async ({ checker }) => {
  await open(checker, file("a.yaml", named("first")), file("b.yaml", named("second")));
  await checker.button("Close a.yaml").click();
  await expect(objects(checker)).toHaveText([/second/]);
  await checker.button("Undo").click();
  await expect(tabs(checker)).toHaveText(["a.yaml", "b.yaml"]);

  await checker.button("Copy link").click();
  await expect(checker.page.getByText("It holds all your files.")).toBeVisible();
  const { hash } = new URL(await checker.clipboard());
  await checker.goto(`#m=${pack("")}`);
  await expect(tabs(checker)).toHaveCount(0);
  await checker.goto(hash);
  await expect(objects(checker)).toHaveText([/first/, /second/]);

  await checker.button("Saved work").click();
  await checker.page.keyboard.type("Two files\n");
  await expect(checker.button("Two files")).toBeVisible();
  await checker.goto(`#m=${pack("")}`);
  await checker.button("Two files").click();
  await expect(tabs(checker)).toHaveText(["a.yaml", "b.yaml"]);
});

test("an embed shows each file of a link", async ({ newTab }) => {
  const files = [{ name: "a.json", text: json }, { name: "b.yaml", text: misspelt }];
  const embed = await (await newTab()).goto(`embed/#files=${pack(JSON.stringify({ files }))}`);
  await expect(embed.editor("Manifest b.yaml").locator(".cm-lintRange-error")).toHaveCount(1);
  await embed.page.getByRole("button", { name: /^Fix:/ }).click();
  await embed.expectText(jobSet, "Manifest b.yaml");
  await embed.expectText(json, "Manifest a.json");
});

test("the offer to keep the previous text outlasts a setting, and two objects of one name are pointed out", async ({ checker }) => {
  await checker.paste(jobSet);
  await open(checker, file("a.yaml", jobSet.replace("train:1.0", "train:2.0")));
  await expect(checker.editor()).toContainText("train:2.0");
  await checker.page.getByLabel("Namespace").fill("team");
  await checker.page.getByLabel("Kueue release").selectOption("v0.17");
  await checker.button("Keep the previous text too").click();
  await expect(tabs(checker)).toHaveText([/^pasted.yaml/, /^a.yaml/]);
  await expect(checker.section("Objects")).toContainText("JobSet train is there twice: pasted.yaml, line 1 and a.yaml, line 1.");
});

test("a file that cannot be opened leaves the text alone", async ({ checker }) => {
  await checker.paste(jobSet);
  const huge = test.info().outputPath("huge.yaml");
  writeFileSync(huge, "");
  truncateSync(huge, 257 << 20);
  await checker.chooseFiles("Open files", huge);
  await expect(checker.page.getByRole("alert")).toContainText("at most 256 MiB");
  await open(checker, file("wide.yaml", Buffer.from(jobSet, "utf16le")));
  await expect(checker.page.getByRole("alert")).toContainText("wide.yaml is not UTF-8");
  await checker.expectText(jobSet);
});

test("a dropped file goes to the editor under the pointer", async ({ checker }) => {
  const drop = async (name, text) => {
    const dataTransfer = await checker.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.yaml"));
      return transfer;
    }, text);
    await checker.editor(name).dispatchEvent("drop", { dataTransfer });
    await checker.expectText(text, name);
  };
  await drop("Manifest", named("new"));
  await checker.button("Update").click();
  await drop("Before", named("old"));
  await checker.expectText(named("new"), "After");
});
