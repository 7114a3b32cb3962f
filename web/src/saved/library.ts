import { signal } from "@preact/signals";
import { EngineStopped, type Engine } from "../engine/client.ts";
import { reasonOf } from "../words.ts";
import { newId, type Entry, type Summary } from "./entry.ts";
import { clearUnsaved, openChannel, readUnsaved, removeUnsaved, writeUnsaved } from "./journal.ts";

const savePause = 400;

/** Saved work. An entry stays here, and if need be in the journal, until the engine has stored it. */
export class Library {
  /** Why saving does not work, while it does not. */
  readonly problem = signal<string | undefined>(undefined);
  /** Counts the times that everything was cleared, in this tab or another. */
  readonly clearings = signal(0);
  readonly #engine: Engine;
  readonly #unsaved = new Map(readUnsaved().map((entry) => [entry.id, entry]));
  readonly #otherTabs = openChannel("jobsetcheck.cleared");
  #timer?: ReturnType<typeof setTimeout>;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#otherTabs?.addEventListener("message", () => this.#forget());
    engine.status.subscribe(({ state }) => {
      if (state === "ready") void this.#flush();
    });
    addEventListener("pagehide", () => this.#journal());
    // A phone may end a hidden tab without a pagehide.
    document.addEventListener("visibilitychange", () => document.hidden && this.#journal());
  }

  /** Stores an entry soon. A later state of it takes its place. */
  keep(entry: Entry): void {
    this.#unsaved.set(entry.id, entry);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#flush(), savePause);
  }

  /** Stores a copy of an entry under a name. */
  async saveAs(name: string, entry: Entry): Promise<void> {
    await this.#engine.call("putSaved", { ...entry, id: newId(), kind: "named", name });
  }

  /** Renaming a recent entry keeps it for good. It gets a new id, as a tab may still be writing to the old one. */
  async rename(id: string, name: string): Promise<void> {
    await this.saveAs(name, await this.get(id));
    await this.delete(id);
  }

  /** The entries, newest first. Those that could not be stored are among them. */
  async list(): Promise<Summary[]> {
    await this.#flush();
    const stored = await this.#engine.call("listSaved", null).catch((error: unknown) => {
      this.#fail(error);
      return [];
    });
    return [...this.#unsaved.values(), ...stored.filter(({ id }) => !this.#unsaved.has(id))].sort((a, b) => b.updated - a.updated);
  }

  async get(id: string): Promise<Entry> {
    return this.#unsaved.get(id) ?? this.#engine.call("getSaved", id);
  }

  async delete(id: string): Promise<void> {
    this.#unsaved.delete(id);
    removeUnsaved({ id, updated: Infinity });
    await this.#engine.call("deleteSaved", id);
  }

  async clear(): Promise<void> {
    this.#otherTabs?.postMessage(null);
    this.#forget();
    await this.#engine.call("clearSaved", null);
  }

  /** The text of an export file. */
  async export(): Promise<string> {
    await this.#flush();
    const archive = await this.#engine.call("exportSaved", null);
    const entries = [...this.#unsaved.values(), ...archive.entries.filter(({ id }) => !this.#unsaved.has(id))];
    return JSON.stringify({ ...archive, entries }, null, 2);
  }

  /** Adds an export file's entries, and counts those that were new. */
  import(file: string): Promise<number> {
    return this.#engine.call("importSaved", file);
  }

  async #flush(): Promise<void> {
    if (this.#engine.status.peek().state !== "ready") return this.#journal();
    await Promise.all([...this.#unsaved.values()].map((entry) => this.#store(entry)));
  }

  async #store(entry: Entry): Promise<void> {
    try {
      await this.#engine.call("putSaved", entry);
      if (this.#unsaved.get(entry.id) === entry) this.#unsaved.delete(entry.id);
      removeUnsaved(entry);
      if (this.#unsaved.size === 0) this.problem.value = undefined;
    } catch (error) {
      this.#journal();
      this.#fail(error);
    }
  }

  #journal(): void {
    for (const entry of this.#unsaved.values()) writeUnsaved(entry);
  }

  #fail(error: unknown): void {
    if (!(error instanceof EngineStopped)) this.problem.value = reasonOf(error);
  }

  #forget(): void {
    this.#unsaved.clear();
    clearUnsaved();
    this.clearings.value++;
  }
}
