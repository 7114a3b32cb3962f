// Runs the WebAssembly module off the main thread. It takes calls at once, and says "ready" when the whole module runs.

import "virtual:go-runtime";
import { reasonOf } from "../words.ts";
import { Download, downloadSchemas } from "./download.ts";
import { startFirstPart } from "./first-part.ts";
import type { Call, FromWorker, Functions, Methods, ToWorker } from "./protocol.ts";

declare const jobsetcheck: Functions & {
  onProgress?(fraction: number): void;
  fetchSchemas?(release: string): Promise<string>;
};

const send = (message: FromWorker) => postMessage(message);

/** Has the page end this Worker. Whatever waits for the result goes no further. */
function stop(cause: unknown): Promise<never> {
  send({ type: "stopped", reason: reasonOf(cause) });
  return new Promise(() => {});
}

/** What Go cannot recover from, such as a stack overflow, is thrown here and not as a rejection. */
const call: Call = (method, argument, bytes) => {
  try {
    return jobsetcheck[method](argument, bytes);
  } catch (error) {
    return stop(error);
  }
};

/** A check waits for these in its middle, and cannot go on without them. */
const fetchSchemas = (release: string) =>
  downloadSchemas(release).catch((error: unknown) =>
    stop(`the schemas of ${release} could not be fetched (${reasonOf(error)}). Check your connection, or reload the page`),
  );

const download = new Download((fraction) => send({ type: "progress", fraction }));

async function startWhole(): Promise<Call> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await download.wholeModule(), go.importObject);
  const standIn = jobsetcheck;
  const exited = go.run(instance).then(() => stop("the program ended"), stop);
  if (jobsetcheck === standIn) return exited;
  jobsetcheck.onProgress = (fraction) => send({ type: "read", fraction });
  jobsetcheck.fetchSchemas = fetchSchemas;
  send({ type: "ready" });
  return call;
}

const started = startFirstPart(download.firstPart(), () => startWhole().catch(stop)).catch(stop);

async function attach({ id, contents }: Methods["attach"][0]): Promise<string> {
  return call("attach", JSON.stringify(id), new Uint8Array(await contents.arrayBuffer()));
}

onmessage = async ({ data: { id, method, argument } }: MessageEvent<ToWorker>) => {
  await started;
  try {
    const answer = method === "attach" ? attach(argument as Methods["attach"][0]) : call(method, JSON.stringify(argument));
    send({ type: "result", id, result: JSON.parse(await answer) });
  } catch (error) {
    send({ type: "error", id, reason: reasonOf(error) });
  }
};
