// Chromium's DecompressionStream has no Brotli, which packs the engine a quarter smaller than gzip.

import start, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";

// A browser optimises the decoder only between calls, and each call copies its input, so the calls are short.
const inputBytes = 1 << 15;
const outputBytes = 1 << 18;

export function unpackBrotli(): TransformStream<Uint8Array, Uint8Array> {
  let decoder: DecompressStream;
  let state = BrotliStreamResultCode.NeedsMoreInput;
  return new TransformStream({
    async start() {
      await start();
      decoder = new DecompressStream();
    },
    transform(chunk, controller) {
      while (state === BrotliStreamResultCode.NeedsMoreOutput || (state === BrotliStreamResultCode.NeedsMoreInput && chunk.length > 0)) {
        const result = decoder.decompress(chunk.subarray(0, inputBytes), outputBytes);
        controller.enqueue(result.buf);
        [state, chunk] = [result.code, chunk.subarray(result.input_offset)];
        result.free();
      }
    },
    flush() {
      decoder.free();
      if (state !== BrotliStreamResultCode.ResultSuccess) throw new Error("the download was cut short");
    },
  });
}
