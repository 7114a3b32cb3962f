import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { webDir } from "../paths.ts";

vi.setConfig({ testTimeout: 120_000 });

/** Packs a module of bytes that do not compress, as the build would. */
function pack(size) {
  const folder = mkdtempSync(join(tmpdir(), "jobsetcheck-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [input, output] = [join(folder, "engine.wasm"), join(folder, "engine.wasm.gzip")];
  const module = createHash("shake128", { outputLength: size }).update("seed").digest();
  writeFileSync(input, module);
  const { status, stderr } = spawnSync("npm", ["run", "pack-engine", input, output], { cwd: webDir, encoding: "utf8" });
  return { module, output, status, stderr };
}

test("a module is packed as gzip", () => {
  const { status, module, output } = pack(100_000);
  expect(status).toBe(0);
  expect(gunzipSync(readFileSync(output)).equals(module)).toBe(true);
});

test("a module above 10 MB fails the build and leaves no file", () => {
  const { status, stderr, output } = pack(10_010_000);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^The engine is 10.01 MB as downloaded, above the limit of 10 MB/m);
  expect(existsSync(output)).toBe(false);
});
