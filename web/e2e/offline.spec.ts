import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, extname, join } from "node:path";
import { expect } from "@playwright/test";
import { exampleFiles } from "../tools/example-files.ts";
import { writeServiceWorker } from "../tools/offline.ts";
import { distDir } from "../tools/paths.ts";
import { siteServer } from "../tools/server.ts";
import { plainServer, stop, test } from "./support/hosts.ts";
import { conflict, expectVerdict } from "./support/site.ts";

test.use({ serviceWorkers: "allow" });

const example = `#example=${conflict.id}`;
const controlled = (page) => expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");

/** A server for a copy of the built site, as a deploy in which every hashed file's name starts with the label. */
async function deploy(label) {
  const site = test.info().outputPath(label);
  cpSync(distDir, site, { recursive: true, filter: (source) => !source.endsWith("assets") });
  const files = readdirSync(join(distDir, "assets"), { recursive: true }).filter((file) => extname(file) && !file.startsWith("pages-"));
  for (const file of files) cpSync(join(distDir, "assets", file), join(site, "assets", dirname(file), `${label}-${basename(file)}`));

  const anyName = new RegExp(files.map((file) => basename(file)).join("|"), "g");
  for (const file of readdirSync(site, { recursive: true }).filter((name) => /\.(html|js|css)$/.test(name))) {
    writeFileSync(join(site, file), readFileSync(join(site, file), "utf8").replace(anyName, `${label}-$&`));
  }
  await writeServiceWorker(site);
  return siteServer(site);
}

/** The deploys whose files a page has loaded. */
const deploysIn = (page) =>
  page.evaluate(() => [...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => /assets\/(?:packed\/)?(\w+)-/.exec(name)?.[1] ?? []))]);

test("after one visit, the whole site works without its server", async ({ page, context, listen }) => {
  const server = plainServer(distDir, "/check/");
  const site = `${await listen(server)}/check/`;
  await page.goto(site);
  await controlled(page);
  stop(server);
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");

  await page.goto(`${site}rules/${conflict.id}`);
  await page.getByRole("link", { name: "Open the failing example" }).click();
  await expectVerdict(page, "rejected");

  // Its schemas are not in the module.
  await page.goto(`${site}#example=${exampleFiles("kinds").find(({ id }) => id.includes("trainjob")).id}`);
  await expectVerdict(page, "ok");

  const response = await page.goto(`${site}docs/embed/`);
  expect(response.headers()["content-security-policy"]).toContain("default-src 'none'");
  const embed = page.locator("iframe").first().contentFrame();
  await embed.getByRole("button", { name: "Check" }).click();
  await expectVerdict(embed, "rejected");
});

test("a new deploy shows on the next visit, and an open tab keeps its own files", async ({ page: oldTab, context, listen }) => {
  // In a driven Chromium, a navigation may never end if it reaches a service worker that is being replaced.
  // The browser looks for a new worker when it likes, so sw.js changes only once the new page has loaded.
  let files = await deploy("one");
  let worker = files;
  const server = createServer((request, response) => (request.url === "/sw.js" ? worker : files).emit("request", request, response));
  const site = `${await listen(server)}/`;
  await oldTab.goto(site);
  await controlled(oldTab);

  const visitNew = async (label) => {
    files = await deploy(label);
    const tab = await context.newPage();
    await tab.goto(site + example);
    await expectVerdict(tab, "rejected");
    expect(await deploysIn(tab)).toEqual([label]);

    worker = files;
    // An update may join one that is under way and got the old sw.js, so it is asked for until it takes.
    const savedAfterUpdate = async () => {
      await (await navigator.serviceWorker.ready).update();
      const newest = await caches.open((await caches.keys()).at(-1));
      return (await newest.keys()).map(({ url }) => url).join();
    };
    await expect.poll(() => tab.evaluate(savedAfterUpdate)).toContain(`assets/packed/${label}-engine`);
    // The old worker reads as activated too, until the new one has stopped waiting and taken its place.
    const handover = async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      return (installing ?? waiting ?? active).state;
    };
    await expect.poll(() => tab.evaluate(handover)).toBe("activated");
    return tab;
  };
  await (await visitNew("two")).close();

  // The old tab fetches its examples only now, when the server no longer has them.
  await (await context.newCDPSession(oldTab)).send("Network.clearBrowserCache");
  await oldTab.goto(site + example);
  await expectVerdict(oldTab, "rejected");
  expect(await deploysIn(oldTab)).toEqual(["one"]);

  const tab = await visitNew("three");
  await expect.poll(() => tab.evaluate(async () => (await caches.keys()).length)).toBe(2);
  stop(server);
  await tab.reload();
  await expectVerdict(tab, "rejected");
  expect(await deploysIn(tab)).toEqual(["three"]);
});
