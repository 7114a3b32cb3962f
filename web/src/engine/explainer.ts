import { effect, signal, type ReadonlySignal } from "@preact/signals";
import { reasonOf } from "../words.ts";
import type { Checker } from "./checker.ts";
import { EngineStopped, type Engine } from "./client.ts";
import { earlyMatches } from "./early.ts";
import type { Match } from "./types.ts";

/** What a message means. It is located if its matches were held against the report of a manifest. */
export interface Meaning {
  message?: string;
  matches: Match[];
  located: boolean;
  /** Why the engine could not say. */
  problem?: string;
}

/** Explains a message that is not in the editor, anew for each answer to the text that is. */
export function explained(message: ReadonlySignal<string | undefined>, engine: Engine, checker: Checker, siteURL: string): ReadonlySignal<Meaning | undefined> {
  const meaning = signal<Meaning | undefined>(undefined);
  effect(() => {
    const text = message.value;
    if (text === undefined || engine.status.peek().state === "ready") return;
    void earlyMatches(text).then((matches) => {
      if (matches.length > 0 && message.peek() === text && !meaning.peek()) meaning.value = { message: text, matches, located: false };
    });
  });
  effect(() => {
    const [text, answer] = [message.value, checker.answer.value];
    if (meaning.peek()?.message !== text) meaning.value = undefined;
    if (text === undefined || engine.status.value.state !== "ready") return;

    let current = true;
    const report = answer?.kind === "report" ? answer.report : undefined;
    engine.call("explain", { message: text, siteURL, report }).then(
      (matches) => current && (meaning.value = { message: text, matches, located: report !== undefined }),
      // An engine that has stopped is asked again when it is back.
      (error: unknown) => current && !(error instanceof EngineStopped) && (meaning.value = { message: text, matches: [], located: false, problem: reasonOf(error) }),
    );
    return () => void (current = false);
  });
  return meaning;
}

/** The match that says what to add, unless the message's line has been found. */
export function lacking(meaning: Meaning | undefined): Match | undefined {
  if (!meaning?.located || meaning.matches.some(({ finding, elsewhere }) => finding && !elsewhere)) return undefined;
  return meaning.matches.find(({ needs }) => needs);
}
