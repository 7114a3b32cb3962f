import { join, Section, serialise, sized, vector } from "./binary.ts";

export const i32 = 0x7f;
const text = (value) => sized(Buffer.from(value));

/** A module of functions from i32 to i32, each exported by its name. */
export function moduleOf(bodies) {
  const names = Object.keys(bodies);
  return new Map([
    [1, vector([join(0x60, 1, i32, 1, i32)])],
    [3, vector(names.map(() => join(0)))],
    [Section.globals, vector([])],
    [Section.exports, vector(names.map((name, i) => join(text(name), 0, i)))],
    [Section.code, vector(Object.values(bodies).map(sized))],
    [Section.custom, join(text("name"), 1, sized(vector(names.map((name, i) => join(i, text(name))))))],
  ]);
}

export const functionsOf = (module) => new WebAssembly.Instance(new WebAssembly.Module(serialise(module))).exports;
