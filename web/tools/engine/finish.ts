// Usage: finish-engine LINKED PACKAGES WASM_EXEC OUTPUT. Makes what Go's linker wrote faster, and quicker to start.
import { readFileSync, writeFileSync } from "node:fs";
import { changedShare, mapBodies, parse, Section, serialise, type Module } from "./binary.ts";
import { directBranches } from "./branches.ts";
import { withoutInitialisers } from "./initialisers.ts";
import { snapshot } from "./snapshot.ts";

const [input, packages, runtime, output] = process.argv.slice(2);
if (!input || !packages || !runtime || !output) throw new Error("usage: finish-engine LINKED PACKAGES WASM_EXEC OUTPUT");

/** A step that finds little to change no longer fits what Go writes. docs/module.md says what to do. */
function changing(step: string, leastShare: number, before: Module, after: Module): Module {
  const share = changedShare(before, after);
  if (share < leastShare) throw new Error(`${step} changed ${(100 * share).toFixed(1)}% of the functions, where at least ${100 * leastShare}% is usual.`);
  return after;
}

let module = parse(readFileSync(input));
module = changing("branches.ts", 0.4, module, mapBodies(module, directBranches));
module = await snapshot(module, readFileSync(runtime, "utf8"));
module = changing("initialisers.ts", 0.004, module, withoutInitialisers(module, readFileSync(packages, "utf8").split("\n")));
module.delete(Section.custom);
writeFileSync(output, serialise(module));
