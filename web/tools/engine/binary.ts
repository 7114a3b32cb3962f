// As much of WebAssembly's binary format as it takes to edit what Go's linker writes.
import { encodeSLEB128, encodeULEB128 } from "@thi.ng/leb128";

export { encodeSLEB128 as signed, encodeULEB128 as unsigned };

export const Section = { custom: 0, memory: 5, globals: 6, exports: 7, code: 10, data: 11 };

export const Op = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  localGet: 0x20,
  localSet: 0x21,
  globalSet: 0x24,
  i32Const: 0x41,
};

export class Reader {
  position = 0;

  constructor(readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.position >= this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.position++];
    if (byte === undefined) throw new Error("the module ends too soon");
    return byte;
  }

  /** An unsigned number. It also steps over a signed one. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  sized(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.position, (this.position += length));
  }

  text(): string {
    return Buffer.from(this.sized()).toString();
  }

  vector<T>(item: (reader: this) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

export const join = (...parts: (Uint8Array | number)[]) => Buffer.concat(parts.map((part) => (typeof part === "number" ? Uint8Array.of(part) : part)));
export const sized = (bytes: Uint8Array) => join(encodeULEB128(bytes.length), bytes);
export const vector = (items: Uint8Array[]) => Buffer.concat([encodeULEB128(items.length), ...items]);

/** A module's sections by their ids, in order. Of the custom sections, only the last is kept. */
export type Module = Map<number, Uint8Array>;

const preamble = Buffer.from("\0asm\x01\0\0\0");

export function parse(bytes: Uint8Array): Module {
  const reader = new Reader(bytes.subarray(preamble.length));
  const module: Module = new Map();
  while (!reader.done) module.set(reader.byte(), reader.sized());
  return module;
}

export const serialise = (module: Module) => join(preamble, ...[...module].map(([id, content]) => join(id, sized(content))));

export function section(module: Module, id: number): Reader {
  const content = module.get(id);
  if (!content) throw new Error(`the module has no section ${id}`);
  return new Reader(content);
}

interface Export {
  name: string;
  kind: number;
  index: number;
}

export const globalKind = 3;

export const exportsOf = (module: Module): Export[] =>
  section(module, Section.exports).vector((reader) => ({ name: reader.text(), kind: reader.byte(), index: reader.number() }));

export function withExports(module: Module, exports: Export[]): Module {
  const encoded = exports.map(({ name, kind, index }) => join(sized(Buffer.from(name)), kind, encodeULEB128(index)));
  return new Map(module).set(Section.exports, vector(encoded));
}

export const bodiesOf = (module: Module) => section(module, Section.code).vector((reader) => reader.sized());

const noLocals = 0;

/** The body of a function that throws. */
export const trap = join(noLocals, Op.unreachable, Op.end);

/** Returns the module with each function's body replaced. */
export function mapBodies(module: Module, change: (body: Uint8Array, index: number) => Uint8Array): Module {
  return new Map(module).set(Section.code, vector(bodiesOf(module).map((body, index) => sized(change(body, index)))));
}

/** The share of the functions whose bodies differ between two versions of a module. */
export function changedShare(before: Module, after: Module): number {
  const [old, bodies] = [bodiesOf(before), bodiesOf(after)];
  return bodies.filter((body, index) => Buffer.compare(body, old[index] ?? join()) !== 0).length / bodies.length;
}
