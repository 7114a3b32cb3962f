/** Runs in a page: all that the site has stored, in every database and in Web Storage, as one string. */
export async function everythingStored() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const records = [{ ...localStorage }, { ...sessionStorage }];
  for (const { name } of await indexedDB.databases()) {
    const db = await done(indexedDB.open(name));
    for (const store of db.objectStoreNames) records.push(...(await done(db.transaction(store).objectStore(store).getAll())));
    db.close();
  }
  return (await Promise.all(records.map((record) => (record instanceof Blob ? record.text() : JSON.stringify(record))))).join();
}

export const stored = (checker) => checker.page.evaluate(everythingStored);

/** The names in a group of the open Saved work dialog. */
export const names = (checker, group) => checker.section(group).locator(".saved-name");

export async function clearEverything(checker) {
  checker.page.once("dialog", (dialog) => dialog.accept());
  await checker.button("Saved work").click();
  await checker.button("Clear everything").click();
  await checker.page.getByText("Everything is cleared.").waitFor();
  await checker.button("Close").click();
}
