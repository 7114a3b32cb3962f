import { effect, signal } from "@preact/signals";
import { assistance } from "../editor/assistance.ts";
import type { Diff } from "../editor/diff.ts";
import { createEditor, type Editor, type EditorOptions } from "../editor/editor.ts";
import type { Fix, Place } from "../engine/types.ts";
import { errorsFirst } from "../results/order.ts";
import type { Side } from "../work.ts";
import { messagePasting } from "./paste.ts";
import type { Session } from "./session.ts";

/** The page's editor, or the two of an update, kept in step with the session. */
export class Editors {
  readonly element = document.createElement("div");
  /** The side of an update that is on top, where there is room for only one. */
  readonly side = signal<Side>("text");
  readonly #session: Session;
  readonly #diffModule = signal<typeof import("../editor/diff.ts") | undefined>(undefined);
  #main?: Editor;
  #diff?: Diff;
  /** What the editors were made for. Clearing makes them anew, so that undo cannot bring the text back. */
  #madeFor = "";

  constructor(session: Session) {
    this.#session = session;
    this.element.className = "editors";
    this.side.subscribe((side) => (this.element.dataset.side = side));
    effect(() => this.#follow());
  }

  focus(): void {
    this.#main?.view.focus();
  }

  reveal = (place: Place): void => this.#turnTo(place)?.reveal(place);

  applyFix = (fix: Fix): void => {
    if (fix.edits[0]) this.#turnTo(fix.edits[0])?.applyFix(fix);
  };

  #turnTo(place: Place): Editor | undefined {
    this.side.value = place.old ? "old" : "text";
    return place.old ? this.#diff?.before : this.#main;
  }

  #follow(): void {
    const work = this.#session.work.value;
    const answer = this.#session.checker.answer.value;
    this.#make(work.old !== undefined);
    this.#main?.setText(work.text);
    this.#diff?.before.setText(work.old ?? "");
    // Until the next answer, CodeMirror moves the last one's marks along with the text.
    if (answer && answer.work !== work) return;
    const report = answer?.kind === "report" ? answer.report : undefined;
    for (const editor of [this.#main, this.#diff?.before]) editor?.showFindings(report?.findings ?? []);
    this.#diff?.showRefused(report);
    const first = report && work === this.#session.visited && errorsFirst(report.findings).find((finding) => !finding.old);
    if (first) this.#main?.scrollTo(first);
  }

  #make(update: boolean): void {
    const diffModule = update ? this.#diffModule.value : undefined;
    if (update && !diffModule) this.#loadDiff();
    const purpose = `${diffModule ? "update" : "create"} ${this.#session.library.clearings.value}`;
    if (purpose === this.#madeFor) return;
    this.#madeFor = purpose;

    const focused = this.element.contains(document.activeElement);
    (this.#diff ?? this.#main?.view)?.destroy();
    this.#diff = diffModule?.createDiff(this.element, this.#beforeOptions(), this.#mainOptions("After", "The manifest that you are about to apply."));
    this.#main = this.#diff?.after ?? createEditor(this.element, this.#mainOptions("Manifest", "Paste a manifest or an error message, or drop files here."));
    if (focused) this.focus();
  }

  #loadDiff(): void {
    void this.#session.attempt(async () => {
      this.#diffModule.value = await import("../editor/diff.ts").catch((cause: unknown) => {
        throw new Error("The Before editor could not be loaded. Check your connection and reload the page; your text is kept.", { cause });
      });
    });
  }

  #mainOptions(label: string, placeholder: string): EditorOptions {
    const session = this.#session;
    return {
      label,
      placeholder,
      text: session.work.peek().text,
      extensions: [messagePasting(session), this.#assistance("old")],
      onChange: (text, change) => session.edit({ text }, change),
    };
  }

  #assistance(other: Side) {
    return assistance(this.#session.engine, () => {
      const work = this.#session.work.peek();
      return { other: work[other], jobsetVersion: work.options.jobsetVersion, kueueVersion: work.options.kueueVersion };
    });
  }

  #beforeOptions(): EditorOptions {
    return {
      label: "Before",
      placeholder: "The file that you applied earlier, or what kubectl get -o yaml prints.",
      old: true,
      extensions: this.#assistance("text"),
      text: this.#session.work.peek().old ?? "",
      onChange: (old, change) => this.#session.edit({ old }, change),
    };
  }
}
