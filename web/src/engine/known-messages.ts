import type { KnownMessages } from "../types/example.ts";
import type { Match } from "./types.ts";

const mostMatches = 5;

/** Drops what changes as a message is copied: case, spaces, line breaks, quotes and escapes. */
const condensed = (text: string) => text.toLowerCase().replace(/\\[nrt]|[\s"'`\\]/g, "");

function holds(text: string, pieces: string[]): boolean {
  let at = 0;
  return pieces.every((piece) => {
    const start = text.indexOf(piece, at);
    at = start + piece.length;
    return start >= 0;
  });
}

/** The rules of the patterns that a message holds whole, longest pattern first. The engine also reads parts of messages, and their values. */
export function matchKnown(message: string, { patterns, rules }: KnownMessages): Match[] {
  const text = condensed(message);
  const held = patterns.filter(({ pattern }) => holds(text, condensed(pattern).split("*")));
  const ids = new Set(held.sort((a, b) => b.pattern.length - a.pattern.length).flatMap((each) => each.rules));
  return [...ids].flatMap((id) => rules[id] ?? []).slice(0, mostMatches);
}
