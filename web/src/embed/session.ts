import { effect, signal } from "@preact/signals";
import { Checker } from "../engine/checker.ts";
import { Engine } from "../engine/client.ts";
import { explained } from "../engine/explainer.ts";
import type { Work } from "../work.ts";

/** One embed's work and its answers. Nothing loads until the first check. */
export class Session {
  readonly engine = new Engine();
  readonly checker: Checker;
  readonly work;
  /** Set once a check has been asked for. */
  readonly started = signal(false);
  /** What the link's error message means. */
  readonly meaning;
  /** Why this embed gives no answer: it would be one for another input than its author meant. */
  refusal?: string;

  constructor(
    readonly siteURL: string,
    work: Work,
    readonly error?: string,
  ) {
    this.work = signal(work);
    this.checker = new Checker(this.engine, siteURL);
    this.meaning = explained(signal(error), this.engine, this.checker, siteURL);
    try {
      this.#takeTurns();
    } catch {
      // A browser that denies storage to frames may deny the channel too. Each embed then keeps its engine.
    }
  }

  check(work = this.work.peek(), pause = 0): void {
    if (this.refusal) return;
    this.work.value = work;
    this.checker.check(work, pause);
    if (!this.started.peek() && this.error) this.engine.start();
    this.started.value = true;
  }

  /** An engine holds much memory, so of a page's embeds only the one that answered last keeps its own. */
  #takeTurns(): void {
    const channel = new BroadcastChannel("jobsetcheck-embeds");
    const outdone = signal(false);
    this.checker.answer.subscribe((answer) => answer && channel.postMessage("answered"));
    this.checker.busy.subscribe(() => (outdone.value = false));
    channel.onmessage = () => (outdone.value = !this.checker.busy.peek());
    effect(() => {
      if (outdone.value && this.engine.status.value.state === "ready") this.engine.stop("another embed is in use");
    });
  }
}
