// The shipped module is built from a pruned vendor tree, for another platform. Its answers must not differ.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { commandFlags } from "../tools/command.ts";
import { parseFence } from "../tools/pages/fence.ts";
import { repoDir } from "../tools/paths.ts";
import { conflict, expectVerdict, rules } from "./support/site.ts";

const testdata = join(repoDir, "validator/testdata");
const siteURL = "https://check.example.org";

function readFixture(file) {
  const text = readFileSync(join(testdata, file), "utf8");
  const oldFile = join(testdata, file.replace(/\.yaml$/, ".old.yaml"));
  // "# check: VERDICT OPTION..." has the options of a code fence.
  const { options } = parseFence(`yaml ${/^.*# check: (.*)/.exec(text)?.[1] ?? ""}`);
  return { name: file, text, old: existsSync(oldFile) ? readFileSync(oldFile, "utf8") : undefined, options };
}

const fixtures = readdirSync(testdata, { recursive: true }).filter((file) => /(?<!\.old)\.yaml$/.test(file));
const cases = [...fixtures.map(readFixture), ...rules.map((rule) => ({ name: rule.id, ...rule.failing }))];

function nativeReport({ text, old, options }, folder) {
  writeFileSync(join(folder, "input.yaml"), text);
  writeFileSync(join(folder, "old.yaml"), old ?? "");
  const flags = ["--output=json", `--site-url=${siteURL}`, ...commandFlags(options), ...(old ? ["--old=old.yaml"] : [])];
  return JSON.parse(spawnSync(join(repoDir, "bin/jobsetcheck"), [...flags, "input.yaml"], { cwd: folder, encoding: "utf8" }).stdout);
}

function moduleReport({ text, old, options }, worker) {
  const request = { ...options, siteURL, files: [{ name: "input.yaml", text }], old: old && [{ name: "old.yaml", text: old }] };
  return worker.evaluate((json) => globalThis.jobsetcheck.validate(json), JSON.stringify(request)).then(JSON.parse);
}

test("the module in the page's Worker gives the command line's report for every recorded case", async ({ page }, info) => {
  test.setTimeout(15 * 60_000);
  expect(fixtures.length).toBeGreaterThan(100);
  mkdirSync(info.outputDir, { recursive: true });
  await page.goto(`./#example=${conflict.id}`);
  await expectVerdict(page, "rejected");
  const [worker] = page.workers();

  for (const each of cases) expect.soft(await moduleReport(each, worker), each.name).toEqual(nativeReport(each, info.outputDir));
});
