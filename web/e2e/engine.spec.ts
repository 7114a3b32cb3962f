import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { exampleFiles } from "../tools/example-files.ts";
import { repoDir } from "../tools/paths.ts";
import { engineFile, expect, holdEngine, pack, restOfEngine, test } from "./support/checker.ts";
import { jobSet, misspelt, named } from "./support/manifests.ts";

/** Runs code in the engine's Worker, without waiting for it to end. */
const inWorker = (checker, code) => checker.page.workers().at(-1).evaluate(`setTimeout(() => { ${code} }), null`);

test("the page is small, and editable while the engine loads", async ({ newTab }) => {
  const checker = await newTab();
  const bodies = [];
  checker.page.on("response", (response) => response.url().includes("brotli") || bodies.push(response.body()));
  const release = await holdEngine(checker.page);
  await checker.goto();
  await checker.paste(misspelt);
  await checker.expectText(misspelt);
  await expect(checker.page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();
  await expect(checker.verdict).toHaveCount(0);
  const gzipped = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(gzipped).toBeGreaterThan(50_000);
  expect(gzipped).toBeLessThanOrEqual(250_000);

  checker.page.removeAllListeners("response");
  release();
  await checker.expectVerdict("rejected");
  await expect(checker.page.getByRole("progressbar")).toHaveCount(0);
});

test("the settings keep their place when the engine has loaded", async ({ newTab }) => {
  const checker = await newTab();
  const release = await holdEngine(checker.page);
  await checker.goto();
  const place = () => checker.page.getByLabel("This is my whole queue set-up").boundingBox();
  const before = await place();
  release();
  await expect(checker.page.getByLabel("JobSet release")).toBeEnabled();
  expect(await place()).toEqual(before);
});

const rayJob = exampleFiles("kinds").find(({ id }) => id.includes("rayjob")).text;

test("a queued JobSet is checked before the rest of the engine arrives, and another kind waits for it", async ({ newTab }) => {
  const checker = await newTab();
  const queued = ["jobset.yaml", "queues.yaml"].map((name) => readFileSync(join(repoDir, "validator/testdata/speed", name), "utf8")).join("---\n");
  const release = await holdEngine(checker.page, restOfEngine);
  await checker.goto(`#m=${pack(queued)}`);
  await checker.expectVerdict("ok");
  await checker.paste(misspelt);
  await checker.expectVerdict("rejected");
  await expect(checker.page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();

  await checker.paste(rayJob);
  await expect(checker.section("Results")).toHaveAttribute("aria-busy", "true");
  release();
  await checker.expectVerdict("ok");
  await expect(checker.section("Objects")).toContainText("RayJob");
  await expect(checker.page.getByRole("progressbar")).toHaveCount(0);
  expect(checker.page.workers()).toHaveLength(1);
});

test("if the rest of the engine cannot be fetched, the page says so and gives no verdict", async ({ newTab }) => {
  const checker = await newTab();
  await checker.page.route(restOfEngine, (route) => route.fulfill({ status: 404 }));
  await checker.goto(`#m=${pack(rayJob)}`);
  await expect(checker.page.locator(".verdict")).toContainText(/did not load.*404.*reload the page/);
  await expect(checker.verdict).toHaveCount(0);

  await checker.page.unroute(restOfEngine);
  await checker.button("Try again").click();
  await checker.expectVerdict("ok");
});

test("only a text that needs another project's schemas fetches them, and a failure to do so gives no verdict", async ({ newTab }) => {
  const checker = await newTab();
  const fetched = [];
  let reachable = false;
  await checker.page.route("**/*.jsonl", (route) => {
    fetched.push(/\/(\w+)-v/.exec(route.request().url())[1]);
    return reachable ? route.fallback() : route.abort();
  });
  await checker.goto();
  await checker.paste(misspelt);
  await checker.expectVerdict("rejected");
  expect(fetched).toEqual([]);

  await checker.paste(rayJob);
  await checker.expectVerdict("not-checked");
  await expect(checker.verdict).toContainText("schemas of kuberay-v1.6 could not be fetched");

  reachable = true;
  await checker.paste(rayJob.replace("\nspec:", "\nspce: {}\nspec:"));
  await checker.expectVerdict("rejected");
  expect([...new Set(fetched)]).toEqual(["kuberay"]);
});

test("the engine warms up on a sample while the editor is empty", async ({ newTab }) => {
  const checker = await newTab();
  await checker.page.addInitScript(() => {
    const checked = (globalThis.checked = []);
    globalThis.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener("message", ({ data }) => data.result?.objects && checked.push(data.result));
      }
    };
  });
  await checker.goto();
  // A sample with an error would leave the later stages cold.
  const stages = { apply: "passed", children: "passed", queue: "passed" };
  await expect.poll(() => checker.page.evaluate(() => globalThis.checked.at(-1)?.objects[0].stages)).toEqual(stages);
  await expect(checker.verdict).toHaveCount(0);
});

