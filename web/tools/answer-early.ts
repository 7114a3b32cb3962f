// Usage: answer-early MODULE. Asks the engine what is known at build time, so that a link need not wait for the download:
// the report of each example, and the rules behind each message that a rule lists. src/engine/early.ts reads the results.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { anySite, type Example, type KnownMessages } from "../src/types/example.ts";
import { plainWork, toRequest } from "../src/work.ts";
import { parse } from "./engine/binary.ts";
import { Host } from "./engine/host.ts";
import type { Rule } from "./pages/rule.ts";
import { generatedDir } from "./paths.ts";

const [module] = process.argv.slice(2);
if (!module) throw new Error("usage: answer-early MODULE");

const read = (name: string) => readFileSync(join(generatedDir, name), "utf8");
const write = (name: string, value: unknown) => writeFileSync(join(generatedDir, name), gzipSync(JSON.stringify(value), { level: 9 }));

const host = new Host(read("wasm_exec.js"));
await host.wake(parse(readFileSync(module)));

const examples: Example[] = JSON.parse(read("examples.json"));
for (const example of examples) example.report = await host.call("validate", toRequest(plainWork(example), anySite));

const rules: Rule[] = JSON.parse(read("rules.json"));
const messages: KnownMessages = { patterns: [], rules: {} };
for (const { id, summary, advice, explains = [] } of rules) {
  for (const pattern of explains) {
    const matches = await host.call("explain", { message: pattern.replaceAll("*", "x"), siteURL: anySite });
    messages.patterns.push({ pattern, rules: matches.map(({ rule }) => rule) });
    messages.rules[id] = { rule: id, url: `${anySite}rules/${id}/`, summary, advice };
  }
}

write("messages.json.gzip", messages);
write("examples.json.gzip", examples);
