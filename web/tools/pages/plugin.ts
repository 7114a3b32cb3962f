import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin, Rolldown } from "vite";
import { generatedDir, repoDir } from "../paths.ts";
import { layout } from "./layout.ts";
import { manualPages } from "./manual.ts";
import { outcomesOf, readFixtures } from "./outcomes.ts";
import { notFoundPage, ruleIndex } from "./rule-index.ts";
import { rulePage } from "./rule-page.ts";
import type { DocumentedRule } from "./rule.ts";
import { searchRecords } from "./search-records.ts";

const copies = {
  "LICENSE.txt": join(repoDir, "LICENSE"),
  "NOTICE.txt": join(repoDir, "NOTICE"),
  "licenses/go.txt": join(generatedDir, "go-licenses.txt"),
};

function builtName(bundle: Rolldown.OutputBundle, name: string): string {
  const file = Object.values(bundle).find((output) => (output.type === "asset" ? output.names.includes(name) : output.name === name));
  if (!file) throw new Error(`the build has no ${name}`);
  return file.fileName;
}

/** Adds the rule pages, the manual, the 404 page and the licences to the site. */
export function pages(basePath: string): Plugin {
  return {
    name: "pages",
    enforce: "post",
    async generateBundle(_, bundle) {
      const emit = (fileName: string, source: string | Uint8Array) => this.emitFile({ type: "asset", fileName, source });
      const hashed = (name: string, source: string | Uint8Array) => this.getFileName(this.emitFile({ type: "asset", name, source }));
      const image = (file: string) => hashed(basename(file), readFileSync(join(repoDir, file)));
      const assets = { style: builtName(bundle, "manual.css"), script: builtName(bundle, "docs") };
      const rules: DocumentedRule[] = JSON.parse(readFileSync(join(generatedDir, "rules.json"), "utf8"));
      const outcomes = outcomesOf(rules, readFixtures());
      const records = hashed("search.json", JSON.stringify(searchRecords(rules)));

      const rulePages = await Promise.all(rules.map((rule) => rulePage(rule, outcomes.get(rule.id) ?? [], image)));
      for (const page of [ruleIndex(rules, records), ...rulePages, ...(await manualPages(image))]) {
        emit(`${page.path}index.html`, layout(page, assets));
      }
      emit("404.html", layout(notFoundPage(rules, records, basePath), assets, basePath));
      for (const [name, file] of Object.entries(copies)) emit(name, readFileSync(file));
    },
  };
}
