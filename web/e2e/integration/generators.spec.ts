// Embeds in sites that Hugo and MkDocs built from Markdown.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { plainServer, test } from "../support/hosts.ts";
import { expectVerdict, ruleNamed } from "../support/site.ts";

const update = ruleNamed("replicated-jobs-immutable").failing;
const text = update.text.replace("\nspec:", "\n\n# 1 < 2\nspec:");
const fence = (info, code = text) => `\`\`\`${info}\n${code}\`\`\`\n\n`;

function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const hugo = (classes) => (folder, script) => {
  const marked = (options) => fence(`yaml {class="jobsetcheck" data-old="before" ${options}}`);
  writeFiles(folder, {
    "config.toml": `[markup.goldmark.renderer]\nunsafe = true\n[markup.highlight]\nnoClasses = ${!classes}\n`,
    "layouts/index.html": `<!doctype html><meta charset="utf-8"><title>Docs</title>{{ .Content }}<script defer src="${script}"></script>`,
    "content/_index.md": `---\ntitle: Docs\n---\n<details><summary>Before</summary>\n\n${fence('yaml {id="before" linenos=table}', update.old)}</details>\n
${marked("")}${marked("linenos=table")}${marked("linenos=inline hl_lines=[2]")}<details><summary>More</summary>\n\n${marked("linenos=table")}</details>`,
  });
  execFileSync("hugo", ["--quiet", "--destination", "site"], { cwd: folder });
};

const mkdocs = (theme, numbers) => (folder, script) => {
  const marked = (options) => fence(`{.yaml .jobsetcheck data-old="before" ${options}}`);
  const folded = (title, body) => `??? note "${title}"\n\n${body.replace(/^(?=.)/gm, "    ")}`;
  writeFiles(folder, {
    "mkdocs.yml": JSON.stringify({
      site_name: "Docs",
      // Neither theme may fetch fonts or a highlighter from elsewhere.
      theme: { name: theme, font: false, highlightjs: false },
      plugins: [],
      extra_javascript: [script],
      markdown_extensions: ["attr_list", "pymdownx.details", "pymdownx.superfences", { "pymdownx.highlight": { linenums_style: numbers } }],
    }),
    "docs/index.md": `# Docs\n\n${folded("Before", fence('{.yaml #before linenums="1"}', update.old))}
${marked("")}${marked('linenums="1"')}${marked('linenums="1" hl_lines="2"')}${folded("More", marked('linenums="1"'))}`,
  });
  execFileSync("mkdocs", ["build", "--quiet"], { cwd: folder });
};

for (const [name, build] of Object.entries({
  "Hugo, with inline styles": hugo(false),
  "Hugo, with classes": hugo(true),
  "MkDocs, with numbers in a table": mkdocs("material", "table"),
  "MkDocs, with numbers in the lines": mkdocs("material", "inline"),
})) {
  test(`${name}: each kind of block reaches its embed as it was written`, async ({ page, listen, baseURL }, testInfo) => {
    const folder = testInfo.outputPath("source");
    build(folder, `${baseURL}embed.js`);
    await page.route((url) => !["localhost", "127.0.0.1"].includes(url.hostname), (route) => route.abort());
    await page.goto(await listen(plainServer(join(folder, "site"))));
    await expect(page.locator("iframe")).toHaveCount(4);
    await page.getByText("More", { exact: true }).click();

    const embeds = (await page.locator("iframe").all()).map((frame) => frame.contentFrame());
    for (const embed of embeds) {
      await embed.owner().evaluate((frame) => frame.scrollIntoView());
      await expect(embed.getByRole("button", { name: "Check" })).toBeVisible();
      expect((await embed.locator("#editor .cm-line").allTextContents()).join("\n")).toBe(text);
    }
    await expect(page.locator(".jobsetcheck:visible")).toHaveCount(0);
    await embeds[3].getByRole("button", { name: "Check" }).click();
    await expectVerdict(embeds[3], "rejected");
    await expect(embeds[3].locator("[data-rule=replicated-jobs-immutable]").first()).toBeVisible();
  });
}
