// Fetches what the engine is made of. parts.ts says what the two parts are.

import { engineBytes, firstPartUrl, restUrl } from "virtual:engine";
import { schemaUrls } from "virtual:schemas";
import { joinParts } from "./parts.ts";
import { unpackBrotli } from "./unpack.ts";

const bytesOf = async (stream: ReadableStream<Uint8Array>) => new Uint8Array(await new Response(stream).arrayBuffer());

export class Download {
  readonly #onProgress: (fraction: number) => void;
  #received = 0;
  #percent = 0;
  #firstPart?: ReadableStream<Uint8Array>;

  constructor(onProgress: (fraction: number) => void) {
    this.#onProgress = onProgress;
  }

  /** Unpacked as it arrives, so that the browser compiles it while it downloads. */
  async firstPart(): Promise<Response> {
    const [now, later] = (await this.#unpacked(firstPartUrl)).tee();
    this.#firstPart = later;
    return new Response(now, { headers: { "Content-Type": "application/wasm" } });
  }

  /** Fetches the rest, once the first part is there. */
  async wholeModule(): Promise<Uint8Array<ArrayBuffer>> {
    const [first, rest] = await Promise.all([bytesOf(this.#firstPart!), this.#unpacked(restUrl).then(bytesOf)]);
    return joinParts(first, rest);
  }

  async #unpacked(url: string): Promise<ReadableStream<Uint8Array>> {
    // The decoder loads while the part is asked for.
    const unpacker = unpackBrotli();
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const progress = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, controller) => {
        this.#received += chunk.length;
        const percent = Math.min(100, Math.floor((100 * this.#received) / engineBytes));
        if (percent > this.#percent) this.#onProgress((this.#percent = percent) / 100);
        controller.enqueue(chunk);
      },
    });
    return response.body.pipeThrough(progress).pipeThrough(unpacker);
  }
}

/** The schemas of a release that the page's copy of the module lacks. */
export async function downloadSchemas(release: string): Promise<string> {
  const response = await fetch(schemaUrls[release]!);
  const text = await response.text();
  // A host may answer for a missing file with a page.
  if (!response.ok || !text.startsWith("[{")) throw new Error(`the server answered ${response.status}`);
  return text;
}
