/** npm run check:installs: installs the last commit in both forms, outside the checkout, and runs the main job in each. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { listen } from "../cli/serve/http.ts";
import { open } from "../e2e/support/fixtures.ts";
import { runMainJob } from "../e2e/support/main-job.ts";
import { withBrowser } from "./browse.ts";

const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
const root = mkdtempSync(join(tmpdir(), "carryover installs "));
/** As in a person's shell: npm hands its own settings, and the checkout's programs, down to a script. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(?!config_(registry|cache)$)/.test(key)),
);
/** npm keeps the real one, for its cache and its registry. */
const user = { PATH: process.env.PATH, HOME: join(root, "user") };
env.PATH = env.PATH?.replace(/[^:]*node_modules\/\.bin:/g, "");

function run(folder: string, program: string, ...args: string[]): string {
  mkdirSync(join(root, folder), { recursive: true });
  return execFileSync(program, args, { cwd: join(root, folder), env, encoding: "utf8" });
}

async function check(form: string, command: string): Promise<void> {
  const cwd = join(root, "elsewhere");
  mkdirSync(cwd, { recursive: true });
  const said = (...args: string[]): string =>
    execFileSync(command, args, { cwd, env: user, encoding: "utf8" });
  assert.equal(said("--version").trim(), version);
  said("note", form, "--shelf", "rule");
  for (const args of [["wake"], ["recall", "/from the/"]]) assert.ok(said(...args).includes(form));
  said("connect", "codex");
  assert.match(said("status"), /Codex +connected/);
  said("disconnect");
  const probe = await listen(() => {}, 0, "127.0.0.1");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const server = spawn(command, ["--port", String(port)], { cwd, env: user });
  try {
    const [printed] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const url = `http://127.0.0.1:${port}/`;
    assert.ok(String(printed).includes(url), `${form}: the command did not start.`);
    await withBrowser(async (browser) =>
      runMainJob(await open(await browser.newPage(), url), await open(await browser.newPage(), url)),
    );
    console.log(`${form}: the command and the main job run.`);
  } finally {
    server.kill();
  }
}

try {
  run("clone", "git", "clone", "--quiet", process.cwd(), ".");
  run("clone", "npm", "pack", "--silent");
  run("global", "npm", "install", "--global", "--prefix", ".", join(root, "clone", `${name}-${version}.tgz`));
  run("local", "npm", "init", "--yes");
  run("local", "npm", "install", "--no-audit", `git+${pathToFileURL(join(root, "clone"))}`);
  rmSync(join(root, "clone"), { recursive: true });
  await check("From the tarball", join(root, "global/bin/carryover"));
  await check("From the git URL", join(root, "local/node_modules/.bin/carryover"));
} finally {
  rmSync(root, { recursive: true, force: true });
}
