import { Op, Reader } from "./binary.ts";

export interface Instruction {
  op: number;
  /** Its bytes in the function's body. */
  start: number;
  end: number;
  /** Its immediate operands. Those of constants are right only if they are whole and not negative. */
  operands: number[];
}

/** Decodes a function's body. It knows the instructions that Go's assembler has, and refuses any other. */
export function instructions(body: Uint8Array): Instruction[] {
  const reader = new Reader(body);
  reader.vector((locals) => [locals.number(), locals.byte()]);
  const all: Instruction[] = [];
  while (!reader.done) {
    const start = reader.position;
    const op = reader.byte();
    all.push({ op, start, operands: operands(op, reader), end: reader.position });
  }
  return all;
}

const none: number[] = [];

function operands(op: number, reader: Reader): number[] {
  const within = (first: number, last: number) => op >= first && op <= last;
  // Arithmetic; unreachable and nop; else, end and return; drop and select.
  if (within(0x45, 0xc4) || within(0x00, 0x01) || op === 0x05 || op === Op.end || op === 0x0f || within(0x1a, 0x1b)) return none;
  // Locals and globals; memory.size, memory.grow and whole constants; blocks; branches; call.
  if (within(0x20, 0x24) || within(0x3f, 0x42) || within(Op.block, Op.if) || within(Op.br, Op.brIf) || op === 0x10) return [reader.number()];
  // Loads and stores; call_indirect.
  if (within(0x28, 0x3e) || op === 0x11) return [reader.number(), reader.number()];
  if (op === Op.brTable) return [...reader.vector(() => reader.number()), reader.number()];
  // Floating-point constants.
  if (within(0x43, 0x44)) return Array.from({ length: op === 0x43 ? 4 : 8 }, () => reader.byte());
  if (op === 0xfc) {
    // Saturating conversions; memory.copy; memory.fill.
    const kind = reader.number();
    if (kind <= 7) return [kind];
    if (kind === 10) return [kind, reader.byte(), reader.byte()];
    if (kind === 11) return [kind, reader.byte()];
  }
  throw new Error(`unknown WebAssembly instruction 0x${op.toString(16)}`);
}
