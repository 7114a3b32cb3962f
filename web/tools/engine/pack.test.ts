import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { joinParts } from "../../src/engine/parts.ts";
import { join, Op, parse, Section, serialise, sized } from "./binary.ts";
import { hasCalled, withCallFlags } from "./call-flags.ts";
import { lateSchemas, withoutLateSchemas } from "./late-schemas.ts";
import { pack } from "./pack.ts";
import { split } from "./split.ts";
import { functionsOf, i32, moduleOf } from "./test-module.js";

vi.setConfig({ testTimeout: 120_000 });

const tables = lateSchemas.map(({ path }) => readFileSync(path));
const names = ["a", "b", "c", "d"];
/** Each function has a local, and returns its own index. */
const four = () => moduleOf(Object.fromEntries(names.map((name, i) => [name, join(1, 1, i32, Op.i32Const, i, Op.end)])));

/** A module that also holds the schemas, and so many bytes that do not compress. */
function heavy(size) {
  const noise = createHash("shake128", { outputLength: size }).update("seed").digest();
  return serialise(four().set(Section.custom, join(sized(Buffer.from("ballast")), noise, ...tables)));
}

test("call flags show which functions have run, and change no result", () => {
  const functions = functionsOf(withCallFlags(four()));
  expect([functions.b(0), functions.d(0)]).toEqual([1, 3]);
  expect(names.map((_, i) => hasCalled(functions, i))).toEqual([false, true, false, true]);
});

test("for every choice of common functions, the first part runs just those, and the rest makes it whole", () => {
  const module = serialise(four());
  for (let choice = 0; choice < 2 ** names.length; choice++) {
    const common = names.map((_, i) => Boolean(choice & (1 << i)));
    const { first, rest } = split(module, common);
    const functions = functionsOf(parse(first));
    for (const [i, name] of names.entries()) {
      if (common[i]) expect(functions[name](0)).toBe(i);
      else expect(functions[name]).toThrow(WebAssembly.RuntimeError);
    }
    expect(module.equals(joinParts(first, rest))).toBe(true);
  }
});

test("a module is packed whole as gzip, and in two parts without the late schemas as Brotli", async () => {
  const module = heavy(100_000);
  const { first, rest, gzipped } = await pack(module, [true]);
  const forPage = Buffer.from(joinParts(brotliDecompressSync(first), brotliDecompressSync(rest)));
  expect(functionsOf(parse(forPage)).d(0)).toBe(3);
  expect(forPage.includes('"kind":"RayJob"')).toBe(true);
  expect([module, forPage].map((bytes) => bytes.includes("rayStartParams"))).toEqual([true, false]);
  expect(gunzipSync(gzipped).equals(module)).toBe(true);
});

test("a module above 8 MB fails the build", async () => {
  await expect(pack(heavy(8_010_000), [])).rejects.toThrow("The engine is 8.01 MB as downloaded, above the limit of 8 MB");
});

test("a module that lacks a schema, or has a copy of it, fails the build", () => {
  expect(() => withoutLateSchemas(Buffer.concat(tables.slice(1)))).toThrow("exactly once");
  expect(() => withoutLateSchemas(Buffer.concat([...tables, tables[0]]))).toThrow("exactly once");
});
