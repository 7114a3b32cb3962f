// The built site on loopback, and what every measurement of it needs.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../tools/browsers.ts";
import { distDir, repoDir } from "../tools/paths.ts";
import { siteServer } from "../tools/server.ts";

const sample = (name) => readFileSync(join(repoDir, "validator/testdata/speed", name), "utf8");
export const jobSet = sample("jobset.yaml");
export const withQueues = `${jobSet}---\n${sample("queues.yaml")}`;

const assets = readdirSync(join(distDir, "assets"), { recursive: true });
export const asset = (pattern) => `assets/${assets.find((file) => pattern.test(basename(file)))}`;

export const server = siteServer(distDir);
await once(server.listen(0, "127.0.0.1"), "listening");
export const site = `http://127.0.0.1:${server.address().port}/`;
export const fragment = (text) => `#m=${deflateRawSync(text).toString("base64url")}`;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs in a new browser, so that nothing is cached or compiled yet. */
export async function cold(measure) {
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

/** From the start of navigation to an address, until an element is in the page. */
export async function timeUntil(page, address, selector) {
  await page.addInitScript((selector) => {
    window.shownAt = new Promise((resolve) => {
      const look = () => document.querySelector(selector) && resolve(performance.now());
      new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
    });
  }, selector);
  await page.goto(address, { waitUntil: "commit" });
  return page.evaluate(() => window.shownAt);
}

/** Has the page keep its Worker as engineWorker, and the last check of its own text as lastRequest. */
export function exposeWorker(page) {
  return page.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(message) {
        window.engineWorker = this;
        if (message.method === "validate" && message.id !== -1 && message.argument.siteURL) window.lastRequest = message.argument;
        super.postMessage(message);
      }
    };
  });
}

/** Round trips to the page's own Worker, each with its last request and another edit to the JobSet. */
export function timeChecks(page, count) {
  return page.evaluate(async (count) => {
    const times = [];
    for (let i = 0; i < count; i++) {
      const files = window.lastRequest.files.map(({ name, text }) => ({ name, text: text.replaceAll("train", `train${Math.random().toString(36).slice(2, 8)}`) }));
      const start = performance.now();
      window.engineWorker.postMessage({ id: -1, method: "validate", argument: { ...window.lastRequest, files } });
      let data;
      // The Worker reports its progress first.
      while (data?.id !== -1) ({ data } = await new Promise((resolve) => window.engineWorker.addEventListener("message", resolve, { once: true })));
      times.push(performance.now() - start);
      if (data.result.objects[0].stages.queue !== "passed") throw new Error("the queue stage did not pass");
    }
    return times;
  }, count);
}

/** The size of the engine's memory after some more checks. It never shrinks. */
export async function memoryAfter(page, checks) {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { prototype } = globalThis.Go;
    const resume = (globalThis.resume ??= prototype._resume);
    prototype._resume = function () {
      globalThis.engineMemory = this._inst.exports.mem;
      resume.call(this);
    };
  });
  await timeChecks(page, checks);
  return worker.evaluate(() => globalThis.engineMemory.buffer.byteLength);
}
