import { build } from "vite";
import { expect, test } from "./support/fixtures.ts";

// The suites run in the page, as a script that its policy would refuse.
test.use({ bypassCSP: true });

test("the browser's store, folder and lock keep their contracts", async ({ app }) => {
  const lib = { entry: "worker/platform/testing/in-browser.ts", formats: ["iife"], name: "suite" };
  const define = { "import.meta.url": "location.href" };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    define,
    build: { write: false, lib },
  });
  await app.addScriptTag({ content: output[0].code });
  const names = await app.evaluate(() => Object.keys(suite.checks));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) await test.step(name, () => app.evaluate((check) => suite.checks[check](), name));
});
