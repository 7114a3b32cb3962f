// Measures the built site in Chromium, and prints the figures as JSON for validator/conformance/bench.
/* global Go */

import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../tools/browsers.ts";
import { distDir, repoDir } from "../tools/paths.ts";
import { siteServer } from "../tools/server.ts";

const sample = (name) => readFileSync(join(repoDir, "validator/testdata/speed", name), "utf8");
const jobSet = sample("jobset.yaml");
const withQueues = `${jobSet}---\n${sample("queues.yaml")}`;
const asset = (prefix) => `assets/${readdirSync(join(distDir, "assets")).find((name) => name.startsWith(prefix))}`;
const engine = asset("engine.wasm");

const server = siteServer(distDir);
await once(server.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${server.address().port}/`;
const link = (text) => `${site}#m=${deflateRawSync(text).toString("base64url")}`;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in a new browser, so that nothing is cached or compiled yet. */
async function cold(measure) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    const page = await browser.newPage({ bypassCSP: true });
    await page.goto(`${site}favicon.svg`);
    // A browser is busy with its own start for a moment.
    await page.waitForTimeout(2000);
    return await measure(page);
  } finally {
    await browser.close();
  }
}

function fetchAndCompile(page) {
  return page.evaluate(async (url) => {
    const start = performance.now();
    const unpacked = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
    await WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
    return performance.now() - start;
  }, site + engine);
}

/** From creating the site's Worker, which fetches the module, until it has answered for the JobSet. */
function firstVerdict(page) {
  return page.evaluate(
    async ([url, text]) => {
      const start = performance.now();
      const worker = new Worker(url, { type: "module" });
      const next = (type) => new Promise((resolve) => (worker.onmessage = ({ data }) => data.type === type && resolve(data)));
      await next("ready");
      worker.postMessage({ id: 1, method: "validate", argument: { files: [{ name: "input.yaml", text }] } });
      if ((await next("result")).result.verdict !== "ok") throw new Error("the JobSet did not pass");
      return performance.now() - start;
    },
    [site + asset("worker"), jobSet],
  );
}

/** From the start of navigation to a link with the JobSet, until its verdict is in the page. */
async function openLink(page) {
  await page.addInitScript(() => {
    window.verdictAt = new Promise((resolve) => {
      const look = () => document.querySelector("[data-verdict=ok]") && resolve(performance.now());
      new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
    });
  });
  await page.goto(link(jobSet), { waitUntil: "commit" });
  return page.evaluate(() => window.verdictAt);
}

async function inUse(page) {
  const loaded = new Set();
  page.on("request", (request) => loaded.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        window.engineWorker = this;
      }
    };
  });
  await page.goto(link(withQueues));
  await page.locator("[data-verdict=ok]").waitFor();
  loaded.delete(`/${engine}`);
  const pageSize = [...loaded].reduce((sum, path) => sum + gzipSync(readFileSync(join(distDir, path))).length, 0);

  const longestTask = await longestTaskWhileTyping(page);
  const laterCheck = median(await timeChecks(page, 200));
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const resume = Go.prototype._resume;
    Go.prototype._resume = function () {
      globalThis.engineMemory = this._inst.exports.mem;
      resume.call(this);
    };
  });
  const memoryAfter = async (checks) => (await timeChecks(page, checks)) && worker.evaluate(() => globalThis.engineMemory.buffer.byteLength);
  return { pageSize, longestTask, laterCheck, memoryEarly: await memoryAfter(800), memoryLate: await memoryAfter(9000) };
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

/** Round trips to the page's own Worker, each with another edit to the JobSet. */
function timeChecks(page, count) {
  return page.evaluate(
    async ([template, count]) => {
      const times = [];
      for (let i = 0; i < count; i++) {
        const text = template.replaceAll("train", `train${Math.random().toString(36).slice(2, 8)}`);
        const start = performance.now();
        window.engineWorker.postMessage({ id: -1, method: "validate", argument: { files: [{ name: "input.yaml", text }] } });
        const { data } = await new Promise((resolve) => window.engineWorker.addEventListener("message", resolve, { once: true }));
        times.push(performance.now() - start);
        if (data.id === -1 && data.result.objects[0].stages.queue !== "passed") throw new Error("the queue stage did not pass");
      }
      return times;
    },
    [withQueues, count],
  );
}

const starts = [];
for (let i = 0; i < 7; i++) {
  starts.push({ fetchAndCompile: await cold(fetchAndCompile), firstVerdict: await cold(firstVerdict), openLink: await cold(openLink) });
}
const start = Object.fromEntries(Object.keys(starts[0]).map((figure) => [figure, median(starts.map((each) => each[figure]))]));
const engineSize = statSync(join(distDir, engine)).size;
console.log(JSON.stringify({ engineSize, ...start, ...(await cold(inUse)) }));
server.close();
