// The fragment of a link to the checker. docs/formats.md describes it; validator/link.go writes it too.

import type { Options } from "./engine/types.ts";
import { maxTextBytes, type Work } from "./work.ts";

/** What a fragment asks for. It may explain a message beside either kind of input. */
export interface Link {
  work?: Work;
  example?: string;
  error?: string;
}

const damaged = "This link is damaged: it was probably cut short or changed on its way here. Ask for it again, or paste the manifest.";
const oversized = `This link holds more than ${maxTextBytes / 2 ** 20} MiB of text, which is more than can be checked.`;

/** Returns the fragment for some work, with its "#". */
export async function encodeLink({ text, old, options }: Work): Promise<string> {
  const gates = sortedPairs(options.featureGates).join(",");
  const parameters: [string, string | undefined][] = [
    ["m", await pack(text)],
    ["old", old === undefined ? undefined : await pack(old)],
    ["complete", options.complete ? "1" : undefined],
    ["ns", options.namespace],
    ["jobset", options.jobsetVersion],
    ["kueue", options.kueueVersion],
    ["gates", gates],
    ...sortedPairs(options.values).map((pair): [string, string] => ["set", pair]),
  ];
  const given = parameters.filter((parameter): parameter is [string, string] => Boolean(parameter[1]));
  return `#${new URLSearchParams(given)}`;
}

/** Reads a fragment. It throws an Error, worded for the user, if the link is damaged or too large. */
export async function decodeLink(fragment: string): Promise<Link> {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ""));
  const [m, old] = [parameters.get("m"), parameters.get("old")];
  const link: Link = { example: parameters.get("example") ?? undefined, error: parameters.get("error") ?? undefined };
  if (m === null && old !== null) throw new Error(damaged);
  if (m !== null) {
    link.work = { text: await unpack(m), old: old === null ? undefined : await unpack(old), options: readOptions(parameters) };
  }
  return link;
}

function sortedPairs(record: Record<string, string | boolean> = {}): string[] {
  return Object.keys(record)
    .sort()
    .map((name) => `${name}=${record[name]}`);
}

function readOptions(parameters: URLSearchParams): Options {
  const gates = parameters.get("gates")?.split(",").filter(Boolean) ?? [];
  const values = parameters.getAll("set");
  return {
    complete: parameters.get("complete") === "1" || undefined,
    namespace: parameters.get("ns") || undefined,
    jobsetVersion: parameters.get("jobset") || undefined,
    kueueVersion: parameters.get("kueue") || undefined,
    featureGates: gates.length > 0 ? Object.fromEntries(gates.map(readGate)) : undefined,
    values: values.length > 0 ? Object.fromEntries(values.map(readPair)) : undefined,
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

async function pack(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > maxTextBytes) throw new Error(`A link can hold at most ${maxTextBytes / 2 ** 20} MiB of text.`);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(encoded: string): Promise<string> {
  let size = 0;
  try {
    const reader = slices(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")))
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .getReader();
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let text = "";
    while (size <= maxTextBytes) {
      const { done, value } = await reader.read();
      if (done) return text + decoder.decode();
      size += value.length;
      text += decoder.decode(value, { stream: true });
    }
    await reader.cancel();
  } catch (cause) {
    throw new Error(damaged, { cause });
  }
  throw new Error(oversized);
}

/** DEFLATE can grow a thousandfold, and a browser unpacks a whole chunk at once, so chunks must be small. */
function slices(binary: string): ReadableStream<BufferSource> {
  const length = 2048;
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      if (start >= binary.length) return controller.close();
      controller.enqueue(Uint8Array.from(binary.slice(start, start + length), (character) => character.charCodeAt(0)));
      start += length;
    },
  });
}
