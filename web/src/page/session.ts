import { signal } from "@preact/signals";
import type { Change } from "../editor/editor.ts";
import { Checker, typingPause } from "../engine/checker.ts";
import { Engine } from "../engine/client.ts";
import type { Match, Options, Release } from "../engine/types.ts";
import { warmUp } from "../engine/warm-up.ts";
import { Keeper } from "../saved/keeper.ts";
import { Library } from "../saved/library.ts";
import { reasonOf } from "../words.ts";
import { emptyWork, hasText, isBlank, type Work } from "../work.ts";

export interface Notice {
  text: string;
  /** A problem is shown as an alert, and stays until it is dismissed or replaced. */
  problem?: boolean;
  action?: { label: string; run(): void };
}

/** The state of the page, and every way to change it. */
export class Session {
  readonly engine = new Engine();
  readonly library = new Library(this.engine);
  readonly keeper = new Keeper(this.library);
  readonly checker: Checker;
  readonly siteURL: string;

  readonly work = signal(emptyWork);
  /** A cluster's error message, whose explanation stays on show while its manifest is checked. */
  readonly message = signal<string | undefined>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  readonly releases = signal<Release[]>([]);
  /** The last work that was opened and not typed. */
  visited?: Work;
  /** Called when the work on show stops being what the address says. */
  onDiverge = () => {};

  constructor(siteURL: string) {
    this.siteURL = siteURL;
    this.checker = new Checker(this.engine, siteURL);
    this.checker.answer.subscribe((answer) => answer && this.keeper.answered(answer));
    this.library.clearings.subscribe((clearings) => clearings > 0 && this.#empty());
    this.engine.status.subscribe(({ state }) => {
      // If the engine stops meanwhile, this runs again when it is back.
      if (state === "ready" && this.releases.peek().length === 0) this.#prepare().catch(() => {});
    });
  }

  /** The user changed the text or the settings. Replacing all the text starts a new draft. */
  edit(changes: Partial<Work>, change: Change): void {
    const before = this.work.peek();
    const work = { ...before, ...changes };
    if (change === "replaced" || before !== this.keeper.draft?.work) this.keeper.adopted(work);
    if (change === "replaced") {
      this.checker.manifestOnly = false;
      if (this.messageInEditor()) this.message.value = before.text;
    }
    this.keeper.edited(work);
    this.notice.value = undefined;
    this.#show(work, change === "typed" ? typingPause : 0);
    this.onDiverge();
  }

  setOptions(changes: Options, change: Change = "inserted"): void {
    this.edit({ options: { ...this.work.peek().options, ...changes } }, change);
  }

  /** Shows other work, which becomes the draft. */
  adopt(work: Work): void {
    this.keeper.adopted(work);
    this.visit(work);
    this.onDiverge();
  }

  /** Shows other work, and leaves the draft as it is. */
  visit(work: Work): void {
    this.checker.manifestOnly = false;
    this.visited = work;
    this.#show(work, 0);
  }

  /** Checks the same work again. */
  recheck(): void {
    this.checker.check(this.work.peek());
  }

  /** Whether the editor holds an error message that some rule explains. */
  messageInEditor(): boolean {
    const answer = this.checker.answer.peek();
    return answer?.kind === "message" && answer.work === this.work.peek() && answer.matches.length > 0;
  }

  explain(message: string): Promise<Match[]> {
    return this.engine.call("explain", { message, siteURL: this.siteURL });
  }

  /** Runs something that the user asked for, and says so if it fails. */
  async attempt(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notice.value = { text: reasonOf(error), problem: true };
    }
  }

  #show(work: Work, pause: number): void {
    this.work.value = work;
    this.checker.check(work, pause);
  }

  #empty(): void {
    this.message.value = this.notice.value = undefined;
    this.adopt(emptyWork);
  }

  async #prepare(): Promise<void> {
    this.releases.value = await this.engine.call("releases", null);
    const newest = await this.keeper.newestDraft();
    if (newest && !this.keeper.draft && !isBlank(newest)) {
      this.keeper.draft = { work: newest };
      if (this.work.peek() === emptyWork && this.message.peek() === undefined) this.visit(newest);
    }
    await warmUp(this.engine, () => hasText(this.work.peek().text));
  }
}
