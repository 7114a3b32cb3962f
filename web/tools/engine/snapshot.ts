// Runs the module's start, and makes a module that goes on from there. The other half is wasm/internal/snapshot.
import { exportsOf, globalKind, join, Op, Section, section, signed, sized, unsigned, vector, withExports, type Module } from "./binary.ts";
import { Host } from "./host.ts";

const pageSize = 65536;

/** Returns the module as it is once wasm/internal/snapshot has paused it. runtime is the text of wasm_exec.js. */
export async function snapshot(module: Module, runtime: string): Promise<Module> {
  const exports = exportsOf(module);
  const globals = globalHeads(module);
  const globalExports = globals.map((_, index) => ({ name: `global${index}`, kind: globalKind, index }));

  const host = new Host(runtime);
  const paused = await host.run(withExports(module, [...exports, ...globalExports]));
  const memory = new Uint8Array((paused.exports.mem as WebAssembly.Memory).buffer);
  const valueOf = (index: number) => (paused.exports[`global${index}`] as WebAssembly.Global).value;

  // wasm_exec.js starts a module by calling "run", which now only has to wake it.
  const resume = exports.find(({ name }) => name === "resume");
  const result = withExports(module, exports.map((each) => (each.name === "run" ? { ...each, ...resume, name: "run" } : each)))
    .set(Section.memory, vector([join(0, unsigned(memory.length / pageSize))]))
    .set(Section.globals, vector(globals.map((head, index) => join(head, signed(valueOf(index)), Op.end))))
    .set(Section.data, vector(segments(memory)));

  const resumed = await host.wake(result);
  const lost = paused.held.findIndex((value, i) => value !== resumed.held[i]);
  if (lost >= 0) throw new Error(`heldGlobals in wasm/internal/snapshot is out of date from entry ${lost + 1} on.`);
  return result;
}

/** Each global up to its first value: its type, its mutability and its constant's instruction. Go's are all whole numbers. */
function globalHeads(module: Module): Uint8Array[] {
  return section(module, Section.globals).vector((reader) => {
    const head = join(reader.byte(), reader.byte(), reader.byte());
    reader.number();
    reader.byte();
    return head;
  });
}

/** Data segments for all of memory but its long runs of zeros. Browsers take at most 100,000 segments. */
function segments(memory: Uint8Array): Uint8Array[] {
  const longestGap = 256;
  const found: Uint8Array[] = [];
  for (let start = 0; start < memory.length; start++) {
    if (memory[start] === 0) continue;
    let last = start;
    for (let i = start; i < memory.length && i - last <= longestGap; i++) if (memory[i] !== 0) last = i;
    found.push(join(0, Op.i32Const, signed(start), Op.end, sized(memory.subarray(start, last + 1))));
    start = last;
  }
  return found;
}
