// Completion and hover, answered by the engine.

import {
  acceptCompletion,
  autocompletion,
  pickedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap, type EditorView, type Tooltip } from "@codemirror/view";
import { descriptionsUrl } from "virtual:descriptions";
import type { Engine } from "../engine/client.ts";
import type { Methods } from "../engine/protocol.ts";
import type { CursorRequest, Described, Suggestion } from "../engine/types.ts";
import { toOffset, toPlace } from "./positions.ts";

const word = /^[\w./-]*$/;

export function assistance(engine: Engine, context: () => Omit<CursorRequest, "text" | "line" | "column">): Extension {
  /** Help is a courtesy: without a working engine there is none, and the verdict says why. */
  async function ask<M extends "complete" | "hover">(method: M, { doc }: EditorState, offset: number): Promise<Methods[M][1] | null> {
    if (engine.status.peek().state !== "ready") return null;
    return engine.call(method, { ...context(), text: doc.toString(), ...toPlace(doc, offset) }).catch(() => null);
  }

  async function complete(cursor: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = cursor;
    if (!explicit && !cursor.matchBefore(/(\w[\w./-]*|: )$/)) return null;
    const completions = await ask("complete", state, pos);
    if (!completions?.items.length) return null;
    const from = toOffset(state.doc, { line: state.doc.lineAt(pos).number, column: completions.from });
    const to = toOffset(state.doc, { line: state.doc.lineAt(pos).number, column: completions.to });
    return { from, options: completions.items.map((item, rank) => toCompletion(item, rank, Math.max(to - pos, 0))), validFor: word };
  }

  async function hover({ state }: EditorView, offset: number): Promise<Tooltip | null> {
    const help = await ask("hover", state, offset);
    if (!help) return null;
    const dom = descriptionElement(await describe(help), help.title, help.detail);
    const end = toOffset(state.doc, { line: help.line, column: help.endColumn });
    return { pos: toOffset(state.doc, help), end, create: () => ({ dom }) };
  }

  const hoverAtCursor = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1, { until: ({ docChanged, selection }) => docChanged || selection !== undefined });
    return true;
  };

  return [
    autocompletion({ override: [complete], icons: false, activateOnCompletion: ({ type }) => type === "field" || type === "key" }),
    hoverTooltip(hover, { hideOnChange: true, hoverTime: 400 }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F1", run: hoverAtCursor },
    ]),
  ];
}

/** The item also replaces the `overhang` characters of the word that lie after the cursor. */
function toCompletion(item: Suggestion, rank: number, overhang: number): Completion {
  return {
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
        changes: { from, to: Math.min(to + overhang, view.state.doc.lineAt(to).to), insert: item.insert },
        selection: { anchor: from + item.insert.length },
        scrollIntoView: true,
        userEvent: "input.complete",
        annotations: pickedCompletion.of(completion),
      }),
  };
}

let descriptions: Promise<Record<string, string>> | undefined;

async function describe({ description, topic }: Described): Promise<string | undefined> {
  if (description || !topic) return description;
  try {
    descriptions ??= fetch(descriptionsUrl).then((response) => response.json());
    return (await descriptions)[topic];
  } catch {
    // The name and type are still of use, and the next request tries again.
    return (descriptions = undefined);
  }
}

function descriptionElement(description?: string, title?: string, detail?: string): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className: "cm-description" });
  for (const [tag, textContent] of Object.entries({ code: title, small: detail, p: description })) {
    if (textContent) element.append(Object.assign(document.createElement(tag), { textContent }));
  }
  return element;
}
