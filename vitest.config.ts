import { defineConfig } from "vitest/config";

/** These replace a module, so they share their modules with no other file. */
const MOCKING = ["worker/backup/dated-backups.test.ts"];

export default defineConfig({
  test: {
    setupFiles: ["worker/testing/seed.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    // By default one core is left idle, which on a small machine is half of it.
    maxWorkers: "100%",
    // Tests change the shapes that code sees too often for V8's eager optimising to pay.
    execArgv: ["--no-turbo-inlining", "--interrupt-budget=1000000"],
    projects: [
      {
        extends: true,
        test: {
          name: "shared",
          include: ["{worker,app,scripts,cli}/**/*.test.{ts,js}"],
          exclude: MOCKING,
          // Loading and warming up the core anew for each file would take longer than most files' tests.
          isolate: false,
        },
      },
      { extends: true, test: { name: "isolated", include: MOCKING } },
    ],
  },
});
