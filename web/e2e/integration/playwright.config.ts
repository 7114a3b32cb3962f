import { defineConfig } from "@playwright/test";
import base from "../../playwright.config.ts";

// These tests need programs that make cannot install: Hugo, MkDocs and WebKitGTK.
export default defineConfig({ ...base, testDir: ".", testIgnore: [], outputDir: "../../test-results" });
