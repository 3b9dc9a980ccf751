import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Computer } from "../../cli/testing/computer.ts";
import { isAvailable, startNginx, startS3, startWebdav } from "../../scripts/servers.ts";
import { startRelay } from "../../worker/sync/testing/relay.ts";
import { test as base, needs } from "../support/fixtures.ts";

const originOf = (workerInfo) => new URL(workerInfo.project.use.baseURL).origin;

function shared(program, start) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  const fixture = async ({}, use, workerInfo) => {
    const server = isAvailable(program) ? await start(originOf(workerInfo)) : undefined;
    await use(server);
    await server?.stop();
  };
  return [fixture, { scope: "worker", timeout: 600_000 }];
}

/** The servers start once. `webdav` and `s3` are the settings of a folder that is new to this test. */
export const test = base.extend({
  rclone: shared("rclone", startWebdav),
  nginx: shared("nginx", startNginx),
  weed: shared("weed", startS3),

  /** Stands between the browser and rclone, to record requests and to break them. */
  relay: async ({ rclone, guard }, use) => {
    needs(rclone, "rclone");
    const relay = await startRelay(rclone.url);
    guard.allowOrigin(relay.url);
    await use(relay);
    relay.stop();
  },

  webdav: async ({ rclone, relay }, use) => {
    await use({ type: "webdav", url: `${relay.url}${randomUUID()}/`, ...rclone.login });
  },

  /** Where rclone keeps the files of `webdav`. */
  directory: async ({ rclone, webdav }, use) => {
    await use(rclone.directory + new URL(webdav.url).pathname);
  },

  /** A user who has the built package, outside the checkout. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  computer: async ({}, use) => {
    const root = mkdtempSync(join(tmpdir(), "carryover package "));
    for (const path of ["package.json", ...JSON.parse(readFileSync("package.json", "utf8")).files])
      cpSync(path, join(root, path), { recursive: true });
    const computer = new Computer(root);
    await use(computer);
    await computer.remove();
    rmSync(root, { recursive: true });
  },

  s3: async ({ weed, guard }, use) => {
    needs(weed, "SeaweedFS");
    guard.allowOrigin(weed.url);
    await use({ type: "s3", url: `${weed.url}${randomUUID()}/`, ...weed.login });
  },
});
