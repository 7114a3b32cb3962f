import { signal } from "@preact/signals";
import type { Engine } from "../engine/client.ts";
import { withUsedValues } from "../values.ts";
import { Attachments } from "./attachments.ts";
import { Claim, claimedIds, clearClaims } from "./claim.ts";
import { erase, readEntry, readSummaries } from "./database.ts";
import { newestFirst, newId, rank, toStored, type Entry, type Summary } from "./entry.ts";
import { clearJournal } from "./journal.ts";
import { Outbox } from "./outbox.ts";
import { lastClearing } from "./web-storage.ts";

/** Saved work: the one store of all tabs. Only exporting and importing wait for the engine. */
export class Library {
  /** Counts the times that everything was cleared, in this tab or another. */
  readonly clearings = signal(0);
  readonly claim = new Claim();
  readonly attachments = new Attachments();
  readonly outbox: Outbox;
  readonly #engine: Engine;
  #lastClearing = lastClearing.get();
  #highestRank = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.outbox = new Outbox(engine, () => this.catchUp());
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, () => this.catchUp());
  }

  /** Obeys a clearing in another tab, and returns the count of clearings. */
  catchUp(): number {
    const last = lastClearing.get();
    if (last !== undefined && last !== this.#lastClearing) this.#forget();
    return this.clearings.peek();
  }

  /** The time of a new state, which outranks all earlier work even if the clock has been set back. */
  stamp(): Pick<Summary, "updated" | "order"> {
    const updated = Date.now();
    this.#highestRank = Math.max(updated, this.#highestRank + 1);
    return { updated, order: this.#highestRank === updated ? undefined : this.#highestRank };
  }

  /** Stores an entry now, and throws if it would not outlast the page. */
  async put(entry: Entry): Promise<void> {
    this.outbox.add(entry);
    if (!(await this.outbox.secure())) throw new Error("this browser's storage is denied or full, so it is kept only until you leave this page");
  }

  /** A named entry is kept for good, so a tab that was editing it goes on in a new draft. It keeps its place in the order. */
  async rename(id: string, name: string): Promise<void> {
    const entry = await this.get(id);
    this.claim.revoke(id);
    await this.put({ ...entry, kind: "named", name, order: rank(entry) + 1, wasDraft: isResumable(entry) || undefined, imported: undefined });
  }

  /** The entries, newest first. Until the engine has loaded, repeats are among them. */
  async list(): Promise<Summary[]> {
    await this.outbox.deliver();
    return this.#merged(() => (this.#isEngineReady() ? this.#engine.call("listSaved", null) : readSummaries()));
  }

  /** The id of the newest draft of any tab. */
  async newestDraftId(): Promise<string | undefined> {
    return (await this.#merged(readSummaries)).find(isResumable)?.id;
  }

  async find(id: string): Promise<Entry | undefined> {
    const pending = (await this.outbox.pending()).filter((entry) => entry.id === id);
    const stored = await readEntry(id).catch((error: unknown) => this.outbox.fail(error));
    const [entry] = newestFirst(stored ? [...pending, stored] : pending);
    // Version 1 kept values whose variables were gone.
    return entry && { ...entry, work: withUsedValues(entry.work) };
  }

  async get(id: string): Promise<Entry> {
    const entry = await this.find(id);
    if (!entry) throw new Error("this entry is no longer saved");
    return entry;
  }

  async delete(id: string): Promise<void> {
    await this.outbox.deliver();
    await this.outbox.withdraw(id);
    await (this.#isEngineReady() ? this.#engine.call("deleteSaved", id) : erase(id));
  }

  async clear(): Promise<void> {
    clearClaims();
    const erased = Promise.all([clearJournal(), erase(), this.attachments.clear()]);
    lastClearing.set(newId());
    this.#forget();
    await erased;
  }

  /** Deletes the attachments that no entry keeps, but for those given. If the entries cannot be read, all stay. */
  async sweep(spared: string[]): Promise<void> {
    const readEntries = async () => newestFirst([...(await this.outbox.pending()), ...(await readSummaries())]);
    await this.attachments.sweep(readEntries, [...spared, ...claimedIds()]).catch((error: unknown) => this.outbox.fail(error));
  }

  /** The text of an export file. */
  async export(): Promise<string> {
    const pending = (await this.outbox.pending()).map(toStored);
    const archive = await this.#engine.call("exportSaved", null);
    const entries = newestFirst([...pending, ...archive.entries]);
    return JSON.stringify({ ...archive, version: Math.max(archive.version, ...pending.map(({ version }) => version)), entries }, null, 2);
  }

  /** Adds an export file's entries, and counts those that were new. */
  async import(file: string): Promise<number> {
    const clearings = this.catchUp();
    // Everything may be cleared while the engine loads.
    await this.#engine.ready();
    return clearings === this.catchUp() ? this.#engine.call("importSaved", file) : 0;
  }

  #isEngineReady(): boolean {
    return this.#engine.status.peek().state === "ready";
  }

  /** The journal is read first: an entry that leaves it meanwhile is then in the database. */
  async #merged(readStored: () => Promise<Summary[]>): Promise<Summary[]> {
    const pending = await this.outbox.pending();
    const stored = await readStored().catch((error: unknown) => this.outbox.fail(error));
    const all = newestFirst([...pending, ...(stored ?? [])]);
    this.#highestRank = Math.max(this.#highestRank, ...all.filter(isResumable).map(rank));
    return all;
  }

  #forget(): void {
    this.#lastClearing = lastClearing.get();
    this.outbox.forget();
    this.attachments.forget();
    this.clearings.value++;
  }
}

const isResumable = ({ kind, imported, wasDraft }: Summary) => (kind === "draft" && !imported) || wasDraft === true;
