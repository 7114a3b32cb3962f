// Cuts a module into the two parts that src/engine/parts.ts joins.
import { joinParts, type Step } from "../../src/engine/parts.ts";
import { bodiesOf, mapBodies, parse, serialise, trap } from "./binary.ts";

/** common says of each function whether the first part has it. */
export function split(module: Buffer, common: boolean[]): { first: Buffer; rest: Buffer } {
  const first = serialise(mapBodies(parse(module), (body, index) => (common[index] ? body : trap)));
  const inFirst = pieces(first);
  const added: Buffer[] = [];
  let step: Step = [0, 0, 0];
  const steps = [step];
  for (const [i, piece] of pieces(module).entries()) {
    if (piece.equals(inFirst[i]!)) {
      if (step[2] > 0) steps.push((step = [0, 0, 0]));
      step[0] += piece.length;
    } else {
      step[1] += inFirst[i]!.length;
      step[2] += piece.length;
      added.push(piece);
    }
  }
  const rest = Buffer.concat([Buffer.from(`${JSON.stringify(steps)}\n`), ...added]);
  if (!module.equals(joinParts(first, rest))) throw new Error("The two parts do not make the module again.");
  return { first, rest };
}

/** A module, cut after each section and each function. */
function pieces(bytes: Buffer): Buffer[] {
  const module = parse(bytes);
  const ends = [...module.values(), ...bodiesOf(module)].map((part) => part.byteOffset + part.length - bytes.byteOffset).sort((a, b) => a - b);
  return ends.map((end, i) => bytes.subarray(ends[i - 1] ?? 0, end));
}
