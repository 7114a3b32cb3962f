import { signal } from "@preact/signals";
import { EngineStopped, type Engine } from "../engine/client.ts";
import { reasonOf } from "../words.ts";
import { claimedIds } from "./claim.ts";
import { erase } from "./database.ts";
import { newestFirst, rank, toStored, type Entry } from "./entry.ts";
import { readJournal, removeFromJournal, writeJournal } from "./journal.ts";

/** However steadily someone types, no change waits longer than this, in milliseconds. */
const longestWait = 2000;

/** Takes entries to the journal and, once the engine can, from there to the database. */
export class Outbox {
  /** Why saving does not work, while it does not. */
  readonly problem = signal<string | undefined>(undefined);
  readonly #engine: Engine;
  /** Counts the times that everything was cleared, and is up to date at each call. A write must not outlast one. */
  readonly #clearings: () => number;
  readonly #waiting = new Map<string, Entry>();
  readonly #journalled = new WeakSet<Entry>();
  #timer?: ReturnType<typeof setTimeout>;
  #deadline?: number;
  #delivery = Promise.resolve();

  constructor(engine: Engine, clearings: () => number) {
    this.#engine = engine;
    this.#clearings = clearings;
    engine.status.subscribe(({ state }) => state === "ready" && void this.deliver());
    addEventListener("pagehide", () => void this.secure());
    // A phone may end a hidden tab without a pagehide.
    document.addEventListener("visibilitychange", () => document.hidden && void this.secure());
  }

  /** Stores an entry after a pause in milliseconds. A later state of it takes its place. */
  add(entry: Entry, pause = 0): void {
    if (rank(entry) >= rank(this.#waiting.get(entry.id) ?? entry)) this.#waiting.set(entry.id, entry);
    this.#deadline ??= performance.now() + longestWait;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.secure().then(() => this.deliver()), Math.min(pause, this.#deadline - performance.now()));
  }

  /** Journals what this page has added, and says whether all of it would now outlast the page. */
  async secure(): Promise<boolean> {
    const clearings = this.#clearings();
    this.#deadline = undefined;
    const write = async (entry: Entry) => {
      await writeJournal(entry);
      this.#journalled.add(entry);
      if (clearings !== this.#clearings()) await removeFromJournal(entry.id);
    };
    try {
      await Promise.all([...this.#waiting.values()].filter((entry) => !this.#journalled.has(entry)).map(write));
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  /** The entries of all tabs that are not in the database yet, newest first. */
  async pending(): Promise<Entry[]> {
    const journal = await readJournal();
    this.#clearings();
    return newestFirst([...this.#waiting.values(), ...journal]);
  }

  /** Moves the pending entries into the database, if the engine is there to do it. */
  deliver(): Promise<void> {
    if (this.#engine.status.peek().state !== "ready") return Promise.resolve();
    return (this.#delivery = this.#delivery.then(() => this.#deliverAll()));
  }

  async withdraw(id: string): Promise<void> {
    this.#waiting.delete(id);
    await removeFromJournal(id);
  }

  forget(): void {
    this.#waiting.clear();
  }

  fail(error: unknown): void {
    if (!(error instanceof EngineStopped)) this.problem.value = reasonOf(error);
  }

  async #deliverAll(): Promise<void> {
    const clearings = this.#clearings();
    const entries = (await this.pending()).reverse();
    let failed = false;
    for (const entry of entries) {
      if (clearings !== this.#clearings()) return;
      try {
        await this.#engine.call("putSaved", { ...toStored(entry), inUse: claimedIds() });
        if (clearings !== this.#clearings()) await erase(entry.id);
        if (this.#waiting.get(entry.id) === entry) this.#waiting.delete(entry.id);
        await removeFromJournal(entry.id, rank(entry));
      } catch (error) {
        failed = true;
        this.fail(error);
      }
    }
    if (entries.length > 0 && !failed) this.problem.value = undefined;
  }
}
