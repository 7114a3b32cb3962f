import { signal } from "@preact/signals";
import { database } from "./database.ts";
import type { Summary } from "./entry.ts";

const store = "files";
const files = database("jobsetcheck-attachments", [store]);

/** Of the entries without a name, only the newest keep their attachments, until this many are kept. */
const recentLimit = 3;

/** The contents of attachments. Entries hold only their ids, so a key typed beside one stores nothing large. */
export class Attachments {
  /** The ids of those that would outlast the page, and of those that are being stored. */
  readonly kept = signal<string[]>([]);
  readonly storing = signal<string[]>([]);
  readonly #onThisPage = new Map<string, Blob>();

  /** Makes the contents usable at once. They are stored when the entry that names them is, as a sweep would take them for litter before. */
  async add(id: string, contents: Blob, entryStored: Promise<unknown>): Promise<void> {
    this.#onThisPage.set(id, contents);
    this.storing.value = [...this.storing.peek(), id];
    try {
      await entryStored;
      if (this.#onThisPage.has(id)) await files((db) => db.put(store, contents, id));
      // Everything may have been cleared meanwhile.
      if (!this.#onThisPage.has(id)) await files((db) => db.delete(store, id));
    } catch {
      // There is no room. The page shows that it is not among those kept.
    }
    await this.refresh();
    this.storing.value = this.storing.peek().filter((other) => other !== id);
  }

  /** The stored copy comes first: a file on disk can no longer be read once it has changed. */
  async contents(id: string): Promise<Blob | undefined> {
    const stored: Blob | undefined = this.storing.peek().includes(id) ? undefined : await files((db) => db.get(store, id)).catch(() => undefined);
    return stored ?? this.#onThisPage.get(id);
  }

  async refresh(): Promise<string[]> {
    return (this.kept.value = (await files((db) => db.getAllKeys(store)).catch(() => [])).map(String));
  }

  /** Deletes the contents that no entry keeps. The entries come newest first. The spared ids are those of entries and attachments in use. */
  async sweep(readEntries: () => Promise<Summary[]>, spared: string[]): Promise<void> {
    const stored = await this.refresh();
    if (stored.length === 0) return;
    const wanted = new Set<string>();
    const recent = new Set<string>();
    for (const { id, kind, attached = [] } of await readEntries()) {
      const into = kind === "named" || spared.includes(id) ? wanted : recent.size < recentLimit ? recent : undefined;
      for (const attachment of attached) if (stored.includes(attachment.id)) into?.add(attachment.id);
    }
    const litter = stored.filter((id) => !wanted.has(id) && !recent.has(id) && !spared.includes(id));
    await files((db) => Promise.all(litter.map((id) => db.delete(store, id))));
    await this.refresh();
  }

  forget(): void {
    this.#onThisPage.clear();
    this.kept.value = [];
  }

  clear(): Promise<void> {
    return files((db) => db.clear(store));
  }
}
