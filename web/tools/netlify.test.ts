import { readFileSync } from "node:fs";
import { join } from "node:path";
import { resolveConfig } from "@netlify/config";
import { describe, expect, test } from "vitest";
import { headersFor } from "./headers.ts";
import { distDir, repoDir } from "./paths.ts";

const resolve = (context) => resolveConfig({ cwd: repoDir, repositoryRoot: repoDir, context, branch: "main", offline: true, buffer: true });

describe.each(["production", "deploy-preview", "branch-deploy"])("Netlify's parser, for %s", (context) => {
  test("builds the site with pinned tools", async () => {
    const { build } = (await resolve(context)).config;
    expect(build.command).toBe("make site");
    expect(build.publish).toBe(distDir);
    expect(build.environment.NODE_VERSION).toMatch(/^\d+\.\d+\.\d+$/);
    const language = /^go (\d+\.\d+)/m.exec(readFileSync(join(repoDir, "go.mod"), "utf8"))[1];
    expect(build.environment.GO_VERSION).toMatch(new RegExp(`^${language}\\.\\d+$`));
  });

  test("reads the headers that the local server sends", async () => {
    const { config, logs } = await resolve(context);
    expect(logs.stderr).toEqual([]);
    expect(config.headers.map((rule) => rule.for)).toEqual(["/*", "/embed/*", "/assets/*"]);
    for (const rule of config.headers) expect(headersFor(rule.for.replace("*", ""))).toMatchObject(rule.values);
  });
});

test.each(["/", "/embed/"])("the policy of %s admits no other origin and nothing inline", (path) => {
  const policy = headersFor(path)["Content-Security-Policy"].replace("frame-ancestors *", "");
  expect(policy).toContain("default-src 'none'");
  const sources = policy.split(";").flatMap((directive) => directive.trim().split(" ").slice(1));
  expect(new Set(sources)).toEqual(new Set(["'none'", "'self'", "'wasm-unsafe-eval'", "data:"]));
});
