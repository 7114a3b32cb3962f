import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { toOffset, toPlace, toSpan } from "./positions.ts";

const doc = Text.of(["\uFEFFa: 1", "😀漢: x", ""]);

test.each([
  [{ line: 1, column: 1 }, 1],
  [{ line: 1, column: 5 }, 5],
  [{ line: 2, column: 2 }, 8],
  [{ line: 2, column: 5 }, 11],
  [{ line: 3, column: 1 }, 13],
])("%o is offset %i", (place, offset) => {
  expect(toOffset(doc, place)).toBe(offset);
  expect(toPlace(doc, offset)).toEqual(place);
});

test("a range outside the text is brought inside", () => {
  expect(toSpan(doc, { line: 2, column: 99, endLine: 9, endColumn: 1 })).toEqual({ from: 12, to: 13 });
  expect(toSpan(doc, { line: 2, column: 2, endLine: 0, endColumn: 0 })).toEqual({ from: 8, to: 8 });
});
