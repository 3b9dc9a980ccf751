/** No real service is touched: the test's PATH holds only a stand-in for systemctl, or nothing. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { modelFolder } from "../../scripts/model.ts";
import { onPath } from "../../scripts/programs.js";
import { freePorts, isAvailable } from "../../scripts/servers.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { commandLine } from "../clients/shell.ts";
import { Computer } from "../testing/computer.ts";
import { loginForms, textOf, wordsIn } from "./login-forms.ts";

const onLinux = test.runIf(process.platform === "linux");
const formsOf = (platform, userHome = "/home/u") => loginForms({ platform, userHome, env: {} }, 501);

async function setUp() {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const folder = await modelFolder();
  const hub = createServer(({ url }, response) =>
    response.end(readFileSync(join(folder, url.split("/resolve/main/")[1]))),
  );
  await once(hub.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void hub.close());
  // As if a page had paired there, so that the usual port stays free.
  const url = `http://127.0.0.1:${(await freePorts(1))[0]}/`;
  await nodePlatform(computer.home).store.local.set("paired-urls", [url]);
  return { computer, url, env: { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}` } };
}

onLinux("connect --yes gets the model and adds a unit, whose command serves until disconnect", async () => {
  const { computer, url, env } = await setUp();
  const [unit] = formsOf("linux", computer.user);
  mkdirSync(computer.env.PATH);
  writeFileSync(join(computer.env.PATH, "systemctl"), '#!/bin/sh\necho "$@" >> "$HOME/asked"\n', {
    mode: 0o755,
  });
  const reached = [];
  const proxy = createServer().on("connect", ({ url }, socket) => reached.push(url) && socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const proxied = {
    HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}`,
    NO_PROXY: new URL(env.HF_ENDPOINT).host,
  };
  const asked = () => readFileSync(join(computer.user, "asked"), "utf8");
  expect(await computer.ok(["connect", "codex", "gemini"], { env })).toContain("connect --yes");
  expect([existsSync(unit.file), await computer.json(["model"])]).toEqual([false, null]);

  expect(await computer.ok(["connect", "codex", "--yes"], { env: { ...env, ...proxied } })).toContain(
    `${url}#/sync?home=`,
  );
  expect(asked()).toBe("--user enable carryover.service\n--user restart carryover.service\n");
  expect(await computer.json(["model"])).toMatchObject({ isDefault: true });
  const text = readFileSync(unit.file, "utf8");
  if (onPath("systemd-analyze") || process.env.CARRYOVER_STRICT)
    expect(spawnSync("systemd-analyze", ["verify", unit.file], { encoding: "utf8" })).toMatchObject({
      status: 0,
      stderr: expect.not.stringContaining("carryover.service"),
    });

  writeFileSync(unit.file, text.replace("carryover.js", "moved.js"));
  expect(await computer.run(["status"])).toMatchObject({
    status: 1,
    out: expect.stringMatching(/Login item +broken/),
  });
  await computer.ok(["connect", "codex"], { env: proxied });
  const remote = `127.0.0.1:${(await freePorts(1))[0]}`;
  const settings = { type: "webdav", url: `http://${remote}/` };
  await nodePlatform(computer.home).store.local.set("sync-settings", { settings, identities: {} });
  expect(readFileSync(unit.file, "utf8")).toBe(text);

  const [command, ...args] = wordsIn(unit, text);
  const host = spawn(command, args, { env: { HOME: computer.user }, cwd: "/" });
  onTestFinished(() => void host.kill());
  await expect.poll(async () => (await fetch(url)).status).toBe(200);
  await expect.poll(() => reached).toContain(remote);
  expect(await computer.ok(["status"])).toMatch(/Host +the login item.*is served\nLogin item +works/s);
  await computer.ok(["disconnect", "codex"]);
  expect(existsSync(unit.file)).toBe(true);
  const ended = once(host, "exit");
  await computer.ok(["disconnect", "gemini"]);
  expect([await ended, existsSync(unit.file)]).toEqual([[0, null], false]);
  expect(asked()).toMatch(/disable --now carryover.service\n$/);
});

onLinux("without systemd it is an autostart entry, also when the download fails", async () => {
  const { computer } = await setUp();
  const env = { HF_ENDPOINT: `http://127.0.0.1:${(await freePorts(1))[0]}` };
  expect(await computer.run(["connect", "codex", "--yes"], { env })).toMatchObject({
    status: 1,
    out: expect.stringContaining("next login"),
    err: expect.stringContaining("could not be reached"),
  });
  expect(formsOf("linux", computer.user).map(({ file }) => existsSync(file))).toEqual([false, true]);
});

test.runIf(process.platform === "linux" && isAvailable("script"))(
  "a terminal is asked once, and Enter means yes",
  async () => {
    const { computer, env } = await setUp();
    await computer.ok(["model", "use", await modelFolder()]);
    const line = commandLine([process.execPath, computer.script, "connect", "codex"], "sh");
    const typed = async (answer) => {
      const terminal = spawn(onPath("script"), ["-qec", line, "/dev/null"], {
        env: { ...computer.env, ...env, SHELL: "/bin/sh" },
      });
      let isAsked = false;
      terminal.stdout.on("data", (text) => {
        if (isAsked || !String(text).includes("[Y/n]")) return;
        isAsked = true;
        terminal.stdin.write(`${answer}\r`);
      });
      await once(terminal, "close");
      return { isAsked, hasItem: existsSync(formsOf("linux", computer.user)[1].file) };
    };
    expect(await typed("n")).toEqual({ isAsked: true, hasItem: false });
    expect(await typed("")).toEqual({ isAsked: true, hasItem: true });
    expect(await typed("n")).toEqual({ isAsked: false, hasItem: true });
  },
);

test("each system's file spells any path in its own way, and gives it back", () => {
  const words = ["/my node", '50% <"$a"> & `b` \\', "é"];
  const [unit, entry, agent, script] = ["linux", "darwin", "win32"].flatMap((each) => formsOf(each));
  for (const form of [unit, entry, agent, script]) expect(wordsIn(form, textOf(form, words))).toEqual(words);
  expect(textOf(unit, words)).toContain('ExecStart="/my node" "50%% <\\"$$a\\"> & `b` \\\\" "é"\n');
  expect(textOf(entry, words)).toContain('"50%% <\\\\"\\\\$a\\\\"> & \\\\`b\\\\` \\\\\\\\" "é"\n');
  expect(textOf(agent, words)).toContain('<string>50% &lt;"$a"&gt; &amp; `b` \\</string>');
  expect(textOf(script, ["C:\\node.exe", "50%"])).toContain('@"C:\\node.exe" "50%%"\r\n');
});
