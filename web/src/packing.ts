// How a link holds a text: unpadded base64url of raw DEFLATE of UTF-8. The limits count unpacked bytes.

import { maxTextBytes } from "./work.ts";

export const damaged = "This link is damaged: it was probably cut short or changed on its way here. Ask for it again, or paste the manifest.";
const oversized = `This link holds more than ${maxTextBytes / 2 ** 20} MiB of text, which is more than can be checked.`;

export async function pack(text: string, limit: number): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > limit) throw new Error(`A link can hold at most ${maxTextBytes / 2 ** 20} MiB of text.`);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(encoded: string, limit: number): Promise<string> {
  let size = 0;
  try {
    const reader = slices(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")))
      .pipeThrough(new DecompressionStream("deflate-raw"))
      .getReader();
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let text = "";
    while (size <= limit) {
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
