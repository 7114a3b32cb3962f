// Finds out which of a module's functions a run calls.
import { bodiesOf, exportsOf, globalKind, join, mapBodies, Op, Reader, Section, section, unsigned, withExports, type Module } from "./binary.ts";

const [i32, mutable] = [0x7f, 1];
const flag = join(i32, mutable, Op.i32Const, 0, Op.end);

/** Gives each function an exported global, which it sets as it starts. */
export function withCallFlags(module: Module): Module {
  const globals = section(module, Section.globals);
  const first = globals.number();
  const flags = bodiesOf(module).map((_, index) => ({ name: `called${index}`, kind: globalKind, index: first + index }));

  const flagged = mapBodies(module, (body, index) => {
    const code = new Reader(body);
    code.vector((locals) => [locals.number(), locals.byte()]);
    return join(body.subarray(0, code.position), Op.i32Const, 1, Op.globalSet, unsigned(first + index), body.subarray(code.position));
  });
  flagged.set(Section.globals, join(unsigned(first + flags.length), globals.bytes.subarray(globals.position), Buffer.concat(flags.map(() => flag))));
  return withExports(flagged, [...exportsOf(module), ...flags]);
}

/** Whether an instance of a module with call flags has called a function. */
export const hasCalled = (exports: WebAssembly.Exports, index: number) => (exports[`called${index}`] as WebAssembly.Global).value === 1;
