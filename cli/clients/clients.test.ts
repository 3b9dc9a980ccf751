import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { Computer } from "../testing/computer.ts";
import { clientOf } from "./clients.ts";
import { connectFile, disconnectFile, writtenInFile } from "./settings-file.ts";
import { commandLine } from "./shell.ts";

const LAUNCH = { node: "/opt/my node/node", script: "/opt/it's/carryover.js", home: "/data/$memory" };

function setUp(root?: string) {
  const computer = new Computer(root);
  onTestFinished(() => computer.remove());
  const path = (name) => join(computer.user, name);
  const put = (name, content) => {
    fs.mkdirSync(dirname(path(name)), { recursive: true });
    fs.writeFileSync(path(name), content);
  };
  const read = (name) => fs.readFileSync(path(name), "utf8");
  const files = () =>
    Object.fromEntries(
      fs
        .readdirSync(computer.user, { recursive: true })
        .filter((name) => !/^\.carryover|^package/.test(name) && fs.statSync(path(name)).isFile())
        .map((name) => [name, read(name)]),
    );
  const system = { platform: "linux", userHome: computer.user, env: {}, list: () => [] };
  return Object.assign(computer, {
    path,
    put,
    read,
    files,
    settingsOf: (id, launch = LAUNCH) => clientOf(id, system, launch).settings,
  });
}

const THEIRS = { matcher: "startup", hooks: [{ type: "command", command: "echo hi" }] };

