// The files in version-1/ stand for what users have kept. They all hold the same work, and must never change.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, pack, test } from "./support/checker.ts";

const path = (name) => join(import.meta.dirname, "version-1", name);
const read = (name) => readFileSync(path(name), "utf8");
const { work } = JSON.parse(read("export.json")).entries[0];

async function expectWork(checker) {
  const { page } = checker;
  await checker.expectText(work.text, "After");
  await checker.expectText(work.old, "Before");
  const fields = { NAME: "nightly", Namespace: "team", "JobSet release": "v0.13", "Kueue release": "v0.17" };
  for (const [label, value] of Object.entries(fields)) await expect(page.getByLabel(label, { exact: true })).toHaveValue(value);
  await expect(page.getByLabel("This is my whole queue set-up")).toBeChecked();
  await expect(checker.button("Gates 1 changed")).toBeVisible();
}

async function fillStorage(stored) {
  Object.assign(localStorage, stored.localStorage);
  Object.assign(sessionStorage, stored.sessionStorage);
  const request = indexedDB.open("jobsetcheck", 1);
  request.onupgradeneeded = () => {
    for (const [name, records] of Object.entries(stored.indexedDB)) {
      const store = request.result.createObjectStore(name);
      for (const [id, value] of Object.entries(records)) store.put(value, id);
    }
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
}

test("a link of version 1 opens", async ({ checker }) => {
  await checker.goto(read("link.txt").trim());
  await expectWork(checker);
});

test("the storage and an export of version 1 open", async ({ newTab }) => {
  const checker = await newTab();
  await checker.goto("rules/");
  await checker.page.evaluate(fillStorage, JSON.parse(read("storage.json")));
  await checker.goto();
  await expectWork(checker);

  await checker.button("Saved work").click();
  await checker.chooseFiles("Import", path("export.json"));
  await expect(checker.button("From a file")).toBeVisible();
  await checker.button("Close").click();

  for (const name of ["From the database", "From the journal", "From a file"]) {
    await checker.goto(`#m=${pack("# other work")}`);
    await checker.expectText("# other work");
    await checker.button("Saved work").click();
    await checker.button(name).click();
    await expectWork(checker);
  }
});
