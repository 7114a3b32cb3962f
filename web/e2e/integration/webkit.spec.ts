// Playwright drives only its own build of WebKit. Selenium drives the system's WebKitGTK, over WebDriver.
import { expect, test } from "@playwright/test";
import { By, Capabilities, Key, until, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { decodeLink } from "../../src/link.ts";
import { conflict } from "../support/site.ts";

const patience = 180_000;
let driver;

const element = (selector) => driver.wait(until.elementLocated(By.css(selector)), patience);
const button = (name) => driver.wait(until.elementLocated(By.xpath(`//button[normalize-space()="${name}"]`)), patience);
const verdict = (name) => element(`[data-verdict=${name}]`);
const textOf = (selector) => driver.executeScript("return document.querySelector(arguments[0])?.textContent", selector);
const pressWithControl = (key) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();

test.beforeEach(async () => {
  test.slow();
  const service = new DriverService.Builder("WebKitWebDriver").setLoopback(true).build();
  const executor = new Executor(service.start().then((url) => new HttpClient(url)));
  driver = await WebDriver.createSession(executor, new Capabilities({ browserName: "MiniBrowser" }), () => service.kill());
  await driver.manage().window().setRect({ width: 1280, height: 900 });
});

test.afterEach(() => driver?.quit());

test("WebKit gives a verdict, keeps saved work and copies a link", async ({ baseURL }) => {
  await test.step("a first verdict, and another after a fix", async () => {
    await driver.get(`${baseURL}#example=${conflict.id}`);
    await verdict("rejected");
    expect(await element(".finding").getAttribute("data-rule")).toBe(conflict.id);
    await element(".finding .fix").click();
    await verdict("ok");
  });

  await test.step("a draft outlives its page, even without Web Storage", async () => {
    await element(".cm-content").click();
    await pressWithControl(Key.END);
    await driver.actions().sendKeys("# typed in WebKit").perform();
    await driver.navigate().refresh();
    await verdict("ok");
    await expect.poll(() => textOf(".cm-content")).toContain("# typed in WebKit");
    await expect.poll(() => driver.executeScript("return Object.values(localStorage).join()")).not.toContain("typed in WebKit");

    await driver.get(`${baseURL}rules/`);
    await driver.executeScript("localStorage.clear(); sessionStorage.clear()");
    await driver.get(baseURL);
    await expect.poll(() => textOf(".cm-content")).toContain("# typed in WebKit");
  });

  await test.step("Copy link reaches the clipboard", async () => {
    await button("Copy link").click();
    await expect.poll(() => textOf("main")).toContain("Link copied.");
    await button("Examples").click();
    await element("dialog input").click();
    await pressWithControl("v");
    await expect.poll(() => element("dialog input").getAttribute("value")).toContain("#");
    const { work } = await decodeLink(new URL(await element("dialog input").getAttribute("value")).hash);
    expect(work.files[0].text).toContain("# typed in WebKit");
  });
});