test.each([
  "",
  "{}",
  "{\n}\n",
  "// only a comment",
  '{"theme":"dark"}',
  '\ufeff{\r\n\t"a": 1, // one\r\n\t/* , */\r\n}\r\n',
  '{\n    "mcpServers": {},\n    "hooks": { "SessionStart": [] }\n}',
  '{\n  "mcpServers": {\n    // none yet\n  },\n  "url": "http://a/*b" // last\n}\n',
  JSON.stringify(
    { mcpServers: { other: { command: "x" } }, hooks: { SessionStart: [THEIRS], Stop: [] } },
    null,
    2,
  ),
])("%j is connected once, keeps all it held, and comes back byte for byte", (original) => {
  const { put, read, files, settingsOf } = setUp("no command is run");
  const settings = settingsOf("gemini");
  const [{ file }, name] = [settings[0], ".gemini/settings.json"];
  put(name, original);
  expect(connectFile(file, settings, false).changed).toBe(true);
  expect(connectFile(file, settings, false).changed).toBe(false);
  expect(read(`${name}.carryover-backup`)).toBe(original);
  for (const comment of original.match(/\/\/ .*\w|\/\* .*\*\//g) ?? []) expect(read(name)).toContain(comment);
  const [before = {}, after] = [original, read(name)].map((text) => parse(text.replace("\ufeff", "")));
  expect(after).toEqual({
    ...before,
    mcpServers: { ...before.mcpServers, carryover: settings[0].value },
    hooks: {
      ...before.hooks,
      ...Object.fromEntries(
        settings
          .slice(1)
          .map(({ path: [, event], matcher, value }) => [
            event,
            [...(before.hooks?.[event] ?? []), { matcher, hooks: [value] }],
          ]),
      ),
    },
  });
  connectFile(file, settingsOf("gemini", { ...LAUNCH, script: "/new/carryover.js" }), false);
  expect(read(name)).not.toContain("/opt/it");
  disconnectFile(file, settings, false);
  expect(files()).toEqual({ [name]: original });
});

test("what was changed in the meantime survives mending and disconnecting", () => {
  const { put, read, settingsOf } = setUp("no command is run");
  const settings = settingsOf("gemini");
  const [{ file }, name] = [settings[0], ".gemini/settings.json"];
  put(name, '{ "a": 1 }');
  connectFile(file, settings, false);
  const changed = JSON.parse(read(name));
  changed.mcpServers.carryover = { command: "/gone/node", args: ["x", "mcp", "--home", "y"], trust: false };
  changed.mcpServers.later = { command: "y" };
  changed.hooks.SessionStart[0].hooks.push(THEIRS.hooks[0]);
  put(name, `// mine\n${JSON.stringify(changed, null, 2)}`);
  connectFile(file, settings, false);
  expect(parse(read(name)).mcpServers.carryover).toEqual({ ...settings[0].value, trust: false });
  disconnectFile(file, settings, false);
  const left = {
    a: 1,
    mcpServers: { later: { command: "y" } },
    hooks: { SessionStart: [{ hooks: THEIRS.hooks }] },
  };
  expect(read(name)).toBe(`// mine\n${JSON.stringify(left, null, 2)}`);
});

test.each(['model = "o3" # mine', '# top\r\n[mcp_servers.other]\r\ncommand = "x"\r\n\r\n', ""])(
  "Codex's %j keeps its comments and tables",
  (original) => {
    const { put, read, settingsOf } = setUp("no command is run");
    const [server] = settingsOf("codex");
    const name = ".codex/config.toml";
    put(name, original);
    connectFile(server.file, [server], false);
    expect(parseToml(read(name)).mcp_servers.carryover).toEqual(server.value);
    disconnectFile(server.file, [server], false);
    expect(read(name)).toBe(original);

    connectFile(server.file, settingsOf("codex", { ...LAUNCH, node: "C:\\old ]\\node" }).slice(0, 1), false);
    const later = '\n# about the next\n[projects."/a"]\ntrust_level = "trusted"\n';
    put(name, `${read(name)}enabled = true\n[mcp_servers.carryover.env]\nA = "1"\n${later}`);
    connectFile(server.file, [server], false);
    expect(parseToml(read(name)).mcp_servers.carryover).toEqual({
      ...server.value,
      enabled: true,
      env: { A: "1" },
    });
    disconnectFile(server.file, [server], false);
    expect(writtenInFile(server)).toBeUndefined();
    expect(read(name).startsWith(original) && read(name).endsWith(later)).toBe(true);
    expect(read(name)).not.toContain("carryover");
  },
);

test("a file that cannot be changed safely is left alone, and the others are connected", async () => {
  const computer = setUp();
  const bad = {
    ".claude.json": ['{ "a": ', "not valid JSON"],
    ".claude/settings.json": ['{ "hooks": [] }', "is not an object"],
    ".codex/config.toml": ["mcp_servers = {}", "cannot be edited safely"],
    ".codex/hooks.json": [Buffer.from([0x7b, 0xe9, 0x7d]), "not UTF-8"],
    ".cursor/mcp.json": ['{ "mcpServers": { "carryover": { "command": "mine" } } }', "by hand"],
    ".cursor/hooks.json": ["[]", "does not hold a JSON object"],
  };
  for (const [name, [content]] of Object.entries(bad)) computer.put(name, content);
  const before = computer.files();
  fs.mkdirSync(computer.path(".gemini"));
  const { err, status } = await computer.run(["connect"]);
  for (const [name, [, cause]] of Object.entries(bad))
    expect(err).toMatch(new RegExp(`${name} is left alone.*${cause}`));
  expect(status).toBe(1);
  expect(computer.files()).toEqual({
    ...before,
    ".gemini/settings.json": expect.stringContaining("carryover"),
  });
  await computer.ok(["connect", "vscode"]);
  await computer.ok(["disconnect"]);
  expect(fs.existsSync(computer.path(".copilot"))).toBe(false);
  expect(computer.files()).toEqual(before);
});

test("connect writes through a link, honours the clients' variables, and mends what an upgrade broke", async () => {
  const computer = setUp();
  const { path } = computer;
  const env = {
    CLAUDE_CONFIG_DIR: path("claude work"),
    CODEX_HOME: path("codex work"),
    CARRYOVER_HOME: path(".carryover it's"),
  };
  expect(await computer.run(["connect"], { env })).toMatchObject({
    status: 1,
    err: expect.stringContaining("--instructions"),
  });
  computer.put("dotfiles/claude.json", '{ "theme": "dark" }\n');
  fs.chmodSync(path("dotfiles/claude.json"), 0o640);
  for (const folder of Object.values(env).slice(0, 2)) fs.mkdirSync(folder);
  fs.symlinkSync("../dotfiles/claude.json", path("claude work/settings.json"));
  const before = computer.files();
  const planned = await computer.ok(["connect", "--dry-run", "--tokens", "900"], { env });
  expect(planned).toContain("codex work/hooks.json");
  expect(planned).toContain("backup would be: ");
  const told = planned.split("\n").filter((line) => line.startsWith(" "));
  expect(told.filter((line) => !line.includes("would"))).toEqual([]);
  expect(computer.files()).toEqual(before);

  fs.cpSync(computer.root, path("package"), { recursive: true });
  const old = [path("package/bin/carryover.js"), "connect"];
  expect(String(execFileSync(process.execPath, old, { env: { ...computer.env, ...env } }))).toContain(
    "To pair",
  );
  expect(fs.lstatSync(path("claude work/settings.json")).isSymbolicLink()).toBe(true);
  expect(fs.statSync(path("dotfiles/claude.json")).mode & 0o777).toBe(0o640);
  expect(computer.read("claude work/.claude.json")).toContain(env.CARRYOVER_HOME);
  fs.rmSync(path("package"), { recursive: true });
  const broken = await computer.run(["status"], { env });
  expect(broken).toMatchObject({
    status: 1,
    out: expect.stringMatching(/Codex +broken.*carryover connect codex/),
  });
  await computer.ok(["connect"], { env });
  expect(await computer.ok(["status"], { env })).toMatch(/Claude Code +connected\n.*Codex +connected\n/s);
  await computer.ok(["disconnect"], { env });
  expect(computer.files()).toEqual(before);
});

test("a client that has only the start's hook, as earlier releases wrote it, counts as connected", async () => {
  const computer = setUp();
  await computer.ok(["connect", "codex"]);
  const { SessionStart } = parse(computer.read(".codex/hooks.json")).hooks;
  computer.put(".codex/hooks.json", JSON.stringify({ hooks: { SessionStart } }));
  expect(await computer.ok(["status"])).toMatch(
    /Codex +connected: without .*Stop\. Run carryover connect codex/,
  );
});

test("a client that can be told is told not to read the home folder, until it is disconnected", async () => {
  const computer = setUp();
  const own = '{ "permissions": { "deny": ["Read(.env)"] } }';
  for (const name of [".claude/settings.json", ".cursor/cli-config.json"]) computer.put(name, own);
  const before = computer.files();
  for (const _ of [1, 2]) await computer.ok(["connect", "--home", ".carryover [2]"]);
  const rule = `${computer.user}/.carryover \\[2\\]/**)`;
  expect(parse(computer.read(".claude/settings.json")).permissions.deny).toEqual([
    "Read(.env)",
    `Read(/${rule}`,
  ]);
  expect(parse(computer.read(".cursor/cli-config.json")).permissions.deny).toEqual([
    "Read(.env)",
    `Read(${rule}`,
  ]);
  await computer.ok(["disconnect"]);
  expect(computer.files()).toEqual(before);
});

test("an earlier release's entries gain the other hooks and the approvals, and disconnect takes all back", async () => {
  const computer = setUp();
  const old = JSON.stringify({
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: "node x hook claude-code --home y" }] }] },
  });
  computer.put(".claude/settings.json", old);
  computer.put(
    ".codex/config.toml",
    '[mcp_servers.carryover]\ncommand = "node"\nargs = ["x", "mcp", "--home", "y"]\n',
  );
  expect(await computer.ok(["connect", "claude-code", "codex", "gemini", "vscode"])).toMatch(
    /permissions.allow.*trust: true.*Always Allow/s,
  );
  const { hooks, permissions } = parse(computer.read(".claude/settings.json"));
  expect(Object.entries(hooks).map(([event, groups]) => `${event} ${groups.length}`)).toEqual(
    ["SessionStart", "SubagentStart", "UserPromptSubmit", "PostToolUse", "Stop"].map((event) => `${event} 1`),
  );
  expect(permissions.allow).toEqual(["mcp__carryover"]);
  expect(
    parseToml(computer.read(".codex/config.toml")).mcp_servers.carryover.default_tools_approval_mode,
  ).toBe("approve");
  expect(await computer.ok(["disconnect", "copilot"])).toContain("VS Code uses its settings");
  expect(computer.read(".copilot/mcp-config.json")).toContain("carryover");
  await computer.ok(["disconnect"]);
  expect(Object.values(computer.files()).join()).not.toMatch(/carryover|approve|trust/);
});

