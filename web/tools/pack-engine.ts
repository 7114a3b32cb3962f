// Usage: pack-engine MODULE OUTPUT. Compresses the WebAssembly module, since static hosts may not.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";

const [input, output] = process.argv.slice(2);
if (!input || !output) throw new Error("usage: pack-engine MODULE OUTPUT");

const packed = gzipSync(readFileSync(input));
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, packed);
