// The fragment of a link to the checker. docs/formats.md describes it; validator/link.go writes it too.

import type { Options } from "./engine/types.ts";
import { damaged, pack, unpack } from "./packing.ts";
import { maxTextBytes, plainWork, readFiles, readSkipped, textOf, withAttachments, type PlainWork, type Work } from "./work.ts";

/** What a fragment asks for. It may explain a message beside either kind of input. */
export interface Link {
  work?: Work;
  example?: string;
  error?: string;
}

type Parameter = [name: string, value: string];

/** JSON's escapes make a text longer. */
const maxFilesBytes = 2 * maxTextBytes;

/** Returns the fragment for some work, with its "#". It carries every value that the work has, and only the names of its attachments. */
export async function encodeLink(input: Work | PlainWork): Promise<string> {
  const work = "files" in input ? input : plainWork(input);
  // The packed input comes last, so a link that is cut anywhere is damaged. The version says that it must follow.
  const attached = (work.attachments ?? []).map(({ name }): Parameter => ["attached", name]);
  const parameters = [...writeOptions(work.options), ...attached, ...(await writeTexts(work))];
  return `#${new URLSearchParams(parameters.length > 1 ? [["v", "2"], ...parameters] : parameters)}`;
}

/** Reads a fragment. It throws an Error, worded for the user, if the link is damaged or too large. */
export async function decodeLink(fragment: string): Promise<Link> {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ""));
  const work = await readWork(parameters);
  if (!work && (parameters.has("v") || parameters.has("old"))) throw new Error(damaged);
  const attachments = parameters.getAll("attached").map((name) => ({ id: "", name, size: 0 }));
  return { work: work && withAttachments(work, attachments), example: parameters.get("example") ?? undefined, error: parameters.get("error") ?? undefined };
}

async function writeTexts(work: Work): Promise<Parameter[]> {
  const { files, old, skipped } = work;
  if (files.length > 1 || (old && old.length > 1) || skipped) return [["files", await pack(JSON.stringify({ files, old, skipped }), maxFilesBytes)]];
  const text: Parameter = ["m", await pack(textOf(work, "text"), maxTextBytes)];
  return old ? [["old", await pack(textOf(work, "old"), maxTextBytes)], text] : [text];
}

async function readWork(parameters: URLSearchParams): Promise<Work | undefined> {
  const [files, m, old] = [parameters.get("files"), parameters.get("m"), parameters.get("old")];
  if (files !== null) return { ...readSides(await unpack(files, maxFilesBytes)), options: readOptions(parameters) };
  if (m === null) return undefined;
  return plainWork({ text: await unpack(m, maxTextBytes), old: old === null ? undefined : await unpack(old, maxTextBytes), options: readOptions(parameters) });
}

function readSides(json: string): Pick<Work, "files" | "old" | "skipped"> {
  try {
    const sides = JSON.parse(json) as { files: unknown; old?: unknown; skipped?: unknown };
    const [files, old] = [readFiles(sides.files), readFiles(sides.old)];
    if (files && (old || sides.old === undefined)) return { files, old, skipped: readSkipped(sides.skipped) };
  } catch (cause) {
    throw new Error(damaged, { cause });
  }
  throw new Error(damaged);
}

function writeOptions(options: Options): Parameter[] {
  const parameters: Parameter[] = [
    ["complete", options.complete ? "1" : ""],
    ["ns", options.namespace ?? ""],
    ["jobset", options.jobsetVersion ?? ""],
    ["kueue", options.kueueVersion ?? ""],
    ...sortedPairs(options.releases).map((pair): Parameter => ["release", pair]),
    ["gates", sortedPairs(options.featureGates).join(",")],
    ["ignore", options.ignore?.join(",") ?? ""],
    ...sortedPairs(options.values).map((pair): Parameter => ["set", pair]),
  ];
  return parameters.filter(([, value]) => value);
}

function sortedPairs(record: Record<string, string | boolean> = {}): string[] {
  return Object.keys(record)
    .sort()
    .map((name) => `${name}=${record[name]}`);
}

function readOptions(parameters: URLSearchParams): Options {
  const gates = parameters.get("gates")?.split(",").filter(Boolean) ?? [];
  const pairs = (name: string) => (parameters.has(name) ? Object.fromEntries(parameters.getAll(name).map(readPair)) : undefined);
  return {
    complete: parameters.get("complete") === "1" || undefined,
    namespace: parameters.get("ns") || undefined,
    jobsetVersion: parameters.get("jobset") || undefined,
    kueueVersion: parameters.get("kueue") || undefined,
    featureGates: gates.length > 0 ? Object.fromEntries(gates.map(readGate)) : undefined,
    ignore: parameters.get("ignore") ? parameters.get("ignore")?.split(",") : undefined,
    releases: pairs("release"),
    values: pairs("set"),
  };
}

function readPair(pair: string): [string, string] {
  const at = pair.indexOf("=");
  if (at < 1) throw new Error(damaged);
  return [pair.slice(0, at), pair.slice(at + 1)];
}

function readGate(pair: string): [string, boolean] {
  const [name, value] = readPair(pair);
  if (value !== "true" && value !== "false") throw new Error(damaged);
  return [name, value === "true"];
}