test("Windows and macOS have their own folders and quoting", () => {
  const launch = {
    node: "C:\\Program Files\\nodejs\\node.exe",
    script: "C:\\o'n\\carryover.js",
    home: "C:\\U\\.carryover",
  };
  const windows = { platform: "win32", userHome: "C:\\U", env: { APPDATA: "D:\\Roaming" }, list: () => [] };
  const filesOf = (id, system) => clientOf(id, system, launch).settings.map(({ file }) => file);
  expect(filesOf("claude-desktop", windows)).toEqual(["D:\\Roaming\\Claude\\claude_desktop_config.json"]);
  expect(filesOf("claude-desktop", { ...windows, list: () => ["Other", "Claude_p8"] })).toEqual([
    "C:\\U\\AppData\\Local\\Packages\\Claude_p8\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json",
  ]);
  expect(filesOf("vscode", { ...windows, platform: "darwin", userHome: "/U" })[0]).toBe(
    "/U/Library/Application Support/Code/User/mcp.json",
  );
  const [server, hook, ...rest] = clientOf("claude-code", windows, launch).settings;
  expect(server.value.command).toBe(launch.node);
  expect(rest.at(-2).value).toBe("Read(//c/U/.carryover/**)");
  expect(hook.value).toMatchObject({
    command: launch.node,
    args: [launch.script, "hook", "claude-code", "--home", launch.home],
  });
  expect(clientOf("gemini", windows, launch).settings[1].value.command).toBe(
    "& 'C:\\Program Files\\nodejs\\node.exe' 'C:\\o''n\\carryover.js' hook gemini --home 'C:\\U\\.carryover'",
  );
});

test("a shell reads any path back as it was", () => {
  const words = ["a b", "it's", '"$HOME" `id` \\ *', "é;&|"];
  const said = execFileSync("/bin/sh", ["-c", commandLine(["printf", "%s\\n", ...words], "sh")]);
  expect(String(said)).toBe(`${words.join("\n")}\n`);
});
