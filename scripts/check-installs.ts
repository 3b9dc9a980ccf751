/** npm run check:installs: installs the last commit in both forms, outside the checkout, and runs the main job in each. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { listen } from "../cli/serve/http.ts";
import { callTool, mcpClient } from "../cli/testing/mcp.ts";
import { HEADLESS_SHELL } from "../e2e/support/chromium.ts";
import { examplesIn } from "../e2e/support/docs.ts";
import { open } from "../e2e/support/fixtures.ts";
import { runMainJob } from "../e2e/support/main-job.ts";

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

/** A file is imported and an agent corrects it. Gives the log, and the context on which the command and the library agree. */
async function correctedContext(command: string, dependent: string): Promise<{ log: string; text: string }> {
  const options = {
    cwd: dependent,
    env: { ...user, HOME: mkdtempSync(join(root, "user ")) },
    encoding: "utf8",
  } as const;
  const said = (...args: string[]): string => execFileSync(command, args, options);
  const program = (code: string): string =>
    execFileSync(process.execPath, ["--input-type=module", "-e", code], options);
  said("import", resolve("worker/import/fixtures/MEMORY.md"), "--project", "shop");
  const agent = await mcpClient({
    command,
    args: ["mcp", "--project", "shop"],
    env: options.env as Record<string, string>,
  });
  const replaces = /\[(\w+)\]/.exec(await callTool(agent, "recall", { query: "5555" }))?.slice(1);
  assert.match(
    await callTool(agent, "note", { text: "The dev server's port is 6060", replaces }),
    /It replaces/,
  );
  await agent.close();
  const [example] = examplesIn("docs/reference/library.md", "mjs");
  const text = program(example).trimEnd();
  const notesIn = (context: string): string[] => context.split("\n").filter((line) => line.startsWith("["));
  assert.match(text, /port is 6060/);
  assert.deepEqual(notesIn(said("wake", "--project", "shop")), notesIn(text));

  const typed = `${example}// @ts-expect-error: it is no shelf\nawait notebook.note({ text: "a", shelf: "top" });\n`;
  writeFileSync(join(dependent, "typed.mts"), typed);
  execFileSync(
    resolve("node_modules/.bin/tsc"),
    ["--strict", "--noEmit", "--module", "nodenext", "typed.mts"],
    options,
  );
  return { log: said("export"), text };
}

async function check(form: string, command: string, dependent: string): Promise<void> {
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
    const { log, text } = await correctedContext(command, dependent);
    const newPage = async (serviceWorkers: "allow" | "block") =>
      open(await browser.newPage({ serviceWorkers }), url);
    await runMainJob(await newPage("allow"), await newPage("block"));
    const restored = `carryover.importFiles([new File([${JSON.stringify(log)}], "log")])`;
    const context = `${restored}.then(() => carryover.context({ project: "shop" })).then(({ text }) => text)`;
    assert.equal(await (await newPage("block")).evaluate(context), text);
    console.log(`${form}: the command, the library and the main job run.`);
  } finally {
    for (const context of browser.contexts()) await context.close();
    server.kill();
  }
}

const browser = await chromium.launch(HEADLESS_SHELL);
try {
  run("clone", "git", "clone", "--quiet", process.cwd(), ".");
  // The install from git builds with packages that it fetches itself, so this build can borrow the checkout's.
  symlinkSync(realpathSync("node_modules"), join(root, "clone/node_modules"));
  run("clone", "npm", "pack", "--silent");
  run("global", "npm", "install", "--global", "--prefix", ".", join(root, "clone", `${name}-${version}.tgz`));
  run("local", "npm", "init", "--yes");
  run(
    "local",
    "npm",
    "install",
    "--no-audit",
    "--prefer-offline",
    `git+${pathToFileURL(join(root, "clone"))}`,
  );
  rmSync(join(root, "clone"), { recursive: true });
  await check("From the tarball", join(root, "global/bin/carryover"), join(root, "global/lib"));
  await check("From the git URL", join(root, "local/node_modules/.bin/carryover"), join(root, "local"));
} finally {
  await browser.close();
  rmSync(root, { recursive: true, force: true });
}
