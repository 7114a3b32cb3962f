// Every entry passes through the journal on its way to the engine, which may be loading, busy or stuck when a tab closes.
// Web Storage is written at once, but holds only about 5 MB. What it refuses overflows into a database of its own.

import { database } from "./database.ts";
import { fromStored, rank, toStored, type Entry, type StoredEntry } from "./entry.ts";
import { Records } from "./web-storage.ts";

const records = new Records<StoredEntry>("localStorage", "jobsetcheck.v1.unsaved.");
const store = "entries";
const overflow = database("jobsetcheck-journal", [store]);

/** The entries that any tab has not yet got into the database of saved work. */
export async function readJournal(): Promise<Entry[]> {
  const large: StoredEntry[] = await overflow((db) => db.getAll(store)).catch(() => []);
  return [...records.names().map((id) => records.get(id)), ...large].flatMap((stored) => fromStored(stored) ?? []);
}

export async function writeJournal(entry: Entry): Promise<void> {
  const stored = toStored(entry);
  if (!records.set(stored, entry.id)) await overflow((db) => db.put(store, stored, entry.id));
}

/** Forgets an entry, but not a state of it that is later than a rank. */
export async function removeFromJournal(id: string, upTo = Infinity): Promise<void> {
  const isDue = (stored?: StoredEntry) => stored !== undefined && rank(stored) <= upTo;
  if (isDue(records.get(id))) records.delete(id);
  await overflow(async (db) => {
    const { store: entries, done } = db.transaction(store, "readwrite");
    await Promise.all([entries.get(id).then((stored?: StoredEntry) => (isDue(stored) ? entries.delete(id) : undefined)), done]);
  });
}

export async function clearJournal(): Promise<void> {
  records.clear();
  await overflow((db) => db.clear(store));
}
