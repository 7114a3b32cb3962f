// First answers for links, from what the engine said during the build. Its own answer takes their place once it has loaded.

import { messagesUrl } from "virtual:examples";
import { anySite, type KnownMessages } from "../types/example.ts";
import type { Work } from "../work.ts";
import { matchKnown } from "./known-messages.ts";
import type { Match, Report } from "./types.ts";

/** The report of each example that has been opened. Work is never changed in place, so an edit has none. */
export const earlyReports = new WeakMap<Work, Report>();

/** Fetches a file that tools/answer-early.ts wrote. */
export async function fetchBuilt<T>(url: string): Promise<T> {
  const text = await new Response((await fetch(url)).body?.pipeThrough(new DecompressionStream("gzip"))).text();
  return JSON.parse(text.replaceAll(anySite, () => new URL("..", url).href)) as T;
}

/** The rules that list this very message. There are none if the list cannot be fetched: the engine will answer. */
export function earlyMatches(message: string): Promise<Match[]> {
  return fetchBuilt<KnownMessages>(messagesUrl).then(
    (known) => matchKnown(message, known),
    () => [],
  );
}
