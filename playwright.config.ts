import { resolve } from "node:path";
import { defineConfig } from "@playwright/test";
import { HEADLESS_SHELL } from "./e2e/support/chromium.ts";

/** Not the app's own port, so that tests run beside `npm start`. */
const port = process.env.E2E_PORT ?? "4748";
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CARRYOVER_STRICT),
  reporter: "list",
  use: {
    baseURL,
    actionTimeout: 30_000,
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Precaching the whole app in every profile is slow. Tests of offline use allow it.
    serviceWorkers: "block",
    launchOptions: HEADLESS_SHELL,
  },
  webServer: {
    command: `node bin/carryover.js --port ${port}`,
    url: baseURL,
    stderr: "ignore",
    env: { CARRYOVER_HOME: resolve(`.cache/e2e-home-${port}`) },
  },
});
