import { batch, signal } from "@preact/signals";
import type { Change } from "../editor/editor.ts";
import { Checker, typingPause } from "../engine/checker.ts";
import { explained } from "../engine/explainer.ts";
import type { Options, Release } from "../engine/types.ts";
import { warmUp } from "../engine/warm-up.ts";
import type { Entry } from "../saved/entry.ts";
import { Keeper } from "../saved/keeper.ts";
import { Library } from "../saved/library.ts";
import { valueNames, withUsedValues, withValuesFrom } from "../values.ts";
import { listed, reasonOf } from "../words.ts";
import { allFiles, anyText, emptyWork, hasText, onlyText, pasted, type InputFile, type Work } from "../work.ts";
import { NoticeBoard } from "./notice-board.ts";
import { mentionsKind } from "./paste.ts";
import { engine } from "./started.ts";

/** The state of the page, and every way to change it. */
export class Session {
  readonly engine = engine;
  readonly library = new Library(this.engine);
  readonly keeper = new Keeper(this.library);
  readonly notices = new NoticeBoard();
  readonly checker: Checker;
  readonly siteURL: string;

  /** It has no value but for a variable that its text names. */
  readonly work = signal(emptyWork);
  /** A cluster's error message, whose explanation stays on show while its manifest is checked. */
  readonly message = signal<string | undefined>(undefined);
  readonly meaning;
  readonly releases = signal<Release[]>([]);
  /** The last work that was opened and not typed. */
  visited?: Work;
  /** Called when the work on show stops being what the address says. */
  onDiverge = () => {};
  /** An update's old files, while the page checks a create. */
  #setAside?: InputFile[];

  constructor(siteURL: string) {
    this.siteURL = siteURL;
    this.checker = new Checker(this.engine, siteURL);
    this.checker.contentsOf = (id) => this.library.attachments.contents(id);
    this.meaning = explained(this.message, this.engine, this.checker, siteURL);
    this.checker.answer.subscribe((answer) => answer && this.keeper.answered(answer));
    this.library.clearings.subscribe((clearings) => clearings > 0 && this.adopt(emptyWork));
    this.engine.status.subscribe(({ state }) => {
      // If the engine stops meanwhile, this runs again when it is back.
      if (state === "ready" && this.releases.peek().length === 0) this.#prepare().catch(() => {});
    });
  }

  /** The user changed the files or the settings. Replacing a whole text starts a new draft, without that text's values. */
  edit(changed: Work, change: Change = "inserted"): void {
    const before = this.work.peek();
    const replaced = change === "replaced";
    const work = withUsedValues(changed, allFiles(changed).filter((file) => !replaced || allFiles(before).includes(file)));
    if (replaced || before !== this.keeper.draft) this.library.claim.release();
    if (work.files !== before.files || work.old !== before.old) this.notices.textChanged();
    if (replaced) this.#leave(before, work);
    this.keeper.edited(work, change === "typed");
    this.#show(work, change === "typed" ? typingPause : 0);
    this.onDiverge();
  }

  setOptions(changes: Options, change?: Change): void {
    const work = this.work.peek();
    this.edit({ ...work, options: { ...work.options, ...changes } }, change);
  }

  /** Chooses between checking a create and an update. */
  setUpdate(update: boolean): void {
    const work = this.work.peek();
    if (update === (work.old !== undefined)) return;
    // A new draft, so that the one with the old files stays in saved work.
    if (anyText(work.old)) this.library.claim.release();
    this.edit({ ...work, old: update ? (this.#setAside ?? pasted("")) : undefined });
    this.#setAside = work.old;
  }

  /** Shows other work, which becomes the draft. The entry is where it is saved. */
  adopt(work: Work, entry?: Entry): void {
    this.keeper.adopted(work, entry);
    if (!entry) this.keeper.edited(work);
    this.visit(work);
    this.onDiverge();
  }

  /** Shows other work, and leaves the draft as it is. */
  visit(work: Work, message?: string): void {
    this.checker.manifestOnly = false;
    this.#setAside = undefined;
    this.visited = work;
    batch(() => {
      this.notices.clear();
      this.message.value = message;
      this.#show(work, 0);
    });
  }

  /** Frees the room of attachments that are no longer needed. */
  sweep(): Promise<void> {
    return this.library.sweep((this.work.peek().attachments ?? []).map(({ id }) => id));
  }

  /** Checks the same work again. */
  recheck(): void {
    this.checker.check(this.work.peek());
  }

  /** Whether the editor holds an error message, or undefined if the engine has yet to say. */
  messageInEditor(): boolean | undefined {
    const answer = this.checker.answer.peek();
    if (this.checker.manifestOnly || !hasText(onlyText(this.work.peek()))) return false;
    return answer?.work === this.work.peek() ? answer.kind === "message" : undefined;
  }

  /** Asks the engine. It is false if the engine fails, or if other work is on show by the time that it answers. */
  async isMessage(text: string): Promise<boolean> {
    const [visited, clearings] = [this.visited, this.library.clearings.peek()];
    const answer = await this.engine.call("looksLikeMessage", text).catch(() => false);
    return answer && visited === this.visited && clearings === this.library.clearings.peek();
  }

  /** Runs something that the user asked for, and says so if it fails. */
  async attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notices.show({ text: reasonOf(error), problem: true });
    }
  }

  #show(work: Work, pause: number): void {
    this.work.value = work;
    this.checker.check(work, pause);
  }

  /** What becomes of work whose text is replaced: a message stays on show, and values are offered but not taken over. */
  #leave(before: Work, work: Work): void {
    const text = onlyText(before) ?? "";
    const wasMessage = work.files !== before.files && this.messageInEditor();
    if (wasMessage) this.message.value = text;
    else if (wasMessage === undefined && work.files.some((file) => mentionsKind(file.text))) {
      void this.isMessage(text).then((is) => is && (this.message.value = text));
    }
    this.checker.manifestOnly = false;
    this.notices.clear();

    const offered = valueNames(withValuesFrom(work, before)).filter((name) => !valueNames(work).includes(name));
    if (offered.length === 0) return;
    const run = () => this.edit(withValuesFrom(this.work.peek(), before));
    this.notices.show({ text: `The previous text had a value for ${listed(offered)}.`, action: { label: "Use the same", run } });
  }

  async #prepare(): Promise<void> {
    this.releases.value = await this.engine.call("releases", null);
    await warmUp(this.engine, () => this.checker.busy.peek());
    await this.sweep();
  }
}
