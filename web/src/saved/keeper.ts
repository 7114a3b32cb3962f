import type { Answer } from "../engine/checker.ts";
import { withUsedValues } from "../values.ts";
import { emptyWork, isBlank, type Work } from "../work.ts";
import { newId, rank, readWork, type Entry, type StoredWork } from "./entry.ts";
import type { Library } from "./library.ts";
import { guessedName, reportedName } from "./naming.ts";
import { lastClearing, Records } from "./web-storage.ts";

/** Where a tab's draft is. It holds no text, so a tab that has gone on to another page has none to clear. */
interface Bookmark {
  id?: string;
  /** The rank of the tab's last edit, if the entry is the tab's own. */
  rank?: number;
  /** The settings, while there is no text and so no entry. In version 1, the whole draft. */
  work?: StoredWork;
  /** The last clearing before it was written. A later one voids it. */
  cleared?: string;
}

const bookmark = new Records<Bookmark>("sessionStorage", "jobsetcheck.v1.draft");

const typingPause = 400;

/** Keeps a tab's draft in saved work. It changes an entry only while it has the claim to it, so tabs never clash. */
export class Keeper {
  /** The work that a reload returns to. A link or an example replaces it only by being edited. */
  draft = emptyWork;
  readonly #library: Library;
  /** The entry that holds the draft. It may be a named one, or another tab's. */
  #entry?: Entry;
  /** The entry of the link on show. */
  #opened?: Entry;

  constructor(library: Library) {
    this.#library = library;
    // The tab's next page takes the draft over, and this one may come back from the cache with older text.
    addEventListener("pagehide", () => library.claim.release());
  }

  /** Fetches the tab's draft, or else the newest of any tab. It returns false if the tab's last edits are not there. */
  async restore(): Promise<boolean> {
    const library = this.#library;
    const [clearings, before] = [library.catchUp(), this.draft];
    const mark = readBookmark();
    const newestId = await library.newestDraftId();
    const id = mark ? mark.id : newestId;
    const entry = id === undefined ? undefined : await library.find(id);
    if (this.draft !== before || clearings !== library.catchUp()) return true;

    const work = readWork(mark?.work);
    if (work && JSON.stringify(work) !== JSON.stringify(entry?.work)) this.edited(withUsedValues(work));
    else if (entry) this.adopted(entry.work, entry, entry.kind === "draft" && rank(entry) <= (mark?.rank ?? 0));
    else if (mark) this.adopted(emptyWork);
    return mark?.rank === undefined || (entry !== undefined && rank(entry) >= mark.rank);
  }

  /** The user changed the draft. An emptied editor ends the entry, which so keeps the last text. */
  edited(work: Work, typed = false): void {
    if (isBlank(work)) return this.adopted(work);
    const entry = this.#entryOf(this.#ownEntry()?.id ?? newId(), "draft", work);
    this.adopted(work, entry, true);
    this.#library.outbox.add(entry, typed ? typingPause : 0);
  }

  /** The work is now the draft. Unless the entry that holds it is the tab's own, an edit starts a new one. */
  adopted(work: Work, entry?: Entry, own = false): void {
    this.draft = work;
    this.#entry = entry;
    if (entry && own) this.#library.claim.take(entry.id);
    else this.#library.claim.release();
    const settings = { text: "", old: work.old && "", options: { ...work.options, values: undefined } };
    const place = entry ? { id: entry.id, rank: this.#ownEntry() && rank(entry) } : { work: settings };
    bookmark.set({ ...place, cleared: lastClearing.get() });
  }

  /** Makes sure that the draft is in saved work, even if its entry was deleted, and says whether it is. */
  async secure(): Promise<boolean> {
    const entry = this.#entry;
    const saved = entry && (await this.#library.find(entry.id));
    if (entry === this.#entry && (!saved || rank(saved) !== rank(entry))) this.edited(this.draft);
    return this.#library.outbox.secure();
  }

  /** The work came from a link, and is listed among the recent checks. */
  opened(work: Work): void {
    if (!isBlank(work)) this.#library.outbox.add((this.#opened = this.#entryOf(newId(), "opened", work)));
  }

  /** Gives the entry the name and verdict that it is listed by. */
  answered(answer: Answer): void {
    const entry = [this.#ownEntry(), this.#opened].find((candidate) => candidate?.work === answer.work);
    if (!entry) return;
    const listed = described(entry, answer);
    if (listed.name === entry.name && listed.verdict === entry.verdict) return;
    if (entry === this.#entry) this.#entry = listed;
    this.#library.outbox.add(listed, typingPause);
  }

  /** Keeps the work under a name. */
  saveAs(name: string, work: Work, answer: Answer | undefined): Promise<void> {
    return this.#library.put({ ...described(this.#entryOf(newId(), "named", work), answer), name });
  }

  #ownEntry(): Entry | undefined {
    return this.#entry && this.#library.claim.holds(this.#entry.id) ? this.#entry : undefined;
  }

  #entryOf(id: string, kind: Entry["kind"], work: Work): Entry {
    return { id, kind, name: guessedName(work), ...this.#library.stamp(), attached: work.attachments, work };
  }
}

function readBookmark(): Bookmark | undefined {
  const mark = bookmark.get();
  if ((lastClearing.get() ?? mark?.cleared) === mark?.cleared) return mark;
  bookmark.delete();
}

function described(entry: Entry, answer: Answer | undefined): Entry {
  if (answer?.kind !== "report" || answer.work !== entry.work) return entry;
  return { ...entry, verdict: answer.report.verdict, name: reportedName(answer.report) ?? entry.name };
}
