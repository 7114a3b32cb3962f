import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../../src/engine/types.ts";
import { verdictWords } from "../../src/words.ts";
import { repoDir } from "../paths.ts";
import type { DocumentedRule } from "./rule.ts";

const fixturesDir = join(repoDir, "validator", "testdata");

/** The engine's test manifests. Its tests hold each to the verdict and the rules that its comments name. */
export const readFixtures = () =>
  readdirSync(fixturesDir, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => readFileSync(join(fixturesDir, file), "utf8"));

/** The verdicts that each rule is seen to lead to: in its example, and in the fixtures that leave no doubt about the cause. */
export function outcomesOf(rules: Pick<DocumentedRule, "id" | "failure">[], fixtures: string[]): Map<string, Verdict[]> {
  const seen = new Map(rules.map(({ id, failure }) => [id, new Set<string>([failure ?? "ok"])]));
  for (const text of fixtures) {
    const verdict = /^.*# check: (\S+)/.exec(text)?.[1];
    const wants = [...text.matchAll(/# want: (.*)/g)].flatMap(([, line = ""]) => line.replace(/"(\\.|[^"])*"/g, " ").match(/[\w-]+/g) ?? []);
    const ids = new Set(wants.filter((id) => seen.has(id)));
    if (verdict && (verdict === "ok" || ids.size === 1)) for (const id of ids) seen.get(id)?.add(verdict);
  }
  const inOrder = Object.keys(verdictWords) as Verdict[];
  return new Map([...seen].map(([id, verdicts]) => [id, inOrder.filter((verdict) => verdicts.has(verdict))]));
}
