import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type EditorStateConfig, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { Finding, Fix, Place } from "../engine/types.ts";
import { toOffset, toSpan } from "./positions.ts";
import { adoptEditorStyles, editorTheme } from "./theme.ts";

/** How the user changed the text: by a key, by a paste or a fix, or by replacing all of it. */
export type Change = "typed" | "inserted" | "replaced";

export interface EditorOptions {
  text: string;
  /** Its name for screen readers. */
  label: string;
  placeholder?: string;
  readOnly?: boolean;
  /** Set for the editor that holds an update's old objects. */
  old?: boolean;
  extensions?: Extension;
  onChange?(text: string, change: Change): void;
}

const fromOutside = Annotation.define<true>();

/** A YAML editor that shows findings. */
export class Editor {
  /** Whoever makes a view from config sets it: createEditor, or the diff, which makes two at once. */
  view!: EditorView;
  readonly #options: EditorOptions;
  #text: string;
  /** The text that the findings on show were made for. */
  #checked?: Text;

  constructor(options: EditorOptions) {
    adoptEditorStyles();
    this.#options = options;
    this.#text = options.text;
  }

  /** What a view of this editor is made from. */
  get config(): EditorStateConfig {
    const { label, readOnly = false, extensions = [] } = this.#options;
    return {
      doc: this.#text,
      extensions: [
        extensions,
        lintGutter(),
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
        history(),
        search({ top: true }),
        yaml(),
        editorTheme,
        placeholder(this.#options.placeholder ?? ""),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]),
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of((update) => this.#report(update)),
      ],
    };
  }

  /** Replaces the text, in a step that can be undone. It does not call onChange. */
  setText(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
    this.#scroller.scrollTo(0, 0);
  }

  /** Marks those of a report's findings that are in this editor. They must be for its present text. */
  showFindings(findings: Finding[]): void {
    const { doc } = this.view.state;
    this.#checked = doc;
    const own = findings.filter((finding) => finding.line > 0 && this.holds(finding));
    // In a task of its own, so that a key need not wait for both the marks and the list of findings.
    setTimeout(() => {
      const { state } = this.view;
      if (state.doc === doc) this.view.dispatch(setDiagnostics(state, own.map((finding) => this.#diagnostic(finding))));
    });
  }

  holds(place: Place): boolean {
    return Boolean(place.old) === Boolean(this.#options.old);
  }

  /** Moves the cursor and the focus to a place. */
  reveal(place: Place): void {
    const anchor = toOffset(this.view.state.doc, place);
    this.#bringIntoView();
    this.view.focus();
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  /** Scrolls a place into view, unless the user has scrolled. Neither the cursor nor the page around moves. */
  scrollTo(place: Place): void {
    const { scrollTop, clientHeight } = this.#scroller;
    const { bottom } = this.view.lineBlockAt(toOffset(this.view.state.doc, place));
    if (scrollTop === 0 && bottom > clientHeight * 0.9) this.#scroller.scrollTop = bottom - clientHeight / 2;
  }

  /** Unlike CodeMirror's own scrolling, this leaves room for what the page keeps above the editor. */
  #bringIntoView(): void {
    this.#scroller.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The two sides of a diff scroll as one. */
  get #scroller(): Element {
    return this.view.dom.closest(".cm-mergeView") ?? this.view.scrollDOM;
  }

  /** Applies a fix of a finding on show, as one step to undo. It does nothing if the text has changed since. */
  applyFix(fix: Fix): void {
    const { doc, readOnly } = this.view.state;
    if (readOnly || doc !== this.#checked) return;
    const changes = fix.edits.map((edit) => ({ ...toSpan(doc, edit), insert: edit.text }));
    this.#bringIntoView();
    // On a touch screen the keyboard would cover the new verdict.
    if (!matchMedia("(pointer: coarse)").matches) this.view.focus();
    this.view.dispatch({
      changes,
      selection: { anchor: changes[0]?.from ?? 0 },
      scrollIntoView: true,
      userEvent: "fix",
      annotations: isolateHistory.of("full"),
    });
  }

  #diagnostic(finding: Finding): Diagnostic {
    const { doc, readOnly } = this.view.state;
    const fixes = readOnly ? [] : (finding.fixes ?? []).filter((fix) => fix.edits.every((edit) => this.holds(edit)));
    return {
      ...toSpan(doc, finding),
      severity: finding.severity === "note" ? "info" : finding.severity,
      message: finding.message,
      source: finding.rule,
      actions: fixes.map((fix) => ({ name: fix.title, apply: () => this.applyFix(fix) })),
    };
  }

  #report(update: ViewUpdate): void {
    if (!update.docChanged || update.transactions.some((transaction) => transaction.annotation(fromOutside))) return;
    this.#text = update.state.doc.toString();
    this.#options.onChange?.(this.#text, changeOf(update));
  }
}

export function createEditor(parent: Element, options: EditorOptions): Editor {
  const editor = new Editor(options);
  editor.view = new EditorView({ ...editor.config, parent });
  return editor;
}

function changeOf({ changes, startState, transactions }: ViewUpdate): Change {
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  if (removed > 1 && removed === startState.doc.length) return "replaced";
  const byKey = transactions.every((transaction) => transaction.isUserEvent("input.type") || transaction.isUserEvent("delete"));
  return byKey ? "typed" : "inserted";
}
