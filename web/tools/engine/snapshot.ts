// Runs the module's start, and makes a module that goes on from there. The other half is wasm/internal/snapshot.
import { createContext, runInContext } from "node:vm";
import { join, Op, Section, section, serialise, signed, sized, unsigned, vector, type Module } from "./binary.ts";

/** Go's class from wasm_exec.js, with its table of the JavaScript values that Go holds. */
type Runtime = Go & { _values: unknown[] };

const exportKind = { function: 0, global: 3 };
const pageSize = 65536;

/** Returns the module as it is once wasm/internal/snapshot has paused it. runtime is the text of wasm_exec.js. */
export async function snapshot(module: Module, runtime: string): Promise<Module> {
  const host = new Host(runtime);
  const types = section(module, Section.globals).vector((reader) => [reader.byte(), reader.byte(), reader.byte(), reader.number(), reader.byte()]);
  const exports = section(module, Section.exports).vector((reader) => ({ name: reader.text(), kind: reader.byte(), index: reader.number() }));
  const withExports = (list: typeof exports) => new Map(module).set(Section.exports, vector(list.map(({ name, kind, index }) => join(sized(Buffer.from(name)), kind, unsigned(index)))));

  const paused = await host.run(withExports([...exports, ...types.map((_, index) => ({ name: `global${index}`, kind: exportKind.global, index }))]));
  const memory = new Uint8Array((paused.exports.mem as WebAssembly.Memory).buffer);
  const globals = types.map(([type = 0, mutable = 0, constant = 0], index) =>
    join(type, mutable, constant, signed((paused.exports[`global${index}`] as WebAssembly.Global).value), Op.end),
  );

  const resume = exports.filter(({ name }) => name === "resume").map((entry) => ({ ...entry, name: "run" }));
  const result = withExports([...exports.filter(({ name }) => name !== "run"), ...resume])
    .set(Section.memory, vector([join(0, unsigned(memory.length / pageSize))]))
    .set(Section.globals, vector(globals))
    .set(Section.data, vector(segments(memory)));

  host.now += 60_000;
  const resumed = await host.run(result);
  // The first seven are wasm_exec.js's own.
  const lost = paused.values.findIndex((value, id) => id >= 7 && value !== resumed.values[id]);
  if (lost >= 0) throw new Error(`Go holds other JavaScript values at start, from number ${lost - 6} on. Update heldGlobals in wasm/internal/snapshot.`);
  if (!("jobsetcheck" in host.globals)) throw new Error("The module does not go on from its snapshot.");
  return result;
}

/** Stands in for a Worker. Its clock and its random numbers are fixed, so the same source gives the same module. */
class Host {
  now = 1;
  readonly globals = createContext({
    console,
    TextDecoder,
    TextEncoder,
    WebAssembly,
    Date: Object.assign(
      class {
        getTime = () => 0;
      },
      { now: () => this.now },
    ),
    performance: { now: () => 0 },
    crypto: { getRandomValues: (bytes: Uint8Array) => bytes.fill(1) },
    setTimeout: () => 0,
    clearTimeout: () => {},
    ...Object.fromEntries(["Transaction", "ObjectStore", "KeyRange", "Request", "Index"].map((name) => [`IDB${name}`, {}])),
  });

  constructor(runtime: string) {
    runInContext(runtime, this.globals);
  }

  /** Runs a module until it waits. */
  async run(module: Module): Promise<{ exports: WebAssembly.Exports; values: unknown[] }> {
    const go: Runtime = new this.globals.Go();
    // Collecting often leaves little garbage in the snapshot.
    go.env = { SNAPSHOT: "1", GOGC: "10" };
    // No value's number is given out twice, so the numbers do not depend on when the collector ran.
    const gojs = { ...go.importObject.gojs, "syscall/js.finalizeRef": () => {} };
    const { instance } = await WebAssembly.instantiate(serialise(module), { gojs });
    void go.run(instance);
    if (go.exited) throw new Error("The module ended as it started.");
    return { exports: instance.exports, values: go._values };
  }
}

/** Data segments for all of memory but its runs of zeros. */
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
