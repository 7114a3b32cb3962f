import { expect, test } from "vitest";
import { layOut } from "./bar-layout.ts";

const amount = (value) => ({ text: String(value), value });
const holding = (value, victim = false) => ({ amount: amount(value), victim });

/** A bar's two rows, in units of the resource. */
function rows(scale, { holders = [], borrowers = [], ...figures }) {
  const zeros = { nominal: 16, held: 0, borrowed: 0, lent: 0, unused: 0, borrowable: 0, demand: 8, missing: 0 };
  const amounts = Object.fromEntries(Object.entries({ ...zeros, ...figures }).map(([name, value]) => [name, amount(value)]));
  const { quota, demand } = layOut({ ...amounts, holders, borrowers });
  return [quota, demand].map((parts) => parts.map(({ kind, width }) => `${kind} ${Math.round(width * scale)}`).join(", "));
}

test("what is missing lies beyond the end of the quota", () => {
  expect(rows(20, { held: 12, holders: [holding(8), holding(4)], unused: 4, missing: 4 })).toEqual(["held 8, held 4, unused 4", "offset 12, demand 4, missing 4"]);
});

test("a workload that preempts lies below its victims", () => {
  const holders = [holding(4, true), holding(8)];
  expect(rows(16, { held: 12, holders, unused: 4, missing: 4 })).toEqual(["held 8, victim 4, unused 4", "offset 8, missing 4, demand 4"]);
  expect(rows(16, { lent: 16, borrowers: [holding(8, true)], missing: 8 })).toEqual(["lent 8, reclaimed 8", "offset 8, missing 8"]);
});

test("a large cohort leaves the queue's own quota visible", () => {
  expect(rows(32, { unused: 16, borrowable: 8000 })).toEqual(["unused 16, borrowable 16", "demand 8"]);
});
