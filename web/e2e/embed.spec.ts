import { expect } from "@playwright/test";
import { decodeLink, encodeLink } from "../src/link.ts";
import { html } from "../tools/pages/html.ts";
import { pageServer, test as hostsTest } from "./support/hosts.ts";
import { conflict, expectAccessible, expectVerdict, isEngine, ruleNamed, watchErrors } from "./support/site.ts";

const { text } = conflict.failing;
const block = (attributes = "", code = text) => `<pre ${attributes}><code>${html`${code}`.markup}</code></pre>`;
const marked = (attributes = "", code = text) => block(`class="jobsetcheck" ${attributes}`, code);
const check = (embed) => embed.getByRole("button", { name: "Check" }).click();

/** Adds host(body), which opens a page of another origin that has the script tag, and returns its first embed. */
const test = hostsTest.extend({
  host: async ({ page, listen, baseURL }, use) => {
    await use(async (body, scriptAttributes = "") => {
      await page.goto(await listen(pageServer(`<h1>Docs</h1>${body}<script src="${baseURL}embed.js" ${scriptAttributes}></script>`)));
      return page.locator("iframe").first().contentFrame();
    });
  },
});

test("one tag turns a marked block into a checker that fits its content", async ({ page, host, baseURL }) => {
  const errors = watchErrors(page);
  const embed = await host(marked() + block('id="plain"'));
  await expect(page.locator("pre.jobsetcheck")).toBeHidden();
  await expect(page.locator("#plain")).toBeVisible();
  const height = async () => (await page.locator("iframe").boundingBox()).height;
  const heightBefore = await height();

  await check(embed);
  await expectVerdict(embed, "rejected");
  await expect(embed.getByRole("link", { name: conflict.id })).toHaveAttribute("href", `${baseURL}rules/${conflict.id}/`);
  await expect.poll(async () => Math.abs((await height()) - (await embed.locator("body").boundingBox()).height)).toBeLessThan(1);
  expect(await height()).toBeGreaterThan(heightBefore);

  await embed.getByRole("button", { name: "Fix:" }).first().click();
  await expectVerdict(embed, "ok");
  await embed.getByRole("button", { name: "Reset" }).click();
  await expectVerdict(embed, "rejected");
  expect(errors).toEqual([]);
});

test("five embeds load no engine until asked, and then keep only one", async ({ page, context, host }) => {
  const engines = [];
  context.on("request", (request) => isEngine(request.url()) && engines.push(request));
  await host(marked().repeat(5));
  const embeds = [0, 1, 2, 3, 4].map((index) => page.locator("iframe").nth(index).contentFrame());
  for (const embed of embeds) {
    await embed.owner().scrollIntoViewIfNeeded();
    await expect(embed.getByRole("button", { name: "Check" })).toBeVisible();
  }
  expect(engines).toEqual([]);
  expect(page.workers()).toEqual([]);

  for (const embed of embeds.slice(0, 2)) {
    await check(embed);
    await expectVerdict(embed, "rejected");
  }
  await expect.poll(() => page.workers().length).toBe(1);

  await embeds[0].getByRole("button", { name: "Fix:" }).first().click();
  await expectVerdict(embeds[0], "ok");
});

// On another origin, the test's browser would deny storage anyway.
test.describe("where storage is allowed", () => {
  test.use({ serviceWorkers: "allow" });

  test("typing starts a check, and nothing is saved", async ({ page }) => {
    await page.goto("docs/embed/");
    const embed = page.locator("iframe").first().contentFrame();
    await embed.getByRole("textbox", { name: "Manifest" }).press("ControlOrMeta+End");
    await embed.getByRole("textbox", { name: "Manifest" }).pressSequentially("#a");
    await expectVerdict(embed, "rejected");
    const stored = await page.evaluate(async () => ({
      databases: await indexedDB.databases(),
      items: localStorage.length + sessionStorage.length,
      workers: (await navigator.serviceWorker.getRegistrations()).length,
    }));
    expect(stored).toEqual({ databases: [], items: 0, workers: 0 });
  });
});

