import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{worker,app,scripts,cli}/**/*.test.{ts,js}"],
    setupFiles: ["worker/testing/seed.ts"],
    testTimeout: 120_000,
  },
});
