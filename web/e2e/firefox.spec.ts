// Playwright drives only its own build of Firefox. Puppeteer drives a stock one, over WebDriver BiDi.
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../tools/browsers.ts";
import { html } from "../tools/pages/html.ts";
import { distDir } from "../tools/paths.ts";
import { siteServer } from "../tools/server.ts";
import { pageServer, stop, test } from "./support/hosts.ts";
import { conflict } from "./support/site.ts";

const verdict = (scope, name) => scope.waitForSelector(`[data-verdict=${name}]`);

let browser;
let tab;

test.beforeEach(async () => {
  test.slow();
  browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 90_000 });
  tab = await browser.newPage();
  tab.setDefaultTimeout(90_000);
  await tab.setViewport({ width: 1280, height: 900 });
});

test.afterEach(() => browser?.close());

test("Firefox checks an example, fixes it, and does so again offline", async ({ listen }) => {
  const server = siteServer(distDir);
  const rulePage = `${await listen(server)}/rules/${conflict.id}/`;
  const checkAndFix = async () => {
    await tab.goto(rulePage);
    await Promise.all([tab.waitForNavigation(), tab.click('a[href*="#example="]')]);
    await verdict(tab, "rejected");
    expect(await tab.$eval(".finding", ({ dataset }) => ({ ...dataset }))).toEqual({ rule: conflict.id, line: String(conflict.findings[0].line) });
    expect(await tab.$eval(".cm-scroller", (editor) => getComputedStyle(editor).display)).toBe("flex");
    await tab.click(".finding .fix");
    await verdict(tab, "ok");
  };
  await checkAndFix();
  await expect.poll(() => tab.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  stop(server);
  await checkAndFix();
});

test("Firefox shows an embed on another origin", async ({ listen, baseURL }) => {
  const body = html`<pre class="jobsetcheck" data-autorun>${conflict.failing.text}</pre><script src="${baseURL}embed.js"></script>`;
  await tab.goto(await listen(pageServer(body.markup)));
  await tab.waitForSelector("pre", { hidden: true });
  const embed = await (await tab.$("iframe")).contentFrame();
  await verdict(embed, "rejected");
  expect(await embed.$eval(".finding", ({ dataset }) => dataset.rule)).toBe(conflict.id);
});
