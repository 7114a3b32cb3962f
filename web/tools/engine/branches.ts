// Go lays a function out as a loop around a br_table on local 0, so that a goroutine can resume anywhere in it.
// Every jump then sets that local and goes round the loop. A jump forwards can leave for its target directly,
// which is shorter and faster, and no longer makes the browser take the function for a hot loop to optimise.
import { join, Op, unsigned } from "./binary.ts";
import { instructions, type Instruction } from "./instructions.ts";

const usesLocalZero = (op: number, instruction?: Instruction) => instruction?.op === op && instruction.operands[0] === 0;

/** Returns a function's body with its forward jumps made direct. One that is laid out otherwise stays as it is. */
export function directBranches(body: Uint8Array): Uint8Array {
  const code = instructions(body);
  const dispatch = findDispatch(code);
  if (!dispatch) return body;
  const { loop, table } = dispatch;

  const parts: Uint8Array[] = [];
  let copied = 0;
  let goesRound = false;
  const open: Instruction[] = [];
  let targets: (Instruction | undefined)[] = [];
  for (const [i, instruction] of code.entries()) {
    const { op, operands } = instruction;
    if (op === Op.block || op === Op.loop || op === Op.if) open.push(instruction);
    if (op === Op.end) open.pop();
    if (op !== Op.br && op !== Op.brIf && op !== Op.brTable) continue;

    const labels = operands.map((depth) => open.at(-1 - depth));
    if (instruction === table) targets = labels;
    if (!labels.includes(loop)) continue;

    const [constant, set] = [code[i - 2], code[i - 1]];
    const isJump = op === Op.br && constant?.op === Op.i32Const && usesLocalZero(Op.localSet, set);
    const target = isJump ? targets[constant.operands[0] ?? -1] : undefined;
    // A block that is still open ends further on.
    const level = target?.op === Op.block ? open.lastIndexOf(target) : -1;
    if (!constant || level < 0) {
      goesRound = true;
      continue;
    }
    parts.push(body.subarray(copied, constant.start), join(Op.br, unsigned(open.length - 1 - level)));
    copied = instruction.end;
  }
  const changed = Buffer.concat([...parts, body.subarray(copied)]);
  if (!goesRound) changed[loop.start] = Op.block;
  return changed;
}

/** Finds "loop, block..., local.get 0, br_table", if nothing else reads that local: only then may a jump leave it unset. */
function findDispatch(code: Instruction[]): { loop: Instruction; table: Instruction } | undefined {
  const start = code.findIndex(({ op }) => op === Op.loop);
  const read = code.findIndex(({ op }, i) => i > start && op !== Op.block);
  const [loop, table] = [code[start], code[read + 1]];
  const reads = code.filter((instruction) => usesLocalZero(Op.localGet, instruction));
  return loop && table?.op === Op.brTable && reads.length === 1 && reads[0] === code[read] ? { loop, table } : undefined;
}
