import type { Answer } from "../engine/checker.ts";
import { objectName } from "../words.ts";
import { isBlank, type Work } from "../work.ts";
import { newId, type Entry } from "./entry.ts";
import { leaveDraft, takeDraft, type Draft } from "./journal.ts";
import type { Library } from "./library.ts";

/** Decides which entry the work on show is kept in. A tab writes only to entries that it made, so tabs never clash. */
export class Keeper {
  /** The work that a reload returns to. A link or an example replaces it only by being edited. */
  draft: Draft | undefined = takeDraft();
  readonly #library: Library;
  /** The entry of the work on show, if it has one. */
  #entry?: Entry;

  constructor(library: Library) {
    this.#library = library;
    addEventListener("pagehide", () => this.draft && leaveDraft(this.draft));
    addEventListener("pageshow", ({ persisted }) => persisted && takeDraft());
  }

  /** The user changed the draft. */
  edited(work: Work): void {
    // An emptied editor ends the entry, which so keeps the last text.
    if (isBlank(work)) return this.adopted(work);
    const id = this.draft?.id ?? newId();
    this.draft = { id, work };
    this.#keep(entryOf(id, "draft", work));
  }

  /** The work is now the draft. It is kept already, so it gets an entry of its own only when it is edited. */
  adopted(work: Work): void {
    this.draft = { work };
    this.#entry = undefined;
  }

  /** The work came from a link, and is listed among the recent checks. */
  opened(work: Work): void {
    if (!isBlank(work)) this.#keep(entryOf(newId(), "opened", work));
  }

  /** Gives the entry the name and verdict that it is listed by. */
  answered(answer: Answer): void {
    if (this.#entry?.work === answer.work) this.#keep(described(this.#entry, answer));
  }

  /** Keeps the work under a name. */
  saveAs(name: string, work: Work, answer: Answer | undefined): Promise<void> {
    return this.#library.saveAs(name, described(entryOf(newId(), "named", work), answer));
  }

  /** The newest draft of any tab, for a tab that has none of its own. */
  async newestDraft(): Promise<Work | undefined> {
    const newest = (await this.#library.list()).find(({ kind }) => kind === "draft");
    return newest && (await this.#library.get(newest.id)).work;
  }

  #keep(entry: Entry): void {
    this.#entry = entry;
    this.#library.keep(entry);
  }
}

function entryOf(id: string, kind: Entry["kind"], work: Work): Entry {
  const firstLine = /\S.{0,59}/u.exec(work.text)?.[0] ?? "Untitled";
  return { version: 1, id, kind, name: firstLine, updated: Date.now(), work };
}

function described(entry: Entry, answer: Answer | undefined): Entry {
  if (answer?.kind !== "report" || answer.work !== entry.work) return entry;
  const { objects, verdict } = answer.report;
  const main = objects.find(({ kind }) => kind === "JobSet") ?? objects.find(({ kind }) => kind);
  const others = objects.length > 1 ? ` and ${objects.length - 1} more` : "";
  return { ...entry, verdict, name: main ? objectName(main) + others : entry.name };
}
