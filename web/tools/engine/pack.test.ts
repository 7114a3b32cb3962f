import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { webDir } from "../paths.ts";

vi.setConfig({ testTimeout: 120_000 });

/** Packs a module of bytes that do not compress, as the build would. */
function pack(size) {
  const folder = mkdtempSync(join(tmpdir(), "jobsetcheck-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [input, output, gzipped] = ["engine.wasm", "engine.wasm.brotli", "engine.wasm.gzip"].map((name) => join(folder, name));
  const module = createHash("shake128", { outputLength: size }).update("seed").digest();
  writeFileSync(input, module);
  const { status, stderr } = spawnSync("npm", ["run", "pack-engine", input, output, gzipped], { cwd: webDir, encoding: "utf8" });
  return { module, output, gzipped, status, stderr };
}

test("a module is packed as Brotli and as gzip", () => {
  const { status, module, output, gzipped } = pack(100_000);
  expect(status).toBe(0);
  expect(brotliDecompressSync(readFileSync(output)).equals(module)).toBe(true);
  expect(gunzipSync(readFileSync(gzipped)).equals(module)).toBe(true);
});

test("a module above 8 MB fails the build and leaves no file", () => {
  const { status, stderr, output } = pack(8_010_000);
  expect(status).toBe(1);
  expect(stderr).toMatch(/The engine is 8.01 MB as downloaded, above the limit of 8 MB/);
  expect(existsSync(output)).toBe(false);
});
