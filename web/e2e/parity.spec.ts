// The shipped module is built from a pruned vendor tree, for another platform, and then rewritten. Its answers must not differ.
import { execFile } from "node:child_process";
import { isDeepStrictEqual, promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { repoDir } from "../tools/paths.ts";
import { conflict, expectVerdict } from "./support/site.ts";

// "make test-parity" takes every case.
const stride = Number(process.env.PARITY_STRIDE ?? 5);

async function nativeReports() {
  const command = ["run", "-trimpath", "./validator/internal/recording/reports", `-stride=${stride}`];
  const { stdout } = await promisify(execFile)("go", command, { cwd: repoDir, maxBuffer: Infinity });
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

test("the module in the page's Worker gives the native report for the recorded cases", async ({ page }) => {
  test.setTimeout(20 * 60_000);
  const cases = await nativeReports();
  expect(cases.length).toBeGreaterThan(7000 / stride);
  await page.goto(`./#example=${conflict.id}`);
  await expectVerdict(page, "rejected");
  const [worker] = page.workers();

  while (cases.length > 0) {
    const batch = cases.splice(0, 200);
    const requests = batch.map(({ request }) => JSON.stringify(request));
    const answers = await worker.evaluate((all) => Promise.all(all.map((json) => globalThis.jobsetcheck.validate(json))), requests);
    for (const [i, { name, report }] of batch.entries()) {
      // Playwright records each expect as a step, which is too slow for thousands.
      if (!isDeepStrictEqual(JSON.parse(answers[i]), report)) expect(JSON.parse(answers[i]), name).toEqual(report);
    }
  }
});
