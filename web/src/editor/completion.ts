import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  pickedCompletion,
  selectedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { Prec, type EditorState, type Extension, type Text } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import type { Completions, Suggestion } from "../engine/types.ts";
import { describe, descriptionElement } from "./descriptions.ts";
import { toOffset } from "./positions.ts";

/** An item of the list, and where the word that it would replace starts. */
interface Offer extends Completion {
  from: number;
}

const word = /^[\w./-]*$/;
const isKey = ({ type }: Completion) => type === "field" || type === "key";

/** A list that helps whoever takes from it, and changes nothing for whoever types on. */
export function completion(ask: (state: EditorState, offset: number) => Promise<Completions | null>): Extension {
  /** The text as it was when the user last asked for the list, or moved in it. */
  let choosingIn: Text | undefined;

  async function complete(cursor: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = cursor;
    if (!explicit && !cursor.matchBefore(/(\w[\w./-]*|: )$/)) return null;
    if (explicit) choosingIn = state.doc;
    const completions = await ask(state, pos);
    if (!completions?.items.length) return null;
    const line = state.doc.lineAt(pos).number;
    const from = toOffset(state.doc, { line, column: completions.from });
    const to = toOffset(state.doc, { line, column: completions.to });
    const options = completions.items.map((item, rank) => toOffer(item, rank, from, Math.max(to - pos, 0)));
    // Over a finished value, the list would only take the arrow keys away.
    const isFinished = (typed: string) => options.some((option) => !isKey(option) && option.label === typed);
    if (!explicit && isFinished(state.sliceDoc(from, pos))) return null;
    return { from, options, validFor: (typed) => word.test(typed) && !isFinished(typed) };
  }

  /** A key without its colon is unfinished, but any typed value may be the one that is meant. */
  function enterAccepts({ state }: EditorView, offer: Offer): boolean {
    const { head } = state.selection.main;
    const typed = state.sliceDoc(offer.from, head);
    if (choosingIn === state.doc) return typed !== offer.label || isKey(offer);
    const atLineEnd = /^\s*(#|$)/.test(state.sliceDoc(head, state.doc.lineAt(head).to));
    return atLineEnd && (isKey(offer) || typed === "");
  }

  // These two return false, so that the key goes on to the list or to the text.
  const beforeEnter = (view: EditorView) => {
    const offer = selectedCompletion(view.state) as Offer | null;
    if (offer && !enterAccepts(view, offer)) closeCompletion(view);
    return false;
  };
  const beforeMove = ({ state }: EditorView) => {
    if (selectedCompletion(state)) choosingIn = state.doc;
    return false;
  };

  return [
    Prec.highest(keymap.of([{ key: "Enter", run: beforeEnter }, ...["ArrowDown", "ArrowUp", "PageDown", "PageUp"].map((key) => ({ key, run: beforeMove }))])),
    autocompletion({ override: [complete], icons: false, activateOnCompletion: isKey }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
  ];
}

/** The item also replaces the `overhang` characters of the word that lie after the cursor. */
function toOffer(item: Suggestion, rank: number, from: number, overhang: number): Offer {
  return {
    from,
    label: item.label,
    type: item.kind,
    detail: item.detail,
    sortText: String(rank).padStart(5, "0"),
    info: async () => {
      const description = await describe(item);
      return description ? descriptionElement(description) : null;
    },
    apply: (view, completion, from, to) =>
      view.dispatch({
        changes: { from, to: Math.min(to + overhang, view.state.doc.lineAt(to).to), insert: item.insert + (item.after ?? "") },
        selection: { anchor: from + item.insert.length },
        scrollIntoView: true,
        userEvent: "input.complete",
        annotations: pickedCompletion.of(completion),
      }),
  };
}