test("a read-only embed can be themed and can check by itself", async ({ host }) => {
  const embed = await host(marked('data-readonly data-autorun data-accent="#ff99cc"'), 'data-theme="dark"');
  await expectVerdict(embed, "rejected");
  await expect(embed.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(embed.getByRole("link", { name: "Open in jobsetcheck" })).toHaveCSS("color", "rgb(255, 153, 204)");
  await expect(embed.getByRole("button", { name: "Fix:" })).toHaveCount(0);
  await embed.getByRole("textbox", { name: "Manifest" }).pressSequentially("zebra");
  await expect(embed.getByRole("textbox", { name: "Manifest" })).not.toContainText("zebra");
});

test("an update and its options reach the embed, and the full checker from there", async ({ page, host }) => {
  const update = ruleNamed("replicated-jobs-immutable").failing;
  const embed = await host(block('id="old"', update.old) + marked('data-old="old" data-kueue="none"', update.text));
  await check(embed);
  await expect(embed.locator("[data-rule=replicated-jobs-immutable]").first()).toBeVisible();

  const [checker] = await Promise.all([page.waitForEvent("popup"), embed.getByRole("link", { name: "Open in jobsetcheck" }).click()]);
  await expect(checker.locator("[data-rule=replicated-jobs-immutable]").first()).toBeVisible();
  await expect(embed.getByRole("link", { name: "Open in jobsetcheck" })).toHaveAttribute("href", /&kueue=none/);
});

for (const [name, old] of Object.entries({ mistyped: block('id="olde"'), empty: block('id="old"', "\n") })) {
  test(`an update whose data-old is ${name} says so, and gives no verdict`, async ({ host }) => {
    const embed = await host(old + marked('data-old="old" data-autorun'));
    await expect(embed.getByRole("alert")).toContainText('data-old="old" names no block');
    await expect(embed.getByRole("textbox", { name: "Manifest" })).toContainText("apiVersion");
    await expect(embed.getByRole("button", { name: "Check" })).toHaveCount(0);
    await expect(embed.locator(".verdict")).toHaveCount(0);
  });
}

test("an update's old block may be hidden", async ({ host }) => {
  const update = ruleNamed("replicated-jobs-immutable").failing;
  const embed = await host(`<div hidden>${block('id="old"', update.old)}</div>${marked('data-old="#old" data-autorun', update.text)}`);
  await expectVerdict(embed, "rejected");
});

test("switches and gates mean what they say", async ({ page, host }) => {
  await host(marked('data-complete="false" data-gates="RestartJob, B=False"') + marked() + marked('data-gates="RestartJob=yes"'), "data-complete");
  const embed = (index) => page.locator("iframe").nth(index).contentFrame();
  const options = async (index) => {
    await embed(index).owner().evaluate((frame) => frame.scrollIntoView());
    return (await decodeLink(new URL(await embed(index).locator("a[href*='#']").getAttribute("href")).hash)).work.options;
  };
  expect(await options(0)).toEqual({ featureGates: { RestartJob: true, B: false } });
  expect(await options(1)).toEqual({ complete: true });
  await expect(embed(2).getByRole("alert")).toContainText('data-gates has "RestartJob=yes"');
});

test("a block that is added later, with an element for each line, becomes an embed", async ({ page, host }) => {
  const embed = await host("");
  const lines = text.split("\n").map((line) => html`<span>${line}<br></span>`.markup);
  const code = `<div data-jobsetcheck><button>Copy</button><pre><code>${lines.join("")}</code></pre></div>`;
  await page.locator("main").evaluate((main, code) => main.insertAdjacentHTML("beforeend", code), code);
  await check(embed);
  await expect(embed.locator(`[data-rule=${conflict.id}]`)).toHaveAttribute("data-line", String(conflict.findings[0].line));
});

test("the block stays when the embed cannot load", async ({ page, host }) => {
  await page.route("**/embed/", (route) => route.abort());
  await host(marked());
  await expect(page.locator("iframe")).toBeAttached();
  await expect(page.locator("pre")).toBeVisible();
  await expect(page.locator("iframe")).toBeHidden();
});

test("only the embed may be framed", async ({ page, host, baseURL }) => {
  const paths = ["embed/", "", "rules/", "docs/", "no-such-page"];
  await host(paths.map((path) => `<iframe src="${baseURL}${path}"></iframe>`).join(""));
  const shown = page.mainFrame().childFrames().map((frame) => frame.url());
  expect(shown.filter((url) => url.startsWith(baseURL))).toEqual([`${baseURL}embed/`]);
});

test("opened by itself, an embed answers at once and is accessible", async ({ page }) => {
  await page.goto(`embed/#example=${conflict.id}`);
  await expectVerdict(page, "rejected");
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
});

test("an embed explains a cluster's message, alone or beside a manifest", async ({ page }) => {
  const error = `error=${encodeURIComponent("follower pod node selector not set")}`;
  await page.goto(`embed/#${error}`);
  await expect(page.locator("[data-match]").first()).toHaveAttribute("data-match", "leader-not-scheduled");
  await page.goto(`embed/${await encodeLink(ruleNamed("leader-not-scheduled").failing)}&${error}`);
  await expect(page.getByRole("button", { name: "Found on line" })).toBeVisible();
});

test("an embed says that its link is damaged", async ({ page }) => {
  await page.goto(`embed/${(await encodeLink(conflict.failing)).slice(0, 60)}`);
  await expect(page.getByRole("alert")).toContainText("damaged");
});
