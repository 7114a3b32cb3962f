import { effect, signal, untracked } from "@preact/signals";
import { assistance } from "../editor/assistance.ts";
import type { Diff } from "../editor/diff.ts";
import { createEditor, type Editor, type EditorOptions } from "../editor/editor.ts";
import { visibleFindings } from "../editor/visible.ts";
import type { Excerpt, Fix, Place, Report } from "../engine/types.ts";
import { errorsFirst } from "../results/order.ts";
import { allFiles, filesOf, pasted, sideOf, withFiles, withText, type Side, type Work } from "../work.ts";
import { messagePasting } from "./paste.ts";
import type { Session } from "./session.ts";
import { Tabs } from "./tabs.ts";
import { UndoMemory, type Start } from "./undo-memory.ts";

const sides = ["text", "old"] as const;

const placeholders = {
  Manifest: "Paste a manifest or an error message, or drop files or a folder here.",
  After: "The manifest that you are about to apply.",
  Before: "The file that you applied earlier, or what kubectl get -o yaml prints.",
};

/** The page's editor, or the two of an update, kept in step with the session. */
export class Editors {
  readonly element = document.createElement("div");
  readonly tabs: Tabs;
  /** The lines around a place in an attachment, which has no editor. */
  readonly excerpt = signal<(Excerpt & Place) | undefined>(undefined);
  readonly #session: Session;
  readonly #diffModule = signal<typeof import("../editor/diff.ts") | undefined>(undefined);
  readonly #memory = new UndoMemory();
  #editors: Partial<Record<Side, Editor>> = {};
  /** The name of the file in each editor. */
  #names: Record<Side, string> = { text: "", old: "" };
  #diff?: Diff;
  #clearings = 0;
  /** The side that is due the focus as soon as it has an editor. */
  #wantsFocus?: Side;
  /** The last work that was turned to its first finding. */
  #introduced?: Work;

  constructor(session: Session) {
    this.#session = session;
    this.tabs = new Tabs(session);
    this.element.className = "editors";
    this.tabs.side.subscribe((side) => (this.element.dataset.side = side));
    effect(() => this.#follow());
  }

  focus(side: Side = "text"): void {
    this.#editors[side]?.view.focus();
    this.#wantsFocus = this.#editors[side] ? undefined : side;
  }

  reveal = (place: Place): void => {
    const session = this.#session;
    const attachment = session.work.peek().attachments?.find(({ name }) => name === place.file && !place.old);
    if (!attachment) return this.#turnTo(place)?.reveal(place);
    void session.attempt(async () => {
      this.excerpt.value = { ...(await session.engine.call("excerpt", { id: attachment.id, line: place.line })), file: place.file, line: place.line };
    });
  };

  applyFix = (fix: Fix): void => {
    if (fix.edits[0]) this.#turnTo(fix.edits[0])?.applyFix(fix);
  };

  #turnTo(place: Place): Editor | undefined {
    this.tabs.show(sideOf(place), place.file || undefined);
    return this.#editors[sideOf(place)];
  }

  #follow(): void {
    const work = this.#session.work.value;
    const answer = this.#session.checker.answer.value;
    this.#make(work);
    for (const side of sides) this.#editors[side]?.setText(this.tabs.shown(side)?.text ?? "");
    // Until the next answer, CodeMirror moves the last one's marks along with the text.
    if (answer && answer.work !== work) return;
    const report = answer?.kind === "report" ? answer.report : undefined;
    const visible = report && { ...report, findings: visibleFindings(report.findings, (place) => this.tabs.shows(place)) };
    for (const side of sides) this.#editors[side]?.showFindings(visible?.findings ?? []);
    this.#diff?.showRefused(visible);
    if (report && work === this.#session.visited && work !== this.#introduced) this.#introduce(work, report);
  }

