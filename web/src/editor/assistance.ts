// Completion and hover, answered by the engine.

import type { EditorState, Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hasHoverTooltips, hoverTooltip, keymap, type EditorView, type Tooltip } from "@codemirror/view";
import type { Engine } from "../engine/client.ts";
import type { Methods } from "../engine/protocol.ts";
import type { CursorRequest } from "../engine/types.ts";
import { completion } from "./completion.ts";
import { describe, descriptionElement } from "./descriptions.ts";
import { toOffset, toPlace } from "./positions.ts";

export function assistance(engine: Engine, context: () => Omit<CursorRequest, "text" | "line" | "column">): Extension {
  /** Help is a courtesy: without a working engine there is none, and the verdict says why. */
  async function ask<M extends "complete" | "hover">(method: M, { doc }: EditorState, offset: number): Promise<Methods[M][1] | null> {
    const { state } = engine.status.peek();
    if (state === "idle" || state === "failed") return null;
    return engine.call(method, { ...context(), text: doc.toString(), ...toPlace(doc, offset) }).catch(() => null);
  }

  async function hover({ state }: EditorView, offset: number): Promise<Tooltip | null> {
    const help = await ask("hover", state, offset);
    if (!help) return null;
    const dom = descriptionElement(await describe(help), help.title, help.detail);
    const end = toOffset(state.doc, { line: help.line, column: help.endColumn });
    return { pos: toOffset(state.doc, help), end, create: () => ({ dom }) };
  }

  /** What F1 found. CodeMirror drops a hover that is still awaited at any redraw, such as for new findings, so it is given this one ready. */
  let atCursor: Tooltip | undefined;
  const tooltip = hoverTooltip((view, offset) => atCursor ?? hover(view, offset), { hideOnChange: true, hoverTime: 400 });

  async function hoverAtCursor(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const found = await hover(view, selection.main.head);
    if (!found || view.state.doc !== doc || !view.state.selection.eq(selection)) return;
    atCursor = found;
    activateHover(view, selection.main.head, 1, { until: (change) => change.docChanged || change.selection !== undefined });
    atCursor = undefined;
  }

  const closeHover = (view: EditorView) => {
    const open = hasHoverTooltips(view.state);
    if (open) view.dispatch({ effects: closeHoverTooltips });
    return open;
  };

  return [
    completion((state, offset) => ask("complete", state, offset)),
    tooltip,
    keymap.of([
      { key: "F1", run: (view) => (void hoverAtCursor(view), true) },
      { key: "Escape", run: closeHover },
    ]),
  ];
}
