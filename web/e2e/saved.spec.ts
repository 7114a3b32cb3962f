import { readFile } from "node:fs/promises";
import { expect, holdEngine, pack, test } from "./support/checker.ts";
import { jobSet, misspelt, named } from "./support/manifests.ts";
import { clearEverything, names, stored } from "./support/storage.ts";

/** Every record of the page's IndexedDB database, as one string. */
const database = (checker) =>
  checker.page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    // Opening it before the engine has would create it without its stores.
    if (!(await indexedDB.databases()).some(({ name }) => name === "jobsetcheck")) return "";
    const db = await done(indexedDB.open("jobsetcheck"));
    const records = await Promise.all([...db.objectStoreNames].map((name) => done(db.transaction(name).objectStore(name).getAll())));
    db.close();
    return records.flat().join();
  });

async function write(checker, text) {
  await checker.paste(text);
  await checker.expectVerdict("ok");
}

test("the draft and its settings survive an instant reload, and a new tab finds them in IndexedDB", async ({ newTab }) => {
  const checker = await (await newTab()).goto();
  await write(checker, jobSet);
  await checker.page.getByLabel("Kueue release").selectOption("v0.17");
  await checker.editor().pressSequentially("#!");
  const text = await checker.text();
  await checker.page.reload();
  await checker.expectText(text);
  await checker.expectVerdict("ok");
  await expect.poll(() => database(checker)).toContain("#!");
  await expect.poll(() => checker.page.evaluate(() => Object.keys(localStorage).join())).not.toContain("unsaved");
  await checker.page.close();

  const next = await (await newTab()).goto();
  await next.expectText(text);
  await expect(next.page.getByLabel("Kueue release")).toHaveValue("v0.17");
});

test("text typed before the engine has loaded is kept, and so is the draft before it", async ({ newTab }) => {
  const first = await (await newTab()).goto();
  await write(first, named("stored"));
  await expect.poll(() => database(first)).toContain("JobSet stored");
  await first.page.close();

  const closedEarly = await newTab();
  await holdEngine(closedEarly.page);
  await closedEarly.goto();
  await closedEarly.expectText(named("stored"));
  await closedEarly.paste("# closed early");
  await closedEarly.page.goto("about:blank");

  const slow = await newTab();
  const release = await holdEngine(slow.page);
  await slow.goto();
  await slow.expectText("# closed early");
  await slow.paste(named("early"));
  release();
  await slow.expectVerdict("ok");
  await slow.button("Saved work").click();
  await expect(names(slow, "Recent")).toHaveText(["JobSet early", "# closed early", "JobSet stored"]);
  await slow.expectText(named("early"));
});

test("a draft outlives a link or an example that is opened over it", async ({ checker }) => {
  await write(checker, named("mine"));
  await checker.goto("#example=unknown-field");
  await checker.button("Back to it").click();
  await checker.expectText(named("mine"));

  await checker.goto(`#m=${pack(misspelt)}`);
  await checker.expectText(misspelt);
  await checker.page.goBack();
  await checker.expectText(named("mine"));

  await checker.goto(`#m=${pack(misspelt)}`);
  await checker.page.getByRole("button", { name: /^Fix:/ }).click();
  await checker.button("Saved work").click();
  await checker.button("JobSet mine").click();
  await checker.expectText(named("mine"));
});

test("two tabs keep their own drafts, and clearing empties both and all storage", async ({ newTab }) => {
  const one = await (await newTab()).goto();
  await write(one, named("secret-one"));
  await expect.poll(() => database(one)).toContain("secret-one");
  const two = await (await newTab()).goto();
  await two.expectText(named("secret-one"));
  await two.editor().press("ControlOrMeta+End");
  await two.page.keyboard.type("# two");
  await one.editor().press("ControlOrMeta+End");
  await one.page.keyboard.type("# one");
  await expect.poll(() => database(one)).toMatch(/^(?=.*# one)(?=.*# two)/);
  await two.page.reload();
  await two.expectText(`${named("secret-one")}# two`);

  await clearEverything(one);
  await two.expectReady();
  for (const tab of [one, two]) {
    await tab.editor().press("ControlOrMeta+z");
    await tab.expectText("");
    expect(await database(tab)).toBe("");
    expect(await stored(tab)).not.toContain("secret");
  }
});

test("a named save is reopened, renamed, exported, deleted, restored and imported", async ({ checker }) => {
  const { page } = checker;
  const importFile = (buffer) => checker.chooseFiles("Import", { name: "export.json", mimeType: "application/json", buffer });
  // The page is shared, and so is what earlier tests saved.
  await clearEverything(checker);
  await page.getByLabel("Namespace").fill("team");
  await write(checker, named("kept"));
  await checker.button("Saved work").click();
  await page.keyboard.type("First name\n");
  await checker.button("Rename First name").click();
  await page.keyboard.type("Second 名前\n");
  await expect(names(checker, "Named")).toHaveText(["Second 名前"]);

  const download = page.waitForEvent("download");
  await checker.button("Export").click();
  const file = await readFile(await (await download).path());
  expect(JSON.parse(file)).toMatchObject({ format: "jobsetcheck-saved-work", version: 1 });
  await checker.button("Delete Second 名前").click();
  await expect(names(checker, "Named")).toHaveCount(0);
  await checker.button("Undo").click();
  await checker.button("Delete Second 名前").click();
  await expect(names(checker, "Named")).toHaveCount(0);

  await importFile(Buffer.from(jobSet));
  await expect(page.getByRole("dialog")).toContainText("not an export");
  await importFile(file);
  await expect(page.getByRole("dialog")).toContainText("Imported 1 new entry.");
  await checker.button("Close").click();

  await page.getByLabel("Namespace").fill("other");
  await write(checker, jobSet);
  await checker.button("Saved work").click();
  await checker.button("Second 名前").click();
  await checker.expectText(named("kept"));
  await expect(page.getByLabel("Namespace")).toHaveValue("team");
});

test("with storage denied, checking works and the page says that saving does not", async ({ newTab }) => {
  const deny = `for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"])
    Object.defineProperty(globalThis, name, { get() { throw new DOMException("denied", "SecurityError"); } });`;
  const checker = await newTab();
  await checker.page.addInitScript(deny);
  await checker.page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: deny + (await response.text()) });
  });
  await checker.goto();
  await expect(checker.page.getByText("Saving does not work")).toBeVisible();
  await write(checker, named("first"));
  await write(checker, named("second"));
  await checker.button("Saved work").click();
  await checker.button("JobSet first").click();
  await checker.expectText(named("first"));
});

test("with storage full the page says so, and saves once there is room", async ({ newTab, baseURL }) => {
  const checker = await newTab();
  const devTools = await checker.page.context().newCDPSession(checker.page);
  const { origin } = new URL(baseURL);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await checker.goto();
  await write(checker, named("first"));
  const warning = checker.page.getByText("Saving does not work");
  await expect(warning).toBeVisible();

  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await write(checker, named("second"));
  await expect(warning).toHaveCount(0);
  // The two drafts are written one after the other.
  await expect.poll(() => database(checker)).toMatch(/^(?=.*JobSet first)(?=.*name: second)/);
});
