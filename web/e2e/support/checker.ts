import { deflateRawSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";

export { expect };

/** The checker as a user meets it. */
export class Checker {
  constructor(page) {
    this.page = page;
    this.verdict = page.locator("[data-verdict]");
    this.findings = page.locator(".finding");
  }

  async goto(fragment = "") {
    await this.page.goto(`./${fragment}`);
    return this;
  }

  editor(name = /^(Manifest|After)$/) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  finding(rule) {
    return this.page.locator(`.finding[data-rule="${rule}"]`);
  }

  /** Pastes over all of an editor's text, through the clipboard. */
  async paste(text, name) {
    await this.editor(name).press("ControlOrMeta+a");
    await this.pasteAtCursor(text);
  }

  async pasteAtCursor(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async chooseFiles(button, files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(files);
  }

  /** An editor's text, as far as it is drawn. */
  text(name) {
    return this.editor(name).evaluate((content) =>
      content.querySelector(".cm-placeholder") ? "" : [...content.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n"),
    );
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async expectText(text, name) {
    await expect.poll(() => this.text(name)).toBe(text);
  }

  /** Waits for the engine's answer to the present text. */
  async expectVerdict(verdict) {
    await expect(this.section("Results")).toHaveAttribute("aria-busy", "false");
    await expect(this.page.locator("[data-verdict]:not([data-early])")).toHaveAttribute("data-verdict", verdict);
  }

  async expectReady() {
    await expect(this.page.getByLabel("JobSet release")).toBeEnabled();
  }
}

export const pack = (text) => deflateRawSync(text).toString("base64url");

/** The number of the first line that holds a word. */
export const lineOf = (text, word) => text.split("\n").findIndex((line) => line.includes(word)) + 1;

const contextOptions = { permissions: ["clipboard-read", "clipboard-write"], viewport: { width: 1400, height: 1000 } };

/** Collects uncaught errors, breaches of the Content-Security-Policy and requests to other origins. */
function watch(context, baseURL) {
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  context.on("request", (request) => new URL(request.url()).origin !== new URL(baseURL).origin && faults.push(request.url()));
  return faults;
}

export const test = base.extend({
  loaded: [
    async ({ browser }, use, { project }) => {
      const { baseURL, serviceWorkers } = project.use;
      const context = await browser.newContext({ ...contextOptions, baseURL, serviceWorkers });
      const faults = watch(context, baseURL);
      const checker = await new Checker(await context.newPage()).goto();
      await use({ checker, faults });
      await context.close();
    },
    { scope: "worker" },
  ],

  /** An empty checker on a page that tests share, since loading the engine is their largest cost. */
  checker: async ({ loaded: { checker, faults } }, use) => {
    await checker.page.keyboard.press("Escape");
    await checker.page.setViewportSize(contextOptions.viewport);
    await checker.goto(`#m=${pack("")}&test=${test.info().testId}`);
    await checker.expectReady();
    await expect(checker.section("Try an example")).toBeVisible();
    await use(checker);
    expect(faults.splice(0)).toEqual([]);
  },

  /** Makes tabs of a new browser profile. They have not gone anywhere yet. */
  newTab: async ({ context, baseURL }, use) => {
    await context.grantPermissions(contextOptions.permissions);
    const faults = watch(context, baseURL);
    await use(async () => new Checker(await context.newPage()));
    expect(faults).toEqual([]);
  },
});

export const engineFile = "**/engine.wasm*";
export const restOfEngine = "**/engine-rest*";

/** Holds back the engine's download until the returned function is called. */
export async function holdEngine(page, part = engineFile) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(part, (route) => held.then(() => route.fallback()).catch(() => {}));
  return release;
}
