// The engine alone writes to the database of saved work. The page reads and erases it too, as that must work without the engine.

import { openDB, type IDBPDatabase } from "idb";
import { fromStored, isReadable, type Entry, type StoredEntry, type Summary } from "./entry.ts";

/** Connects for one action only, as an open connection can keep a page out of the back/forward cache. */
export function database(name: string, stores: string[]) {
  return async <T>(action: (db: IDBPDatabase) => Promise<T>): Promise<T> => {
    const db = await openDB(name, 1, { upgrade: (created) => stores.forEach((store) => created.createObjectStore(store)) });
    return action(db).finally(() => db.close());
  };
}

const stores = ["summaries", "work"];
const saved = database("jobsetcheck", stores);

/** One unreadable record must not hide the others. */
function parse<T>(record: string): T | undefined {
  try {
    return JSON.parse(record) as T;
  } catch {
    return undefined;
  }
}

export async function readSummaries(): Promise<Summary[]> {
  const records: string[] = await saved((db) => db.getAll("summaries"));
  return records.flatMap((record) => parse<StoredEntry>(record) ?? []).filter(isReadable);
}

export function readEntry(id: string): Promise<Entry | undefined> {
  return saved(async (db) => {
    const transaction = db.transaction(stores);
    const [summary, work] = await Promise.all(stores.map((store) => transaction.objectStore(store).get(id).then(parse<object>)));
    return fromStored({ ...summary, work } as StoredEntry);
  });
}

/** Erases one entry, or without an id all of them. */
export function erase(id?: string): Promise<unknown> {
  return saved((db) => {
    const transaction = db.transaction(stores, "readwrite");
    const erasures = stores.map((name) => transaction.objectStore(name)).map((store) => (id === undefined ? store.clear() : store.delete(id)));
    return Promise.all([...erasures, transaction.done]);
  });
}
