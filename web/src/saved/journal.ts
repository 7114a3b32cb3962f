// IndexedDB is reached through the engine, which may be loading or stuck when a tab closes.
// Web Storage bridges those moments, since it is written at once.

import type { Work } from "../work.ts";
import type { Entry } from "./entry.ts";

const unsavedPrefix = "jobsetcheck.v1.unsaved.";
const draftKey = "jobsetcheck.v1.draft";

/** A tab's own draft. It has an id once the tab has changed it. */
export interface Draft {
  id?: string;
  work: Work;
}

/** Storage may be denied or full. The library reports that when IndexedDB, which shares its fate, fails. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function read<T extends { work: Work }>(storage: Storage, key: string): T | undefined {
  const value = attempt(() => JSON.parse(storage.getItem(key) ?? "") as T | null);
  return typeof value?.work?.text === "string" && value.work.options ? value : undefined;
}

const unsavedKeys = () => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(unsavedPrefix))) ?? [];

/** The entries that any tab has not yet got into IndexedDB. */
export const readUnsaved = () => unsavedKeys().flatMap((key) => read<Entry>(localStorage, key) ?? []);

export function writeUnsaved(entry: Entry): void {
  attempt(() => localStorage.setItem(unsavedPrefix + entry.id, JSON.stringify(entry)));
}

/** Forgets an entry, unless another tab has written a later state of it. */
export function removeUnsaved({ id, updated }: Pick<Entry, "id" | "updated">): void {
  attempt(() => {
    const key = unsavedPrefix + id;
    if ((read<Entry>(localStorage, key)?.updated ?? 0) <= updated) localStorage.removeItem(key);
  });
}

export function clearUnsaved(): void {
  for (const key of unsavedKeys()) localStorage.removeItem(key);
}

/** A line to the other tabs. Firefox denies it along with storage. */
export const openChannel = (name: string) => attempt(() => new BroadcastChannel(name));

/** Leaves the draft for this tab's next page load. */
export function leaveDraft(draft: Draft): void {
  attempt(() => sessionStorage.setItem(draftKey, JSON.stringify(draft)));
}

/** Takes the draft away too, so that a duplicate of this tab does not write to the same entry. */
export function takeDraft(): Draft | undefined {
  return attempt(() => {
    const draft = read<Draft>(sessionStorage, draftKey);
    sessionStorage.removeItem(draftKey);
    return draft;
  });
}
