// Measures the site through a proxy that is one line of 20 Mbit/s, and gzips text as a host does.

import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { cold, fragment, median, site, timeUntil, withQueues } from "./site.js";

const bytesPerMs = 20e6 / 8 / 1000;
const packetBytes = 16_384;

let sent = 0;
let freeAt = 0;
const proxy = createServer(async (request, response) => {
  const answer = await fetch(new URL(request.url, site));
  const isText = /text|json|svg|wasm/.test(answer.headers.get("content-type"));
  const whole = Buffer.from(await answer.arrayBuffer());
  const body = isText ? gzipSync(whole) : whole;
  response.writeHead(answer.status, { ...Object.fromEntries(answer.headers), "content-length": body.length, ...(isText && { "content-encoding": "gzip" }) });
  for (let at = 0; at < body.length && !response.destroyed; at += packetBytes) {
    const packet = body.subarray(at, at + packetBytes);
    // A timer is late by a little, which must not slow the line.
    freeAt = Math.max(freeAt, performance.now() - 10) + packet.length / bytesPerMs;
    await setTimeout(Math.max(0, freeAt - performance.now()));
    sent += packet.length;
    response.write(packet);
  }
  response.end();
});

export async function onSlowLine() {
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const open = async (hash, selector) => {
    const runs = [];
    for (let i = 0; i < 3; i++) {
      await cold(async (page) => {
        sent = 0;
        runs.push({ time: await timeUntil(page, `http://127.0.0.1:${proxy.address().port}/${hash}`, selector), sent });
      });
    }
    return { time: median(runs.map(({ time }) => time)), sent: median(runs.map(({ sent }) => sent)) };
  };
  const manifest = await open(fragment(withQueues), "[data-verdict=ok]");
  const example = await open("#example=quota-exceeded", "[data-verdict=never-admitted]");
  const message = await open(`#error=${encodeURIComponent("follower pod node selector not set")}`, "[data-match]");
  proxy.close();
  return { bytesBeforeVerdict: manifest.sent, slowManifest: manifest.time, slowExample: example.time, slowMessage: message.time };
}
