import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { webDir } from "../paths.ts";
import { lateSchemas, withoutLateSchemas } from "./late-schemas.ts";

vi.setConfig({ testTimeout: 120_000 });

const tables = lateSchemas.map(({ path }) => readFileSync(path));

/** Packs a module of schemas, and of bytes that do not compress, as the build would. */
function pack(size) {
  const folder = mkdtempSync(join(tmpdir(), "jobsetcheck-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [input, output, gzipped] = ["engine.wasm", "engine.wasm.brotli", "engine.wasm.gzip"].map((name) => join(folder, name));
  const module = Buffer.concat([createHash("shake128", { outputLength: size }).update("seed").digest(), ...tables]);
  writeFileSync(input, module);
  const { status, stderr } = spawnSync("npm", ["run", "pack-engine", input, output, gzipped], { cwd: webDir, encoding: "utf8" });
  return { module, output, gzipped, status, stderr };
}

test("a module is packed whole as gzip, and without the late schemas as Brotli", () => {
  const { status, module, output, gzipped } = pack(100_000);
  expect(status).toBe(0);
  const forPage = brotliDecompressSync(readFileSync(output));
  expect(forPage.subarray(0, 100_000).equals(module.subarray(0, 100_000))).toBe(true);
  expect(forPage.includes('"kind":"RayJob"')).toBe(true);
  expect([module, forPage].map((bytes) => bytes.includes("rayStartParams"))).toEqual([true, false]);
  expect(gunzipSync(readFileSync(gzipped)).equals(module)).toBe(true);
});

test("a module above 8 MB fails the build and leaves no file", () => {
  const { status, stderr, output } = pack(8_010_000);
  expect(status).toBe(1);
  expect(stderr).toMatch(/The engine is 8.01 MB as downloaded, above the limit of 8 MB/);
  expect(existsSync(output)).toBe(false);
});

test("a module that lacks a schema, or has a copy of it, fails the build", () => {
  expect(() => withoutLateSchemas(Buffer.concat(tables.slice(1)))).toThrow("exactly once");
  expect(() => withoutLateSchemas(Buffer.concat([...tables, tables[0]]))).toThrow("exactly once");
});
