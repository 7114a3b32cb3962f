// Usage: pack-engine MODULE OUTPUT. Compresses the WebAssembly module, since static hosts may not.
import { readFileSync, writeFileSync } from "node:fs";
import { gzip } from "libdeflate";

const limitMB = 10;

const [input, output] = process.argv.slice(2);
if (!input || !output) throw new Error("usage: pack-engine MODULE OUTPUT");

// 4% smaller than zlib at its best. Level 12 takes twice as long for 0.3% more.
const packed = gzip(readFileSync(input), 10);
const size = `The engine is ${(packed.length / 1e6).toFixed(2)} MB as downloaded`;
if (packed.length > limitMB * 1e6) {
  // Not thrown: libdeflate's handler for uncaught errors would bury the message under 90 KB of its own source.
  console.error(`${size}, above the limit of ${limitMB} MB. Look for a heavy new import.`);
  process.exit(1);
}
writeFileSync(output, packed);
console.log(`${size}.`);
