// The page gets the module in two parts. The first is a module by itself, in which rarely called functions only throw.
// The rest is a line of steps as JSON, and then the bytes that those steps put in. tools/engine/split.ts writes both.

/** Keep so many bytes of the first part, drop the next so many, and put in so many of the rest. */
export type Step = [kept: number, dropped: number, added: number];

/** The whole module. */
export function joinParts(first: Uint8Array, rest: Uint8Array): Uint8Array<ArrayBuffer> {
  let [inFirst, inRest, length] = [0, rest.indexOf("\n".charCodeAt(0)) + 1, 0];
  const steps = JSON.parse(new TextDecoder().decode(rest.subarray(0, inRest))) as Step[];
  const whole = new Uint8Array(steps.reduce((sum, [kept, , added]) => sum + kept + added, 0));
  for (const [kept, dropped, added] of steps) {
    whole.set(first.subarray(inFirst, inFirst + kept), length);
    whole.set(rest.subarray(inRest, inRest + added), length + kept);
    inFirst += kept + dropped;
    inRest += added;
    length += kept + added;
  }
  return whole;
}
