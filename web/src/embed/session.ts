import { signal } from "@preact/signals";
import { Checker } from "../engine/checker.ts";
import { Engine } from "../engine/client.ts";
import type { Match } from "../engine/types.ts";
import type { Work } from "../work.ts";
import { reasonOf } from "../words.ts";

/** One embed's work and its answers. Nothing loads until the first check. */
export class Session {
  readonly engine = new Engine();
  readonly checker: Checker;
  readonly work;
  /** Set once a check has been asked for. */
  readonly started = signal(false);
  /** The rules that explain the link's error message. */
  readonly matches = signal<Match[] | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** Why this embed gives no answer: it would be one for another input than its author meant. */
  refusal?: string;

  constructor(
    readonly siteURL: string,
    work: Work,
    readonly error?: string,
  ) {
    this.work = signal(work);
    this.checker = new Checker(this.engine, siteURL);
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
    if (!this.started.peek() && this.error) this.#explain(this.error);
    this.started.value = true;
  }

  #explain(message: string): void {
    this.engine.call("explain", { message, siteURL: this.siteURL }).then(
      (matches) => (this.matches.value = matches),
      (error: unknown) => (this.problem.value = `The message could not be explained: ${reasonOf(error)}.`),
    );
  }

  /** An engine holds much memory, so of a page's embeds only the one that answered last keeps its own. */
  #takeTurns(): void {
    const channel = new BroadcastChannel("jobsetcheck-embeds");
    this.checker.answer.subscribe((answer) => answer && channel.postMessage("answered"));
    channel.onmessage = () => {
      if (this.engine.status.peek().state === "ready" && !this.checker.busy.peek()) this.engine.stop("another embed is in use");
    };
  }
}
