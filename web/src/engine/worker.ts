// Runs the WebAssembly module off the main thread. client.ts sends calls only after "ready".

import { engineBytes, engineUrl } from "virtual:engine";
import "virtual:go-runtime";
import { schemaUrls } from "virtual:schemas";
import { reasonOf } from "../words.ts";
import type { FromWorker, Methods, ToWorker } from "./protocol.ts";
import { unpackBrotli } from "./unpack.ts";

declare const jobsetcheck: Record<keyof Methods, (argument: string, bytes?: Uint8Array) => Promise<string>> & {
  onProgress?(fraction: number): void;
  fetchSchemas?(release: string): Promise<string>;
};

const send = (message: FromWorker) => postMessage(message);

/** The module, unpacked as it arrives so that the browser compiles it while it downloads. */
async function download(): Promise<Response> {
  // The decoder loads while the engine is asked for.
  const unpacker = unpackBrotli();
  const response = await fetch(engineUrl);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  let percent = 0;
  const progress = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      const now = Math.min(100, Math.floor((100 * received) / engineBytes));
      if (now > percent) send({ type: "progress", fraction: (percent = now) / 100 });
      controller.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(progress).pipeThrough(unpacker);
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** A check waits for these in its middle. It cannot go on without them, so a failure ends the Worker. */
async function fetchSchemas(release: string): Promise<string> {
  try {
    const response = await fetch(schemaUrls[release]!);
    const text = await response.text();
    // A host may answer for a missing file with a page.
    if (!response.ok || !text.startsWith("[{")) throw new Error(`the server answered ${response.status}`);
    return text;
  } catch (error) {
    send({ type: "stopped", reason: `the schemas of ${release} could not be fetched (${reasonOf(error)}). Check your connection, or reload the page` });
    return new Promise(() => {});
  }
}

async function run(): Promise<never> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);
  const exited = go.run(instance);
  if (typeof jobsetcheck === "object") {
    jobsetcheck.onProgress = (fraction) => send({ type: "read", fraction });
    jobsetcheck.fetchSchemas = fetchSchemas;
    send({ type: "ready" });
  }
  await exited;
  throw new Error("the program ended");
}

async function attach({ id, contents }: Methods["attach"][0]): Promise<string> {
  return jobsetcheck.attach(JSON.stringify(id), new Uint8Array(await contents.arrayBuffer()));
}

onmessage = async ({ data: { id, method, argument } }: MessageEvent<ToWorker>) => {
  // What Go cannot recover from, such as a stack overflow, is thrown here and not as a rejection.
  let answer: Promise<string>;
  try {
    answer = method === "attach" ? attach(argument as Methods["attach"][0]) : jobsetcheck[method](JSON.stringify(argument));
  } catch (error) {
    return send({ type: "stopped", reason: reasonOf(error) });
  }
  try {
    send({ type: "result", id, result: JSON.parse(await answer) });
  } catch (error) {
    send({ type: "error", id, reason: reasonOf(error) });
  }
};

run().catch((error: unknown) => send({ type: "stopped", reason: reasonOf(error) }));
