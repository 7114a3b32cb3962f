import { defineConfig } from "@playwright/test";
import base from "../../playwright.config.ts";

// A test may have to download and compile every dependency.
export default defineConfig({ ...base, testDir: ".", testIgnore: [], outputDir: "../../test-results", webServer: undefined, timeout: 20 * 60_000 });
