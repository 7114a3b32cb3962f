import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import { headersFor } from "../tools/headers.ts";
import { distDir, webDir } from "../tools/paths.ts";
import { plainServer, test } from "./support/hosts.ts";
import { conflict, expectVerdict, isEngine, watchErrors } from "./support/site.ts";

test("the checker works under netlify.toml's headers and asks no other origin", async ({ page, context, baseURL }) => {
  const errors = watchErrors(page);
  const responses = [];
  const requests = [];
  context.on("response", (response) => responses.push(response));
  context.on("request", (request) => requests.push(request.url()));
  await page.goto(`./#example=${conflict.id}`);
  await expectVerdict(page, "rejected");

  expect(errors).toEqual([]);
  expect(requests.filter((url) => !url.startsWith(baseURL))).toEqual([]);
  expect(responses[0].headers()).toMatchObject({
    "content-security-policy": headersFor("/")["Content-Security-Policy"],
    "cache-control": "no-cache",
  });
  const engine = responses.find((response) => isEngine(response.url())).headers();
  expect(engine["cache-control"]).toContain("immutable");
  expect(engine["content-encoding"]).toBeUndefined();
});

test("a folder's address gains its slash", async ({ page }) => {
  await page.goto(`rules/${conflict.id}`);
  await expect(page).toHaveURL(`rules/${conflict.id}/`);
});

test("the site works from a plain server, under a sub-path", async ({ page, listen }) => {
  const errors = watchErrors(page);
  const site = `${await listen(plainServer(distDir, "/tools/check/"))}/tools/check/`;

  await page.goto(`${site}rules/`);
  await page.getByRole("link", { name: conflict.title, exact: true }).click();
  await page.getByRole("link", { name: "Open the failing example" }).click();
  await expectVerdict(page, "rejected");
  await expect(page.getByRole("link", { name: conflict.id }).first()).toHaveAttribute("href", `${site}rules/${conflict.id}/`);

  await page.goto(`${site}docs/embed/`);
  const embed = page.locator("iframe").first().contentFrame();
  await embed.getByRole("button", { name: "Check" }).click();
  await expectVerdict(embed, "rejected");
  expect(errors).toEqual([]);
});

test("a build with BASE_PATH has a 404 page that works at any depth", async ({ page, listen }, testInfo) => {
  const folder = testInfo.outputPath("site");
  execFileSync("npx", ["vite", "build", "--outDir", folder], { cwd: webDir, env: { ...process.env, BASE_PATH: "/tools/check" } });
  const site = `${await listen(plainServer(folder, "/tools/check/"))}/tools/check/`;

  expect((await page.goto(`${site}rule/old/topology-anotation-conflict/`)).status()).toBe(404);
  await expect(page.locator(".site-header")).toHaveCSS("display", "flex");
  await page.getByRole("search").getByRole("link", { name: conflict.title, exact: true }).click();
  await expect(page).toHaveURL(`${site}rules/${conflict.id}/`);
  await page.getByRole("link", { name: "Open the failing example" }).click();
  await expectVerdict(page, "rejected");
});
