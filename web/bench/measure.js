// Usage: measure EXPORT. Measures the built site in Chromium, and prints the figures as JSON for validator/conformance/bench.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { distDir } from "../tools/paths.ts";
import { asset, cold, exposeWorker, fragment, jobSet, median, memoryAfter, server, site, timeChecks, timeUntil, withQueues } from "./site.js";
import { onSlowLine } from "./slow-line.js";

const parts = [asset(/^engine\.wasm.*\.brotli$/), asset(/^engine-rest/)];

/** The least that a browser can do with the module: it takes the gzip file, which it unpacks itself. */
function fetchAndCompile(page) {
  return page.evaluate(async (url) => {
    const start = performance.now();
    const unpacked = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
    await WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
    return performance.now() - start;
  }, site + asset(/^engine.*\.gzip$/));
}

/** From creating the site's Worker, which fetches the module, until it has answered for the JobSet. */
function firstVerdict(page) {
  return page.evaluate(
    async ([url, text]) => {
      const start = performance.now();
      const worker = new Worker(url, { type: "module" });
      const next = (type) => new Promise((resolve) => (worker.onmessage = ({ data }) => data.type === type && resolve(data)));
      worker.postMessage({ id: 1, method: "validate", argument: { files: [{ name: "input.yaml", text }] } });
      if ((await next("result")).result.verdict !== "ok") throw new Error("the JobSet did not pass");
      return performance.now() - start;
    },
    [site + asset(/^worker/), jobSet],
  );
}

const openLink = (page) => timeUntil(page, site + fragment(jobSet), "[data-verdict=ok]");

/** The browser optimises the engine's code during these, so the first take twice as long as the last. */
const nextChecks = async (page) => median(await timeChecks(page, 200));

async function laterCheck(page) {
  await exposeWorker(page);
  await timeUntil(page, site + fragment(withQueues), "[data-verdict=ok]");
  // The rest of the engine loads, and the site is saved for offline use.
  await page.waitForTimeout(5000);
  return nextChecks(page);
}

async function inUse(page) {
  const loaded = new Set();
  page.on("request", (request) => loaded.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await exposeWorker(page);
  await timeUntil(page, site + fragment(withQueues), "[data-verdict=ok]");
  const decoder = asset(/^brotli.*\.wasm$/);
  for (const file of [...parts, decoder]) loaded.delete(`/${file}`);
  const pageSize = [...loaded].reduce((sum, path) => sum + gzipSync(readFileSync(join(distDir, path))).length, 0);
  const engineSize = parts.reduce((sum, part) => sum + statSync(join(distDir, part)).size, gzipSync(readFileSync(join(distDir, decoder))).length);

  const sound = await page.evaluate(() => window.lastRequest);
  const longestTask = await longestTaskWhileTyping(page);
  await page.evaluate((request) => (window.lastRequest = request), sound);
  return { engineSize, pageSize, longestTask, memoryEarly: await memoryAfter(page, 1000), memoryLate: await memoryAfter(page, 9000) };
}

async function longestTaskWhileTyping(page) {
  await page.locator(".cm-line", { hasText: "name: train" }).first().click();
  await page.keyboard.press("End");
  await page.waitForTimeout(1000);
  await page.evaluate(() => {
    window.longestTask = 0;
    const note = (tasks) => (window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map((task) => task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  // The name grows past its limit, so findings come and change too.
  await page.keyboard.type("-of-a-large-model-on-all-of-the-corpus-with-a-long-name", { delay: 150 });
  await page.locator("[data-verdict=rejected]").waitFor();
  return page.evaluate(() => window.longestTask);
}

/** Opens a cluster's export beside the JobSet, and then edits the JobSet. */
async function withExport(page) {
  await exposeWorker(page);
  await timeUntil(page, site + fragment(jobSet), "[data-verdict=ok]");
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open files" }).click();
  const start = performance.now();
  await (await chooser).setFiles(process.argv[2]);
  await page.getByText("5,000 Nodes").waitFor({ timeout: 600_000 });
  const openExport = performance.now() - start;
  return { openExport, checkWithExport: await nextChecks(page), memoryWithExport: await memoryAfter(page, 1) };
}

// These vary from one browser to the next, so they take turns in several.
const repeated = { fetchAndCompile, firstVerdict, openLink, laterCheck };
const times = Object.fromEntries(Object.keys(repeated).map((figure) => [figure, []]));
for (let i = 0; i < 7; i++) {
  for (const [figure, measure] of Object.entries(repeated)) times[figure].push(await cold(measure));
}
const medians = Object.fromEntries(Object.entries(times).map(([figure, each]) => [figure, median(each)]));
console.log(JSON.stringify({ ...medians, ...(await cold(inUse)), ...(await cold(withExport)), ...(await onSlowLine()) }));
server.close();
