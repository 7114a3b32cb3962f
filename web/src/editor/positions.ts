// The engine counts columns in code points, and CodeMirror in UTF-16 units.

import type { Text } from "@codemirror/state";
import type { Place, Range } from "../engine/types.ts";

const byteOrderMark = "\uFEFF";

/** The offset of a place. One past the end of its line or of the text is taken as that end. */
export function toOffset(doc: Text, place: Place): number {
  if (place.line > doc.lines) return doc.length;
  const line = doc.line(Math.max(place.line, 1));
  let index = line.number === 1 && line.text.startsWith(byteOrderMark) ? 1 : 0;
  for (let column = 1; column < (place.column ?? 1) && index < line.length; column++) {
    index += (line.text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  }
  return line.from + index;
}

export function toSpan(doc: Text, range: Range): { from: number; to: number } {
  const from = toOffset(doc, range);
  return { from, to: Math.max(from, toOffset(doc, { line: range.endLine, column: range.endColumn })) };
}

export function toPlace(doc: Text, offset: number): { line: number; column: number } {
  const line = doc.lineAt(offset);
  const start = line.number === 1 && line.text.startsWith(byteOrderMark) ? 1 : 0;
  return { line: line.number, column: Array.from(line.text.slice(start, offset - line.from)).length + 1 };
}
