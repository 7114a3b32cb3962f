// The schemas that a JobSet and its queues do not need. The page fetches each when a check first uses it.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { repoDir } from "../paths.ts";

const folder = join(repoDir, "validator/internal/schema/data");

export const lateSchemas = readdirSync(folder)
  .filter((file) => !/^(kubernetes|jobset|kueue)\b/.test(file))
  .map((file) => ({ name: basename(file, ".jsonl"), path: join(folder, file) }));

/** Overwrites each table with spaces, which pack to nothing. Its first line, which lists the kinds, stays. */
export function withoutLateSchemas(module: Buffer): Buffer {
  const result = Buffer.from(module);
  for (const { name, path } of lateSchemas) {
    const table = readFileSync(path);
    const at = result.indexOf(table);
    if (at < 0 || at !== result.lastIndexOf(table)) throw new Error(`The module does not hold the schemas of ${name} exactly once.`);
    result.fill(" ", at + table.indexOf("\n") + 1, at + table.length);
  }
  return result;
}
