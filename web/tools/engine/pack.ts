// Compresses the WebAssembly module, since static hosts may not.
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { withoutLateSchemas } from "./late-schemas.ts";
import { split } from "./split.ts";

const limitMB = 8;

function brotli(bytes: Buffer, quality: number): Promise<Buffer> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  return promisify(brotliCompress)(bytes, { params });
}

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;

/** The page takes the two parts. The gzip copy is for programs: it needs no library to unpack, and holds everything. */
export async function pack(module: Buffer, common: boolean[]): Promise<Record<"first" | "rest" | "gzipped", Buffer>> {
  const parts = split(withoutLateSchemas(module), common);
  // Quality 11 is 6% smaller than 10, and takes twice as long.
  const [first, rest, gzipped] = await Promise.all([brotli(parts.first, 11), brotli(parts.rest, 10), promisify(gzip)(module, { level: 9 })]);
  const size = first.length + rest.length;
  if (size > limitMB * 1e6) throw new Error(`The engine is ${megabytes(size)} as downloaded, above the limit of ${limitMB} MB. Look for a heavy new import.`);
  return { first, rest, gzipped };
}
