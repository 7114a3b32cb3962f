// Usage: ship-engine MODULE. Writes the module's files for the site.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generatedDir } from "../paths.ts";
import { parse } from "./binary.ts";
import { commonCode } from "./common-code.ts";
import { megabytes, pack } from "./pack.ts";

const [input] = process.argv.slice(2);
if (!input) throw new Error("usage: ship-engine MODULE");

const module = readFileSync(input);
const common = await commonCode(parse(module), readFileSync(join(generatedDir, "wasm_exec.js"), "utf8"));
const { first, rest, gzipped } = await pack(module, common);

writeFileSync(join(generatedDir, "engine.wasm.gzip"), gzipped);
writeFileSync(join(generatedDir, "engine-rest.brotli"), rest);
writeFileSync(join(generatedDir, "engine.wasm.brotli"), first);
console.log(`The engine is ${megabytes(first.length)} as downloaded before the first verdict, and ${megabytes(rest.length)} after it.`);
