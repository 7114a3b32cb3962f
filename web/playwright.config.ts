import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tools/browsers.ts";

const port = process.env.TEST_PORT ?? "8181";
const baseURL = `http://localhost:${port}/`;

export default defineConfig({
  testDir: "e2e",
  testIgnore: ["installed/**", "integration/**"],
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // A test that passes only on a retry is reported as flaky.
  retries: process.env.CI ? 2 : 0,
  // Each test compiles the engine, which takes long on a busy machine.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: {
    baseURL,
    launchOptions: { executablePath: chromiumPath() },
    // The service worker would hide requests from page.route. Its own tests allow it.
    serviceWorkers: "block",
  },
  webServer: { command: "npm run --silent serve", env: { PORT: port }, url: baseURL, timeout: 180_000 },
});
