import { expect, test } from "vitest";
import { join, mapBodies, Op } from "./binary.ts";
import { directBranches } from "./branches.ts";
import { withoutInitialisers } from "./initialisers.ts";
import { functionsOf, i32, moduleOf } from "./test-module.js";

const [noResult, i32Add, i32LessThan, localTee, returns] = [0x40, 0x6a, 0x49, 0x22, 0x0f];

const jump = (part, depth) => [Op.i32Const, part, Op.localSet, 0, Op.br, depth];
const add = (amount) => [Op.localGet, 1, Op.i32Const, amount, i32Add, localTee, 1];
const addAndDrop = (amount) => [...add(amount), Op.localSet, 1];

/** Three parts in Go's layout, which add 1, 10 and 20 to a sum. The first jumps over the second; the argument says where to start. */
function laidOut(last) {
  return join(
    ...[1, 1, i32, Op.loop, noResult, Op.block, noResult, Op.block, noResult, Op.block, noResult],
    ...[Op.localGet, 0, Op.brTable, 3, 0, 1, 2, 2, Op.end],
    ...[...addAndDrop(1), ...jump(2, 2), Op.end],
    ...[...addAndDrop(10), Op.end],
    ...[...addAndDrop(20), ...last, Op.localGet, 1, returns, Op.end, Op.unreachable, Op.end],
  );
}

const backWhileSmall = [Op.localGet, 1, Op.i32Const, 50, i32LessThan, Op.if, noResult, ...jump(0, 1), Op.end];

test.each([
  ["only forwards", [], [21, 30, 20], Op.block],
  ["backwards too", backWhileSmall, [63, 51, 62], Op.loop],
])("a function that jumps %s gives the same sums from every start, and is shorter", (_, last, sums, outermost) => {
  const body = laidOut(last);
  for (const module of [moduleOf({ sum: body }), mapBodies(moduleOf({ sum: body }), directBranches)]) {
    expect([0, 1, 2].map((start) => functionsOf(module).sum(start))).toEqual(sums);
  }
  expect(directBranches(body)).toHaveLength(body.length - 4);
  expect(directBranches(body)[3]).toBe(outermost);
});

test("a function that reads its jump's target elsewhere is left alone", () => {
  const body = laidOut([Op.localGet, 0, Op.localSet, 1]);
  expect(directBranches(body)).toEqual(body);
});

test("an unknown instruction stops the build", () => {
  expect(() => directBranches(join(0, 0xfd, 0, Op.end))).toThrow("unknown WebAssembly instruction 0xfd");
});

test("initialisers are emptied, and methods named init are not", () => {
  const emptied = ["a.io_b_c.init", "a.io_b_c.init.0", "a.io_b_c.map.init.1"];
  const kept = ["a.io_b_c.parser.init", "a.io_b_c.init.func1", "a.io_b_c.initial"];
  const module = moduleOf(Object.fromEntries([...emptied, ...kept].map((name) => [name, join(0, Op.localGet, 0, Op.end)])));
  const functions = functionsOf(withoutInitialisers(module, ["a.io/b-c"]));
  for (const name of emptied) expect(functions[name], name).toThrow(WebAssembly.RuntimeError);
  for (const name of kept) expect(functions[name](7), name).toBe(7);
});
