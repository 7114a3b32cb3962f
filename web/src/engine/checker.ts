import { signal } from "@preact/signals";
import { reasonOf } from "../words.ts";
import { allFiles, hasInput, hasText, onlyText, toRequest, withSkipped, type Attachment, type Work } from "../work.ts";
import { EngineStopped, type Engine } from "./client.ts";
import { earlyReports } from "./early.ts";
import type { Match, PageReport } from "./types.ts";

/** What became of some work. One without text has no answer. An early one is from the build, and stands until the engine gives its own. */
export type Answer = { work: Work; early?: boolean } & (
  | { kind: "report"; report: PageReport }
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
  /** The ids of the attachments that the engine is reading for the first time. */
  readonly reading = signal<string[]>([]);
  /** Finds an attachment's contents. */
  contentsOf: (id: string) => Promise<Blob | undefined> = async () => undefined;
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
      if (state === "loading" || state === "ready") void this.#run();
      else this.#warm = false;
    });
  }

  /** Asks for a check, at once or after a pause in milliseconds. */
  check(work: Work, pause = 0): void {
    clearTimeout(this.#timer);
    this.#wanted = hasInput(work) ? work : undefined;
    this.busy.value = this.#wanted !== undefined;
    const report = this.#warm && this.#engine.status.peek().state === "ready" ? undefined : earlyReports.get(work);
    if (report) this.answer.value = { kind: "report", work, report, early: true };
    else if (!this.#wanted || this.answer.peek()?.early) this.answer.value = undefined;
    if (!this.#wanted) return;
    if (pause > 0) this.#timer = setTimeout(() => void this.#run(), pause);
    else void this.#run();
  }

  async #run(): Promise<void> {
    const work = this.#wanted;
    if (!work || this.#running) return;
    const { state } = this.#engine.status.peek();
    if (state === "idle") return this.#engine.start();
    if (state === "failed" || (state === "loading" && work.attachments?.length)) return;

    this.#running = true;
    const answer = await this.#askOrRetry(work);
    this.#running = false;
    if (work !== this.#wanted) return this.#run();
    // The work stays wanted until the engine is loaded again.
    if (this.#engine.status.peek().state === "failed") return;
    this.#wanted = undefined;
    this.answer.value = answer;
    this.busy.value = false;
  }

  /** A Worker may have stopped for another reason than this work, so a new one gets a second try. */
  async #askOrRetry(work: Work): Promise<Answer> {
    try {
      const answer = await this.#ask(work).catch((error: unknown) => {
        if (error instanceof EngineStopped && work === this.#wanted) return this.#ask(work);
        throw error;
      });
      this.#warm ||= answer.kind === "report";
      return answer;
    } catch (error) {
      const reason = error instanceof EngineStopped ? `the engine stopped: ${error.message}` : reasonOf(error);
      return { kind: "failure", work, reason };
    }
  }

  async #ask(work: Work): Promise<Answer> {
    const sizes = [...allFiles(work).map(({ text }) => text.length), ...(work.attachments ?? []).map(({ size }) => size)];
    const patience = (this.#warm ? 15_000 : 60_000) + sizes.reduce((total, size) => total + size, 0) / 100;
    const message = this.manifestOnly ? undefined : onlyText(work);
    if (hasText(message) && (await this.#engine.call("looksLikeMessage", message, patience))) {
      const matches = await this.#engine.call("explain", { message, siteURL: this.#siteURL }, patience);
      return { kind: "message", work, matches };
    }
    const report = await this.validate(work, patience);
    return report.error ? { kind: "failure", work, reason: report.error } : { kind: "report", work, report };
  }

  /** Checks any work as a manifest. The engine is given an attachment only if it says that it lacks it. */
  async validate(work: Work, patience?: number): Promise<PageReport> {
    if (work.attachments?.length) await this.#engine.ready();
    const ask = async () => withSkipped(await this.#engine.call("validate", toRequest(work, this.#siteURL), patience), work);
    const report = await ask();
    const missing = work.attachments?.filter(({ id }) => report.missingAttachments?.includes(id)) ?? [];
    if (missing.length === 0) return report;

    // This takes long, and the last answer was given without them.
    this.answer.value = undefined;
    this.#engine.progress.value = 0;
    this.reading.value = missing.map(({ id }) => id);
    try {
      for (const attachment of missing) await this.#attach(attachment);
      return await ask();
    } finally {
      this.reading.value = [];
    }
  }

  async #attach({ id, name, size }: Attachment): Promise<void> {
    const contents = await this.contentsOf(id);
    if (!contents) throw new Error(`the file ${name} ${size > 0 ? "was not kept" : "is too large for a link"}. Open it, or remove it`);
    if (this.#engine.status.peek().state !== "ready") throw new EngineStopped("it was restarted");
    await this.#engine.call("attach", { id, contents });
  }
}
