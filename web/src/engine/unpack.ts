// Chromium's DecompressionStream has no Brotli, which packs the engine a quarter smaller than gzip.

import start, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";

const outputBytes = 1 << 20;

export function unpackBrotli(): TransformStream<Uint8Array, Uint8Array> {
  let decoder: DecompressStream;
  let state = BrotliStreamResultCode.NeedsMoreInput;
  return new TransformStream({
    async start() {
      await start();
      decoder = new DecompressStream();
    },
    transform(chunk, controller) {
      do {
        const result = decoder.decompress(chunk, outputBytes);
        controller.enqueue(result.buf);
        [state, chunk] = [result.code, chunk.subarray(result.input_offset)];
        result.free();
      } while (state === BrotliStreamResultCode.NeedsMoreOutput);
    },
    flush() {
      decoder.free();
      if (state !== BrotliStreamResultCode.ResultSuccess) throw new Error("the download was cut short");
    },
  });
}
