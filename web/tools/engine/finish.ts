// Usage: finish-engine LINKED PACKAGES WASM_EXEC OUTPUT. Makes what Go's linker wrote faster, and quicker to start.
import { readFileSync, writeFileSync } from "node:fs";
import { mapBodies, parse, Section, serialise } from "./binary.ts";
import { directBranches } from "./branches.ts";
import { withoutInitialisers } from "./initialisers.ts";
import { snapshot } from "./snapshot.ts";

const [input, packages, runtime, output] = process.argv.slice(2);
if (!input || !packages || !runtime || !output) throw new Error("usage: finish-engine LINKED PACKAGES WASM_EXEC OUTPUT");

let module = mapBodies(parse(readFileSync(input)), directBranches);
module = await snapshot(module, readFileSync(runtime, "utf8"));
module = withoutInitialisers(module, readFileSync(packages, "utf8").split("\n"));
module.delete(Section.custom);
writeFileSync(output, serialise(module));
