// An update's two editors, side by side and aligned. It is loaded on first use.

import { MergeView } from "@codemirror/merge";
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { Range, Report } from "../engine/types.ts";
import { Editor, type EditorOptions } from "./editor.ts";

export interface Diff {
  before: Editor;
  after: Editor;
  /** Marks the changed lines that the report refuses. */
  showRefused(report: Report | undefined): void;
  destroy(): void;
}

const setRefused = StateEffect.define<Range[]>();
const refusedLine = Decoration.line({ class: "cm-refused" });

function linesOf(doc: Text, ranges: Range[]): DecorationSet {
  const numbers = new Set<number>();
  for (const { line, endLine } of ranges) {
    for (let n = Math.max(line, 1); n <= Math.min(endLine, doc.lines); n++) numbers.add(n);
  }
  return Decoration.set([...numbers].map((n) => refusedLine.range(doc.line(n).from)), true);
}

const refusedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, { effects, changes, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setRefused));
    return effect ? linesOf(newDoc, effect.value) : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The places of the errors that make a cluster refuse an update. */
function refusedRanges({ findings, objects }: Report): Range[] {
  return findings
    .filter(({ severity, stage, object }) => severity === "error" && stage === "apply" && objects[object]?.update)
    .flatMap((finding) => [finding, ...(finding.related ?? []).filter((related) => related.old)]);
}

export function createDiff(parent: Element, beforeOptions: EditorOptions, afterOptions: EditorOptions): Diff {
  const side = (options: EditorOptions) =>
    new Editor({ ...options, extensions: [options.extensions ?? [], refusedLines, EditorView.lineWrapping] });
  const [before, after] = [side(beforeOptions), side(afterOptions)];
  // The timeout keeps a keystroke quick in long, unlike texts, at the price of a coarser diff.
  const merge = new MergeView({ parent, a: before.config, b: after.config, gutter: false, diffConfig: { scanLimit: 5000, timeout: 15 } });
  before.view = merge.a;
  after.view = merge.b;
  return {
    before,
    after,
    showRefused(report) {
      const ranges = report ? refusedRanges(report) : [];
      for (const editor of [before, after]) {
        editor.view.dispatch({ effects: setRefused.of(ranges.filter((range) => editor.holds(range))) });
      }
    },
    destroy: () => merge.destroy(),
  };
}
