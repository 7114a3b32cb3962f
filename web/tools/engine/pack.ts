// Usage: pack-engine MODULE BROTLI GZIP. Compresses the WebAssembly module, since static hosts may not.
// The page takes the smaller file. The other is for programs: it needs no library to unpack, and holds every schema.
import { readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { withoutLateSchemas } from "./late-schemas.ts";

const limitMB = 8;

const [input, brotliFile, gzipFile] = process.argv.slice(2);
if (!input || !brotliFile || !gzipFile) throw new Error("usage: pack-engine MODULE BROTLI GZIP");

const module = readFileSync(input);
// Quality 9 is 11% larger, and 11 takes minutes.
const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
const [packed, gzipped] = await Promise.all([promisify(brotliCompress)(withoutLateSchemas(module), { params }), promisify(gzip)(module, { level: 9 })]);

const size = `The engine is ${(packed.length / 1e6).toFixed(2)} MB as downloaded`;
if (packed.length > limitMB * 1e6) throw new Error(`${size}, above the limit of ${limitMB} MB. Look for a heavy new import.`);
writeFileSync(gzipFile, gzipped);
writeFileSync(brotliFile, packed);
console.log(`${size}.`);
