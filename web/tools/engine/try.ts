// Usage: try-engine MODULE. Runs a module that none of the steps here has touched, and requires each example's verdict of it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import type { Report } from "../../src/engine/types.ts";
import { exampleFiles } from "../example-files.ts";
import { generatedDir } from "../paths.ts";

declare const jobsetcheck: { validate(request: string): Promise<string> };

const [module] = process.argv.slice(2);
if (!module) throw new Error("usage: try-engine MODULE");

// Go's IndexedDB library looks these up as it starts.
for (const name of ["Transaction", "ObjectStore", "KeyRange", "Request", "Index"]) Object.assign(globalThis, { [`IDB${name}`]: () => {} });
runInThisContext(readFileSync(join(generatedDir, "wasm_exec.js"), "utf8"));
const go = new Go();
void go.run((await WebAssembly.instantiate(readFileSync(module), go.importObject)).instance);

const samples = exampleFiles("kinds").flatMap(({ id, text }) => [
  { id, text, verdict: "ok" },
  { id, text: text.replace("\nspec:", "\nspce: {}\nspec:"), verdict: "rejected" },
]);
for (const { id, text, verdict } of samples) {
  const report: Report = JSON.parse(await jobsetcheck.validate(JSON.stringify({ files: [{ name: id, text }] })));
  if (report.verdict !== verdict) throw new Error(`The plain module says ${report.verdict} of ${id}, not ${verdict}.`);
}
console.log(`The plain module gave ${samples.length} right verdicts.`);
process.exit();
