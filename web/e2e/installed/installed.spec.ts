// `make test-dist` runs these on dist/ and on the last commit, in a folder outside the checkout.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { encodeLink } from "../../src/link.ts";
import { repoDir } from "../../tools/paths.ts";
import { plainServer, test } from "../support/hosts.ts";
import { conflict, expectVerdict } from "../support/site.ts";

const modulePath = "github.com/jobsetcheck/jobsetcheck";
const version = process.env.VERSION;
const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: repoDir, encoding: "utf8" }).trim();

let outside;

test.beforeEach(() => (outside = mkdtempSync(join(tmpdir(), "jobsetcheck-"))));
test.afterEach(() => rmSync(outside, { recursive: true }));

/** Runs Go so that it fetches this module, and only this one, from a local git URL. */
function go(args, cwd = outside) {
  const env = {
    ...process.env,
    GOBIN: outside,
    GOPRIVATE: "github.com/jobsetcheck",
    GIT_ALLOW_PROTOCOL: "file",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(repoDir)}.insteadOf`,
    GIT_CONFIG_VALUE_0: `https://${modulePath}`,
  };
  return execFileSync("go", args, { cwd, env, input: conflict.failing.text, encoding: "utf8", stdio: "pipe" });
}

function unpack(suffix) {
  const name = `jobsetcheck-${version}-${suffix}`;
  execFileSync("tar", ["-xzf", join(repoDir, "dist", `${name}.tar.gz`)], { cwd: outside });
  return join(outside, name);
}

function expectWorkingCommand(command) {
  const { status, stdout } = spawnSync(command, ["--output=json", "-"], { cwd: outside, input: conflict.failing.text, encoding: "utf8" });
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "rejected", findings: [{ rule: conflict.id }] });
}

test("the site's archive checks a manifest from a plain server", async ({ page, listen }) => {
  await page.goto(`${await listen(plainServer(unpack("site")))}/${await encodeLink(conflict.failing)}`);
  await expectVerdict(page, "rejected");
});

test("this platform's archive holds a working command that knows its version", () => {
  const folder = unpack(go(["env", "GOOS", "GOARCH"]).trim().replace("\n", "-"));
  expect(readdirSync(folder).sort()).toEqual(["LICENSE", "NOTICE", "jobsetcheck", "kubectl-jobsetcheck", "licenses"]);
  for (const name of ["jobsetcheck", "kubectl-jobsetcheck"]) expectWorkingCommand(join(folder, name));
  expect(execFileSync(join(folder, "jobsetcheck"), ["--version"], { encoding: "utf8" })).toContain(version);
});

test("go install gives a working command", () => {
  go(["install", "-trimpath", `${modulePath}/validator/cmd/jobsetcheck@${commit}`]);
  expectWorkingCommand(join(outside, "jobsetcheck"));
});

test("a separate module can call validator.Validate", () => {
  const caller = join(outside, "caller");
  mkdirSync(caller);
  writeFileSync(
    join(caller, "main.go"),
    `package main

import (
	"fmt"
	"io"
	"os"

	"${modulePath}/validator"
)

func main() {
	text, _ := io.ReadAll(os.Stdin)
	report := validator.Validate(validator.Request{Files: []validator.File{{Name: "a.yaml", Text: string(text)}}})
	fmt.Println(report.Verdict, report.Findings[0].Rule)
}
`,
  );
  go(["mod", "init", "example.org/caller"], caller);
  go(["get", `${modulePath}/validator@${commit}`], caller);
  go(["mod", "tidy"], caller);
  expect(go(["run", "-trimpath", "."], caller)).toBe(`rejected ${conflict.id}\n`);
});
