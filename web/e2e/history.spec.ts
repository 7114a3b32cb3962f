// Saved work in stock browsers, through Puppeteer: Playwright turns the back/forward cache off, and drives no stock Firefox.
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { chromiumPath, firefoxPath } from "../tools/browsers.ts";
import { jobSet } from "./support/manifests.ts";
import { everythingStored } from "./support/storage.ts";

const launchers = {
  Chromium: () => puppeteer.launch({ executablePath: chromiumPath(), args: ["--no-sandbox"], timeout: 90_000 }),
  Firefox: () => puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 90_000 }),
};

let browser;
test.afterEach(() => browser?.close());

async function openTab(url) {
  const tab = await browser.newPage();
  tab.setDefaultTimeout(90_000);
  await tab.setViewport({ width: 1280, height: 900 });
  await tab.goto(url);
  return tab;
}

/** While a page changes, there may be none to ask. */
const polled = (tab, read) => expect.poll(() => tab.evaluate(read).catch(() => undefined));
const editorText = () => (document.querySelector(".cm-placeholder") ? "" : [...document.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n"));
const expectText = (tab, text) => polled(tab, editorText).toBe(text);
/** Puppeteer's own wait misses a text node that only changes its text. */
const expectShown = (tab, text) => polled(tab, () => document.body.innerText).toContain(text);
const press = (tab, name) => tab.locator(`button::-p-text(${name})`).click();
const follow = (tab, name) => Promise.all([tab.waitForNavigation(), tab.locator(`.site-header nav a::-p-text(${name})`).click()]);

async function paste(tab, text) {
  await tab.waitForSelector(".cm-content");
  await tab.$eval(".cm-content", (editor, text) => (editor.focus(), document.execCommand("insertText", false, text)), text);
}

async function append(tab, text) {
  await tab.focus(".cm-content");
  await tab.keyboard.down("Control");
  await tab.keyboard.press("End");
  await tab.keyboard.up("Control");
  await tab.keyboard.type(text);
}

async function clearEverything(tab) {
  await tab.evaluate(() => void (window.confirm = () => true));
  await press(tab, "Saved work");
  await press(tab, "Clear everything");
  await expectShown(tab, "Everything is cleared.");
}

test("a page that comes back from the cache catches up with later edits, and with a clearing", async ({ baseURL }) => {
  browser = await launchers.Chromium();
  const tab = await openTab(baseURL);
  await paste(tab, jobSet);
  await tab.waitForSelector("[data-verdict=ok]");
  // A service worker that takes over later would drop the page from the cache.
  await polled(tab, () => navigator.serviceWorker.controller?.state).toBe("activated");
  await tab.evaluate(() => addEventListener("pageshow", () => (window.returns = (window.returns ?? 0) + 1)));
  await follow(tab, "Rules");
  await follow(tab, "Checker");
  await expectText(tab, jobSet);
  await append(tab, "# added");
  await tab.goBack();
  await tab.goBack();
  await polled(tab, () => window.returns).toBe(1);
  await expectText(tab, `${jobSet}# added`);
  await append(tab, "!");
  await polled(tab, everythingStored).toContain("# added!");

  await follow(tab, "Rules");
  await clearEverything(await openTab(baseURL));
  await tab.bringToFront();
  await tab.goBack();
  await polled(tab, () => window.returns).toBe(2);
  await expectText(tab, "");
  expect(await tab.evaluate(everythingStored)).not.toContain("train");
});

test("Firefox keeps a draft and a named entry, gives each tab its own, and clears them all", async ({ baseURL }) => {
  test.slow();
  browser = await launchers.Firefox();
  const one = await openTab(baseURL);
  await paste(one, jobSet);
  await one.waitForSelector("[data-verdict=ok]");
  await press(one, "Saved work");
  await one.locator(".name-form input").fill("In Firefox");
  await one.keyboard.press("Enter");
  await expectShown(one, "Saved as In Firefox.");
  await polled(one, () => Object.keys(localStorage).join()).not.toContain("unsaved");
  await one.keyboard.press("Escape");
  await append(one, "# one");
  await one.reload();
  await expectText(one, `${jobSet}# one`);

  const two = await openTab(baseURL);
  await expectText(two, `${jobSet}# one`);
  await append(two, " two");
  await press(two, "Saved work");
  await polled(two, () => [...document.querySelectorAll(".saved-name")].map((name) => name.textContent)).toEqual(["In Firefox", "JobSet train", "JobSet train"]);
  await two.keyboard.press("Escape");
  await clearEverything(two);
  await one.bringToFront();
  await expectText(one, "");
  expect(await one.evaluate(everythingStored)).not.toContain("train");
});
