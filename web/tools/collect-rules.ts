// Usage: collect-rules JOBSETCHECK. Joins the engine's rules with their pages and runs each failing example,
// so that a rule's page shows the engine's own words and outcome. Writes rules.json and examples.json.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Report } from "../src/engine/types.ts";
import { errorsFirst } from "../src/results/order.ts";
import type { Example, Sample } from "../src/types/example.ts";
import { commandFlags } from "./command.ts";
import { exampleFiles } from "./example-files.ts";
import { readDocument } from "./pages/document.ts";
import type { DocumentedRule, Rule } from "./pages/rule.ts";
import { docsDir, generatedDir } from "./paths.ts";

const command = process.argv[2] ?? "jobsetcheck";
const scratch = mkdtempSync(join(tmpdir(), "jobsetcheck-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

function check(sample: Sample, id: string): Report {
  const flags = commandFlags(sample.options);
  if (sample.old !== undefined) {
    writeFileSync(join(scratch, "old.yaml"), sample.old);
    flags.push("--old=old.yaml");
  }
  const run = spawnSync(command, ["--output=json", ...flags, "-"], { cwd: scratch, input: sample.text, encoding: "utf8" });
  if (!run.stdout) throw new Error(`cannot check the example of ${id}: ${run.stderr}`);
  return JSON.parse(run.stdout);
}

function withPage(rule: Rule): DocumentedRule {
  const markdown = readFileSync(pageOf(rule), "utf8");
  const { title, samples } = readDocument(markdown);
  const failing = samples.find((sample) => sample.role === "failing");
  if (!failing) throw new Error(`${pageOf(rule)} has no failing example`);
  const { text, old, options } = failing;
  const { verdict, findings } = check(failing, rule.id);
  const own = errorsFirst(findings.filter((finding) => finding.rule === rule.id));
  // A rule can report at a later stage than it runs in, and less gravely than it might.
  const { stage, severity } = own[0] ?? rule;
  const marked = own.filter((finding) => !finding.old).map(({ line, severity, message }) => ({ line, severity, message }));
  return { ...rule, stage, severity, title, markdown, failing: { text, old, options }, findings: marked, failure: verdict === "ok" ? undefined : verdict };
}

const pageOf = (rule: Rule) => join(docsDir, "rules", `${rule.id}.md`);

const listed: Rule[] = JSON.parse(execFileSync(command, ["rules", "--output=json"], { encoding: "utf8" }));
const rules = listed
  .filter((rule) => existsSync(pageOf(rule)))
  .sort((a, b) => (a.id < b.id ? -1 : 1))
  .map(withPage);
const examples = [...exampleFiles("kinds"), ...exampleFiles("busy"), ...rules.map(({ id, title, stage, failing }): Example => ({ id, title, stage, ...failing }))];

mkdirSync(generatedDir, { recursive: true });
writeFileSync(join(generatedDir, "examples.json"), JSON.stringify(examples));
writeFileSync(join(generatedDir, "rules.json"), JSON.stringify(rules));
