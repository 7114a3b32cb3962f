import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { repoDir } from "./paths.ts";

interface HeaderRule {
  for: string;
  values: Record<string, string>;
}

const config = parse(readFileSync(join(repoDir, "netlify.toml"), "utf8"));
const rules = config.headers as unknown as HeaderRule[];

function matches(pattern: string, path: string): boolean {
  return pattern.endsWith("*") ? path.startsWith(pattern.slice(0, -1)) : path === pattern;
}

/** The headers that netlify.toml gives a path. A later rule overrides an earlier one. */
export function headersFor(path: string): Record<string, string> {
  return Object.assign({}, ...rules.filter((rule) => matches(rule.for, path)).map((rule) => rule.values));
}
