import type { Verdict } from "../engine/types.ts";
import { allFiles, plainWork, readFiles, textOf, type Attachment, type InputFile, type PlainWork, type Work } from "../work.ts";

/** An entry without its work. wasm/internal/saved documents the fields. */
export interface Summary {
  id: string;
  kind: "draft" | "opened" | "named";
  name: string;
  updated: number;
  order?: number;
  verdict?: Verdict;
  imported?: boolean;
  wasDraft?: boolean;
  attached?: Attachment[];
}

export interface Entry extends Summary {
  work: Work;
}

export interface StoredWork extends Omit<PlainWork, "text">, Pick<Work, "attachments" | "skipped"> {
  text?: string;
  files?: InputFile[];
  oldFiles?: InputFile[];
}

/** An entry as docs/formats.md describes it. */
export interface StoredEntry extends Summary {
  version: number;
  work: StoredWork;
}

/** Not randomUUID, which a page served over plain HTTP lacks. */
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

/** Orders entries, and the states of one entry: the newer has the higher. */
export const rank = ({ order, updated }: Summary) => order ?? updated;

/** The newest state of each entry, newest first. Of two equal states, the one that is given first counts. */
export function newestFirst<T extends Summary>(states: T[]): T[] {
  const seen = new Set<string>();
  return states.toSorted((a, b) => rank(b) - rank(a)).filter(({ id }) => !seen.has(id) && seen.add(id));
}

export const isReadable = (stored?: { version?: number }) => stored?.version === 1 || stored?.version === 2;

/** Work is stored in the oldest version that can hold it. */
export function toStored({ work, ...summary }: Entry): StoredEntry {
  const { files, old, attachments, skipped, options } = work;
  if (allFiles(work).some(({ name }) => name) || attachments || skipped || options.ignore) {
    return { ...summary, version: 2, work: { files, oldFiles: old, attachments, skipped, options } };
  }
  return { ...summary, version: 1, work: { text: textOf(work, "text"), old: old && textOf(work, "old"), options } };
}

export function readWork(stored?: StoredWork): Work | undefined {
  if (!stored?.options) return undefined;
  const { text, old, attachments, skipped, options } = stored;
  const files = readFiles(stored.files);
  if (files) return { files, old: readFiles(stored.oldFiles), attachments, skipped, options };
  return typeof text === "string" ? plainWork({ text, old, options }) : undefined;
}

export function fromStored(stored?: StoredEntry): Entry | undefined {
  const work = isReadable(stored) ? readWork(stored?.work) : undefined;
  return stored && work && { ...stored, work };
}
