import { existsSync, mkdtempSync, openAsBlob, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { openNotebook } from "../worker/notebook.ts";
import { nodePlatform } from "../worker/platform/node/platform.ts";
import { filesUnder } from "../worker/platform/testing/files.ts";
import { expect, test } from "./support/fixtures.ts";

const SAMPLES = ["../shared/samples", "worker/import/fixtures"].find(existsSync);
const REQUESTS = [
  {},
  { project: "shop" },
  { project: "shop", tokens: 600, query: "API" },
  { project: "shop", tokens: 8000, instructions: false },
];

test("Node and the browser make the same export and the same contexts of one log", async ({ app }) => {
  const home = mkdtempSync(join(tmpdir(), "carryover-hosts-"));
  const first = openNotebook(nodePlatform(home));
  const paths = filesUnder(SAMPLES).filter((path) => !path.endsWith("README.md"));
  const files = await Promise.all(
    paths.map(async (path) => new File([await openAsBlob(path)], relative(SAMPLES, path))),
  );
  expect((await first.importFiles(files, { project: "shop" })).added).toBeGreaterThan(30);
  const old = await first.note({ text: "The storefront uses React", project: "shop", shelf: "fact" });
  await first.note({
    text: "The storefront uses Svelte",
    project: "shop",
    shelf: "fact",
    replaces: [old.id],
  });

  const notebook = openNotebook(nodePlatform(home));
  const [hit] = (await notebook.recall("storefront react", { project: "shop" })).hits;
  expect([hit.note.text, hit.earlier[0].id]).toEqual(["The storefront uses Svelte", old.id]);
  const contexts = [];
  for (const request of REQUESTS) contexts.push(await notebook.context(request));
  expect(contexts[1].text).toContain("Svelte");
  const log = await (await notebook.exportLog()).text();
  rmSync(home, { recursive: true });

  const inBrowser = await app.evaluate(
    async ([log, requests]) => {
      await carryover.importFiles([new File([log], "carryover.txt")]);
      const contexts = [];
      for (const request of requests) contexts.push(await carryover.context(request));
      return { contexts, log: await (await carryover.exportLog()).text() };
    },
    [log, REQUESTS],
  );
  expect(inBrowser).toEqual({ contexts, log });
});
