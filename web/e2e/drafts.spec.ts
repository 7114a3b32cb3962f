// One owner for each draft, and one store that every tab obeys. history.spec.ts has the back/forward cache.
import { engineFile, expect, holdEngine, pack, test } from "./support/checker.ts";
import { jobSet, named } from "./support/manifests.ts";
import { clearEverything, names, stored } from "./support/storage.ts";

/** A tab whose engine has not loaded, which saved work does not need. */
async function earlyTab(newTab, prepare = () => {}) {
  const checker = await newTab();
  checker.loadEngine = await holdEngine(checker.page);
  await prepare(checker.page);
  return checker.goto();
}

const expectStored = (checker, text) => expect.poll(async () => (await stored(checker)).includes(text)).toBe(true);

async function append(checker, text) {
  await checker.editor().press("ControlOrMeta+End");
  await checker.page.keyboard.type(text);
  await expectStored(checker, text);
}

function exportOf(texts) {
  const entries = texts.map((text, i) => ({ version: 1, id: `i${i}`, kind: "draft", name: text, updated: Date.now() + 1000 + i, work: { text, options: {} } }));
  return { name: "export.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify({ format: "jobsetcheck-saved-work", version: 1, entries })) };
}

test("clearing reaches a tab that is on another page, and another tab's open dialog", async ({ newTab }) => {
  const away = await earlyTab(newTab);
  await away.paste(named("secret-away"));
  await away.goto("rules/");
  const browsing = await earlyTab(newTab);
  await browsing.paste(named("secret-deleted"));
  await browsing.button("Saved work").click();
  await browsing.button("Delete JobSet secret-deleted").click();
  await expect(browsing.button("Undo")).toBeVisible();

  await clearEverything(await earlyTab(newTab));
  await expect(browsing.button("Undo")).toHaveCount(0);
  await expect(names(browsing, "Recent")).toHaveCount(0);
  expect(await stored(away)).not.toContain("secret");
  await away.goto();
  await away.button("Saved work").click();
  await expect(away.section("Recent")).toContainText("What you check is listed here.");
  await away.expectText("");
  expect(await stored(browsing)).not.toContain("secret");
});

test("saved work is listed, named and cleared while the engine loads, and when it has failed", async ({ newTab }) => {
  const first = await earlyTab(newTab);
  await first.paste(named("secret"));
  await first.button("Saved work").click();
  await first.page.keyboard.type("Named early\n");
  await expect(first.page.getByText("Saved as Named early.")).toBeVisible();
  await first.page.close();

  const loaded = await (await newTab()).goto();
  await loaded.expectVerdict("ok");
  await expect.poll(() => loaded.page.evaluate(() => Object.keys(localStorage).join())).not.toContain("unsaved");
  await loaded.page.close();

  const failed = await earlyTab(newTab, (page) => page.route(engineFile, (route) => route.fulfill({ status: 503 })));
  await expect(failed.page.locator(".verdict")).toContainText("did not load");
  await failed.expectText(named("secret"));
  await failed.button("Saved work").click();
  await expect(names(failed, "Named")).toHaveText(["Named early"]);
  await failed.button("Close").click();
  await clearEverything(failed);
  expect(await stored(failed)).not.toContain("secret");
});

test("what was cleared while the engine loaded stays cleared when it has", async ({ newTab }) => {
  const checker = await earlyTab(newTab);
  await checker.paste(named("secret"));
  await expectStored(checker, "secret");
  await clearEverything(checker);
  checker.loadEngine();
  await checker.paste(named("later"));
  await checker.expectVerdict("ok");
  await checker.button("Saved work").click();
  await expect(names(checker, "Recent")).toHaveText(["JobSet later"]);
  expect(await stored(checker)).not.toContain("secret");
});

test("the limit spares another tab's live draft, and imported drafts push out none", async ({ newTab }) => {
  const live = await earlyTab(newTab);
  await live.paste(named("live"));
  await expectStored(live, "live");

  const busy = await (await newTab()).goto();
  await busy.expectVerdict("ok");
  for (let n = 0; n <= 50; n++) await busy.paste(`# draft ${n}.`);
  await busy.button("Saved work").click();
  await expect(names(busy, "Recent")).toHaveCount(51);
  await expect(names(busy, "Recent").nth(49)).toHaveText("# draft 1.");
  await expect(names(busy, "Recent").last()).toHaveText("JobSet live");

  await busy.chooseFiles("Import", exportOf(Array.from({ length: 50 }, (_, i) => `# imported ${i}`)));
  await expect(busy.page.getByText("Imported 50 new entries.")).toBeVisible();
  await busy.button("Close").click();
  await append(busy, "!");
  await busy.button("Saved work").click();
  await expect(names(busy, "Recent")).toHaveCount(101);
});

test("a duplicated tab edits a draft of its own", async ({ newTab }) => {
  const original = await earlyTab(newTab);
  await original.paste(jobSet);
  await expectStored(original, "train");
  // A browser gives a duplicate a copy of the tab's session storage.
  const session = await original.page.evaluate(() => ({ ...sessionStorage }));
  const duplicate = await earlyTab(newTab, (page) => page.addInitScript((copy) => sessionStorage.length || Object.assign(sessionStorage, copy), session));
  await duplicate.expectText(jobSet);
  await append(duplicate, "# duplicate");
  await append(original, "# original");
  for (const [tab, ending] of [[original, "# original"], [duplicate, "# duplicate"]]) {
    await tab.page.reload();
    await tab.expectText(jobSet + ending);
  }
});

test("typing without a pause is stored", async ({ newTab }) => {
  const checker = await earlyTab(newTab, (page) => page.clock.install());
  await checker.editor().focus();
  await checker.page.clock.pauseAt(Date.now() + 3_600_000);
  for (const key of "# steady typing goes on and on") {
    await checker.page.keyboard.type(key);
    await checker.page.clock.runFor(100);
  }
  expect(await stored(checker)).toContain("# steady typing");
});

test("edits are kept when the clock has been set back", async ({ newTab }) => {
  const checker = await (await newTab()).goto();
  await checker.paste(jobSet);
  await checker.expectVerdict("ok");
  await checker.page.clock.setFixedTime("2001-01-01");
  await checker.page.reload();
  await checker.expectText(jobSet);
  await append(checker, "# after");
  await checker.expectVerdict("ok");
  await expect.poll(() => checker.page.evaluate(() => Object.keys(localStorage).join())).not.toContain("unsaved");
  await (await earlyTab(newTab)).expectText(`${jobSet}# after`);
});

test("a text that is too large for Web Storage comes back on reload, and a lost edit is reported", async ({ newTab }) => {
  const checker = await earlyTab(newTab);
  await checker.paste(`# large\n${`# ${"x".repeat(997)}\n`.repeat(6000)}`);
  await expectStored(checker, "# large");
  await checker.page.reload();
  await expect(checker.editor()).toContainText("# large");

  await checker.page.evaluate(() => (IDBObjectStore.prototype.put = () => ({})));
  await checker.editor().press("y");
  await checker.page.reload();
  await expect(checker.page.getByRole("alert")).toContainText("Your last edits are not in Saved work");
});

test("a draft that is said to be kept is there, even if it had been deleted", async ({ checker }) => {
  await checker.paste(named("deleted"));
  await checker.button("Saved work").click();
  await checker.button("Delete JobSet deleted").click();
  await expect(checker.page.getByText("Deleted JobSet deleted.")).toBeVisible();
  await checker.button("Close").click();
  await checker.goto(`#m=${pack(jobSet)}`);
  await expect(checker.page.getByText("Your draft is kept in Saved work.")).toBeVisible();
  await checker.button("Saved work").click();
  await expect(checker.button("JobSet deleted")).toBeVisible();
});

test("renaming makes one entry, even by a double click, and the next visit still opens it", async ({ newTab }) => {
  const checker = await earlyTab(newTab);
  await checker.paste(named("older"));
  await checker.paste(named("newer"));
  await checker.button("Saved work").click();
  await checker.button("Rename JobSet newer").click();
  await checker.page.keyboard.type("Kept");
  await checker.section("Recent").getByRole("button", { name: "Save" }).dblclick();
  await expect(names(checker, "Named")).toHaveText(["Kept"]);
  await expect(names(checker, "Recent")).toHaveText(["JobSet older"]);
  await (await earlyTab(newTab)).expectText(named("newer"));

  await checker.button("Close").click();
  await append(checker, "# more");
  await checker.button("Saved work").click();
  await checker.button("Kept").click();
  await checker.expectText(named("newer"));
});

test("on a phone, all rows of Saved work have one shape, with targets for a finger", async ({ checker }) => {
  await checker.page.setViewportSize({ width: 360, height: 740 });
  await checker.paste(named("a-long-name-".repeat(4) + "x"));
  await checker.paste("# short");
  await checker.button("Saved work").click();
  await expect(checker.button("# short")).toBeVisible();
  const boxes = (selector) => checker.page.locator(selector).evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
  expect(new Set((await boxes(".saved-entry")).map(({ height }) => height)).size).toBe(1);
  for (const { width, height, right } of await boxes(".saved-entry button")) expect([width >= 44, height >= 44, right <= 360]).toEqual([true, true, true]);
});
