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
    if (engine.status.peek().state !== "ready") return null;
    return engine.call(method, { ...context(), text: doc.toString(), ...toPlace(doc, offset) }).catch(() => null);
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

  const closeHover = (view: EditorView) => {
    const open = hasHoverTooltips(view.state);
    if (open) view.dispatch({ effects: closeHoverTooltips });
    return open;
  };

  return [
    completion((state, offset) => ask("complete", state, offset)),
    hoverTooltip(hover, { hideOnChange: true, hoverTime: 400 }),
    keymap.of([
      { key: "F1", run: hoverAtCursor },
      { key: "Escape", run: closeHover },
    ]),
  ];
}
