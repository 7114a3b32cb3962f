import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { readDocument, references } from "../tools/pages/document.ts";
import { linkedFile } from "../tools/pages/markdown.ts";
import { distDir, docsDir, repoDir } from "../tools/paths.ts";
import { expectVerdict, watchErrors } from "./support/site.ts";

const filesIn = (folder, ending) => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(ending));

test("no link or anchor within the site is broken", async ({ page }) => {
  const sources = filesIn(distDir, ".html").map((file) => [file, readFileSync(join(distDir, file), "utf8")]);
  const parsed = await page.evaluate(
    (sources) =>
      sources.map(([file, source]) => {
        const all = (selector) => [...new DOMParser().parseFromString(source, "text/html").querySelectorAll(selector)];
        const links = all("[href], [src]").map((element) => element.getAttribute("href") ?? element.getAttribute("src"));
        return [file, { links, ids: all("[id]").map((element) => element.id) }];
      }),
    sources,
  );
  const pages = new Map(parsed);
  const isBroken = (url) => {
    const file = url.pathname.slice(1).replace(/(^|\/)$/, "$1index.html");
    // The checker's fragment is its input.
    const anchor = file === "index.html" ? "" : decodeURIComponent(url.hash.slice(1));
    return anchor ? !pages.get(file)?.ids.includes(anchor) : !existsSync(join(distDir, file));
  };
  const broken = parsed.flatMap(([file, { links }]) =>
    links
      .map((link) => new URL(link, `http://site.invalid/${file}`))
      .filter((url) => url.host === "site.invalid" && isBroken(url))
      .map((url) => `${file}: ${url.pathname}${url.hash}`),
  );
  expect(pages.size).toBeGreaterThan(filesIn(docsDir, ".md").length);
  expect(broken).toEqual([]);
});

test("every file that the docs link to exists", () => {
  const missing = ["README.md", ...filesIn(docsDir, ".md").map((file) => `docs/${file}`)].flatMap((file) =>
    references(readDocument(readFileSync(join(repoDir, file), "utf8")))
      .map((token) => linkedFile(file, token.attrGet("href") ?? token.attrGet("src")))
      .filter((target) => target && !existsSync(join(repoDir, target)))
      .map((target) => `${file}: ${target}`),
  );
  expect(missing).toEqual([]);
});

test("the manual's navigation reaches every page, and its examples are live", async ({ page }) => {
  const errors = watchErrors(page);
  await page.goto("docs/");
  const contents = page.getByRole("navigation", { name: "Manual" });
  const chapters = readdirSync(docsDir).filter((name) => name.endsWith(".md"));
  await expect(contents.locator("> ul > li")).toHaveCount(chapters.length + 1);

  await contents.locator('[href$="docs/embed/"]').click();
  await expect(contents.locator("[aria-current=page]")).toHaveText(await page.getByRole("heading", { level: 1 }).innerText());
  const embed = page.locator("iframe").first().contentFrame();
  await embed.getByRole("button", { name: "Check" }).click();
  await expectVerdict(embed, "rejected");
  expect(errors).toEqual([]);
});