  /** Work that was opened starts at its first finding. */
  #introduce(work: Work, report: Report): void {
    const first = errorsFirst(report.findings).find(({ old, file }) => !old && !work.attachments?.some(({ name }) => name === file));
    this.#introduced = work;
    if (first) queueMicrotask(() => (first.file ? this.#turnTo(first) : this.#editors.text)?.scrollTo(first));
  }

  /** Makes the editors anew if they are for another mode or another file, and after a clearing, so that undo cannot bring the text back. */
  #make(work: Work): void {
    const diffModule = work.old && this.#diffModule.value;
    if (work.old && !diffModule) this.#loadDiff();
    const clearings = this.#session.library.clearings.value;
    const names = { text: this.tabs.shown("text")?.name ?? "", old: this.tabs.shown("old")?.name ?? "" };
    // A file that takes the place of a side's only one is a step to undo, in the same editor.
    const stays = (side: Side) => names[side] === this.#names[side] || (filesOf(work, side).length === 1 && !this.#memory.has(side, names[side]));
    const fits = this.#editors.text && Boolean(diffModule) === Boolean(this.#diff) && clearings === this.#clearings && sides.every(stays);
    if (!fits) {
      for (const side of sides) this.#leave(side, stays(side) && filesOf(work, side).length > 0 ? names[side] : this.#names[side]);
      if (clearings !== this.#clearings) this.#memory.clear();
      untracked(() => this.#create(work, diffModule));
    }
    // On every change of work, as another may have a file of the same name.
    for (const side of work.old ? sides : (["text"] as const)) this.#memory.retain(side, filesOf(work, side));
    this.#names = { text: names.text, old: work.old ? names.old : "" };
    this.#clearings = clearings;
  }

  #leave(side: Side, name: string): void {
    const view = this.#editors[side]?.view;
    if (view) this.#memory.remember(side, name, view.state);
    if (view?.hasFocus) this.#wantsFocus ??= side;
  }

  #create(work: Work, diffModule?: typeof import("../editor/diff.ts")): void {
    const start = (side: Side) => this.#memory.recall(side, this.tabs.shown(side) ?? { name: "", text: "" });
    const starts = { text: start("text"), old: start("old") };
    (this.#diff ?? this.#editors.text?.view)?.destroy();
    this.#diff = diffModule?.createDiff(this.element, this.#options("old", "Before", starts.old), this.#options("text", "After", starts.text));
    this.#editors = { text: this.#diff?.after ?? createEditor(this.element, this.#options("text", "Manifest", starts.text)), old: this.#diff?.before };
    for (const side of sides) {
      const { selection } = starts[side];
      if (selection) this.#editors[side]?.view.dispatch({ selection, scrollIntoView: true });
    }
    if (this.#wantsFocus) this.focus(work.old ? this.#wantsFocus : "text");
  }

  #loadDiff(): void {
    void this.#session.attempt(async () => {
      this.#diffModule.value = await import("../editor/diff.ts").catch((cause: unknown) => {
        throw new Error("The Before editor could not be loaded. Check your connection and reload the page; your text is kept.", { cause });
      });
    });
  }

  #options(side: Side, label: keyof typeof placeholders, { text, extension }: Start): EditorOptions {
    const session = this.#session;
    const isTab = filesOf(session.work.peek(), side).length > 1;
    return {
      label,
      placeholder: isTab ? "Paste more objects here. All tabs are checked together." : placeholders[label],
      old: side === "old",
      text,
      extensions: [extension, side === "text" ? messagePasting(session) : [], this.#assistance(side)],
      onChange: (changed, change) => {
        const work = session.work.peek();
        // A text that replaces the only file is not that file.
        const isOther = change === "replaced" && filesOf(work, side).length === 1;
        session.edit(isOther ? withFiles({ ...work, skipped: undefined }, side, pasted(changed)) : withText(work, side, changed, this.#names[side]), change);
      },
    };
  }

  /** Names are offered from the other files too. */
  #assistance(side: Side) {
    return assistance(this.#session.engine, () => {
      const work = this.#session.work.peek();
      const others = allFiles(work).filter((file) => file !== this.tabs.shown(side));
      const { jobsetVersion, kueueVersion, releases } = work.options;
      return { other: others.map(({ text }) => text).join("\n---\n"), jobsetVersion, kueueVersion, releases };
    });
  }
}
