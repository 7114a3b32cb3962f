import { signal } from "@preact/signals";
import { reasonOf } from "../words.ts";
import { allFiles, anyText, onlyText, toRequest, type Work } from "../work.ts";
import { EngineStopped, type Engine } from "./client.ts";
import type { Match, Report } from "./types.ts";

/** What became of some work. One without text has no answer. */
export type Answer = { work: Work } & (
  | { kind: "report"; report: Report }
  | { kind: "message"; matches: Match[] }
  | { kind: "failure"; reason: string }
);

/** The pause after a keystroke before a check, in milliseconds. */
export const typingPause = 160;

/** Checks the newest work, one check at a time, and never shows an answer that is out of date on arrival. */
export class Checker {
  readonly answer = signal<Answer | undefined>(undefined);
  /** Set from a change until its answer. */
  readonly busy = signal(false);
  /** Set to check even what looks like an error message as a manifest. */
  manifestOnly = false;
  readonly #engine: Engine;
  readonly #siteURL: string;
  #wanted?: Work;
  #running = false;
  /** Whether this Worker has answered a check. Its first one also loads schemas and compiles code. */
  #warm = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(engine: Engine, siteURL: string) {
    this.#engine = engine;
    this.#siteURL = siteURL;
    engine.status.subscribe(({ state }) => {
      if (state === "ready") void this.#run();
      else this.#warm = false;
    });
  }

  /** Asks for a check, at once or after a pause in milliseconds. */
  check(work: Work, pause = 0): void {
    clearTimeout(this.#timer);
    this.#wanted = anyText(work.files) ? work : undefined;
    this.busy.value = this.#wanted !== undefined;
    if (!this.#wanted) this.answer.value = undefined;
    else if (pause > 0) this.#timer = setTimeout(() => void this.#run(), pause);
    else void this.#run();
  }

  async #run(): Promise<void> {
    const work = this.#wanted;
    if (!work || this.#running) return;
    const { state } = this.#engine.status.peek();
    if (state === "idle") this.#engine.start();
    if (state !== "ready") return;

    this.#running = true;
    const answer = await this.#judgeOrRetry(work);
    this.#running = false;
    if (work !== this.#wanted) return this.#run();
    // The work stays wanted until the engine is loaded again.
    if (this.#engine.status.peek().state === "failed") return;
    this.#wanted = undefined;
    this.answer.value = answer;
    this.busy.value = false;
  }

  /** A Worker may have stopped for another reason than this work, so a new one gets a second try. */
  async #judgeOrRetry(work: Work): Promise<Answer> {
    try {
      const answer = await this.#judge(work).catch((error: unknown) => {
        if (error instanceof EngineStopped && work === this.#wanted) return this.#judge(work);
        throw error;
      });
      this.#warm ||= answer.kind === "report";
      return answer;
    } catch (error) {
      const reason = error instanceof EngineStopped ? `the engine stopped: ${error.message}` : reasonOf(error);
      return { kind: "failure", work, reason };
    }
  }

  async #judge(work: Work): Promise<Answer> {
    const patience = (this.#warm ? 15_000 : 60_000) + allFiles(work).reduce((length, { text }) => length + text.length, 0) / 100;
    const message = this.manifestOnly ? undefined : onlyText(work);
    if (message !== undefined && (await this.#engine.call("looksLikeMessage", message, patience))) {
      const matches = await this.#engine.call("explain", { message, siteURL: this.#siteURL }, patience);
      return { kind: "message", work, matches };
    }
    const report = await this.#engine.call("validate", toRequest(work, this.#siteURL), patience);
    return report.error ? { kind: "failure", work, reason: report.error } : { kind: "report", work, report };
  }
}
