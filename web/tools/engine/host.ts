import { createContext, runInContext } from "node:vm";
import type { Methods } from "../../src/engine/protocol.ts";
import { serialise, type Module } from "./binary.ts";

/** A module that has run until it waits. */
export interface Waiting {
  exports: WebAssembly.Exports;
  /** The JavaScript values that Go has fetched, in order. */
  held: unknown[];
}

/** wasm_exec.js numbers this many values before Go fetches any. */
const predefinedValues = 7;

/** Stands in for a Worker during the build. Its clock and its random numbers are fixed, so the same source gives the same module. */
export class Host {
  /** The time in milliseconds, which Go does not let be 0. It stands still while a module runs. */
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
    // Go remembers each value's type, so these classes' stand-ins are functions too.
    ...Object.fromEntries(["Transaction", "ObjectStore", "KeyRange", "Request", "Index"].map((name) => [`IDB${name}`, () => {}])),
  });

  /** runtime is the text of wasm_exec.js. */
  constructor(runtime: string) {
    runInContext(runtime, this.globals);
  }

  async run(module: Module): Promise<Waiting> {
    const go: Go & { _values: unknown[] } = new this.globals.Go();
    // Collecting often leaves little of the initialisers' garbage to ship.
    go.env = { SNAPSHOT: "1", GOGC: "10" };
    // No value's number is given out twice, so the numbers do not depend on when the collector ran.
    const gojs = { ...go.importObject.gojs, "syscall/js.finalizeRef": () => {} };
    const { instance } = await WebAssembly.instantiate(serialise(module), { gojs });
    void go.run(instance);
    if (go.exited) throw new Error("The module ended as it started.");
    return { exports: instance.exports, held: go._values.slice(predefinedValues) };
  }

  /** Runs a module that is a snapshot, after which it takes calls. */
  async wake(module: Module): Promise<Waiting> {
    this.now += 60_000;
    const waiting = await this.run(module);
    if (!("jobsetcheck" in this.globals)) throw new Error("The module does not go on from its snapshot.");
    return waiting;
  }

  async call<M extends keyof Methods>(method: M, argument: Methods[M][0]): Promise<Methods[M][1]> {
    return JSON.parse(await this.globals.jobsetcheck[method](JSON.stringify(argument)));
  }
}