test("a failed load says why, and can be retried", async ({ newTab }) => {
  const checker = await newTab();
  const status = checker.page.locator(".verdict");
  await checker.page.route(engineFile, (route) => route.fulfill({ status: 503 }));
  await checker.goto();
  await checker.paste(jobSet);
  await expect(status).toContainText(/did not load.*503/);

  await checker.page.route(engineFile, (route) => route.fulfill({ body: "<p>Sign in to this network</p>" }));
  await checker.button("Try again").click();
  await expect(status).not.toContainText("503");
  await expect(status).toContainText("did not load");
  await expect(checker.verdict).toHaveCount(0);

  await checker.page.unroute(engineFile);
  await checker.button("Try again").click();
  await checker.expectVerdict("ok");
});

test("the module refuses a bad argument and answers the next call", async ({ checker }) => {
  const [refusal, report] = await checker.page.workers()[0].evaluate(async (text) => {
    const { validate } = globalThis.jobsetcheck;
    return [await validate("{").catch((error) => error.message), await validate(JSON.stringify({ files: [{ name: "a.yaml", text }] }))];
  }, misspelt);
  expect(refusal).toContain("the argument cannot be read");
  expect(JSON.parse(report)).toMatchObject({ verdict: "rejected", findings: [{ rule: "unknown-field", file: "a.yaml", line: 9 }] });
});

test("an internal error is reported, and the next check works", async ({ checker }) => {
  await checker.paste(misspelt);
  await checker.expectVerdict("rejected");
  await inWorker(
    checker,
    `const { validate } = jobsetcheck;
     jobsetcheck.validate = async () => { jobsetcheck.validate = validate; throw new Error("internal error: index out of range"); };`,
  );
  await checker.paste(jobSet);
  await checker.expectVerdict("not-checked");
  await expect(checker.verdict).toContainText("Internal error: index out of range");
  await checker.button("Try again").click();
  await checker.expectVerdict("ok");
});

test("a Worker that crashes, and one that is stuck, are replaced with the text intact and saved", async ({ newTab }) => {
  const checker = await (await newTab()).goto();
  await checker.paste(jobSet);
  await checker.expectVerdict("ok");
  await checker.expectReady();

  await inWorker(checker, `jobsetcheck.validate = () => { throw new RangeError("Maximum call stack size exceeded"); };`);
  await checker.paste(misspelt);
  await checker.expectVerdict("rejected");
  await expect(checker.page.getByRole("progressbar")).toHaveCount(0);

  await inWorker(checker, "for (;;);");
  await checker.paste(named("stuck"));
  await expect(checker.button("Restart the engine")).toBeVisible();
  await checker.expectVerdict("ok");
  await checker.expectText(named("stuck"));
  await checker.button("Saved work").click();
  await expect(checker.section("Recent").locator(".saved-name")).toHaveText(["JobSet stuck", "JobSet train", "JobSet train"]);
});
