import { examplesUrl } from "virtual:examples";
import { earlyReports, fetchBuilt } from "./engine/early.ts";
import type { Example } from "./types/example.ts";
import { plainWork, type Work } from "./work.ts";

let loaded: Example[] | undefined;

/** All examples, fetched on first use. */
export async function loadExamples(): Promise<Example[]> {
  try {
    return (loaded ??= await fetchBuilt<Example[]>(examplesUrl));
  } catch (cause) {
    throw new Error("The examples could not be loaded. Check your connection and try again.", { cause });
  }
}

/** One example. It throws an Error, worded for the user, if there is none. */
export async function loadExample(id: string): Promise<Work> {
  const example = (await loadExamples()).find((candidate) => candidate.id === id);
  if (!example) throw new Error(`There is no example named "${id.slice(0, 80)}".`);
  const work = plainWork(example);
  if (example.report) earlyReports.set(work, example.report);
  return work;
}
