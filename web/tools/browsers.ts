import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { repoDir } from "./paths.ts";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
}

/** The Chromium that $CHROMIUM names, or one on PATH, or else Playwright's, which is installed on first use. */
export function chromiumPath(): string {
  const found = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  if (found) return found;
  if (!existsSync(chromium.executablePath())) {
    execFileSync("npx", ["playwright", "install", "--no-shell", "chromium"], { stdio: "inherit" });
  }
  return chromium.executablePath();
}

/** The Firefox that $FIREFOX names, or one on PATH, or else one that is installed on first use. */
export function firefoxPath(): string {
  const found = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  if (found) return found;
  const install = ["browsers", "install", "firefox@stable", "--path", join(repoDir, ".cache"), "--format", "{{path}}"];
  return execFileSync("npx", install, { encoding: "utf8" }).trim();
}
