import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { offerMemories } from "../import/offer.ts";
import { Invocation } from "../invocation.ts";
import { Computer } from "../testing/computer.ts";

test("import tells namesakes apart by where they lie, and says what it replaced", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const bring = (path: string, port: number) => {
    mkdirSync(dirname(join(computer.user, path)), { recursive: true });
    writeFileSync(
      join(computer.user, path),
      `- Deploys go out on Tuesdays\n- The server's port is ${port}\n`,
    );
    return computer.json(["import", path]);
  };
  // A Mac spells the accent apart, and the notebook does not.
  const name = "cafe\u0301/MEMORY.md";
  await bring(`work/${name}`, 80);
  expect(await bring(`home/${name}`, 81)).toEqual({ added: 1, known: 1, problems: [] });
  symlinkSync(join(computer.user, "work"), join(computer.user, "link"));
  expect((await bring(`link/${name}`, 82)).problems).toMatchObject([
    { line: 2, message: expect.stringContaining("This replaces the note") },
  ]);
  const { hits } = await computer.json(["recall", "port"]);
  expect(hits.map(({ note }) => note.text.slice(-2)).sort()).toEqual(["81", "82"]);
});

function write(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

test("import follows a repository's instructions, says what left them, and retracts that when asked", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const cwd = computer.repository("shop");
  write(computer.user, { "outside.md": "- Never leave", ".claude/CLAUDE.md": "- No emojis" });
  write(cwd, {
    "CLAUDE.md": "@docs/style.md\n@../outside.md\n\n- Test first\n- Avoid cron",
    "docs/style.md": "- Use semver",
    "old/CLAUDE.md": "- Tabs",
  });
  const bring = (...more: string[]) => computer.json(["import", "CLAUDE.md", ...more], { cwd });
  const rules = async () =>
    (await computer.json(["export"])).notes
      .flatMap(({ status, shelf, project, text }) =>
        status === "current" && shelf === "rule" ? `${project}: ${text}` : [],
      )
      .sort();

  expect((await bring("old/CLAUDE.md", "../.claude/CLAUDE.md")).problems).toMatchObject([{ line: 2 }]);
  write(cwd, { "CLAUDE.md": "- Test first" });
  expect((await bring()).problems).toMatchObject([
    { message: expect.stringMatching(/Avoid cron.*--retract-gone/) },
  ]);
  await bring("--retract-gone");
  expect(await rules()).toEqual([
    "shop: For `old/**`: Tabs",
    "shop: Test first",
    "shop: Use semver",
    "undefined: No emojis",
  ]);
});

test("a folder's emptied and deleted files have lost their lines, but a moved line stays true", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const cwd = computer.repository("shop");
  write(cwd, { "memory/a.md": "- Port is 80", "memory/b.md": "- Host is zed", "memory/c.md": "- Bins" });
  write(computer.user, { "memory/d.md": "- Namesake" });
  await computer.json(["import", "../memory"], { cwd });
  await computer.json(["import", "memory"], { cwd });
  rmSync(join(cwd, "memory"), { recursive: true });
  write(cwd, { "memory/a.md": "# Ports", "memory/chores.md": "- Bins" });
  const { problems } = await computer.json(["import", "memory", "--retract-gone"], { cwd });
  expect(problems.filter(({ line }) => !line).map(({ file }) => file)).toEqual([
    "memory/a.md",
    "memory/b.md",
  ]);
  const { notes } = await computer.json(["export"]);
  expect(notes.flatMap(({ status, text }) => (status === "current" ? text : [])).sort()).toEqual([
    "Bins",
    "Namesake",
  ]);
});

test("a file that AGENTS.md links to gives rules, though its folder comes along", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const cwd = computer.repository("shop");
  write(cwd, { ".ai/style.md": "# Style\n- Use tabs" });
  symlinkSync(".ai/style.md", join(cwd, "AGENTS.md"));
  await computer.json(["import", "."], { cwd });
  expect((await computer.json(["export"])).notes).toMatchObject([{ shelf: "rule", text: "Use tabs" }]);
});

test("a colleague's export goes to the repository's project, and a backup takes no project", async () => {
  const [theirs, mine] = [new Computer(), new Computer()];
  onTestFinished(async () => void (await Promise.all([theirs.remove(), mine.remove()])));
  await theirs.ok(["note", "The port is 5555", "--shelf", "fact", "--project", "their shop"]);
  const cwd = mine.repository("shop");
  write(cwd, {
    "MEMORY.md": await theirs.ok(["export", "--format", "markdown"]),
    "log.txt": await theirs.ok(["export"]),
  });
  await mine.ok(["import", "MEMORY.md"], { cwd });
  expect(await mine.ok(["wake"], { cwd })).toContain("5555");
  expect((await mine.run(["import", "log.txt", "--project", "shop"], { cwd })).err).toContain(
    "Leave out --project",
  );
});

test("connect lists what a client remembers, and brings each memory into its repository's project", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const cwd = computer.repository("my.shop");
  const twins = ["a.b", "a-b"].map((name) => computer.repository(name));
  const memory = `.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}/memory`;
  write(computer.user, {
    ".claude/CLAUDE.md": "- No emojis",
    [`${memory}/dry.md`]: "---\ntype: feedback\n---\nDry-run first.",
    ".claude/projects/--gone/memory/MEMORY.md": "- Lost",
    [`.claude/projects/${twins[0].replace(/[^A-Za-z0-9]/g, "-")}/memory/MEMORY.md`]: "- Lost too",
  });
  expect(await computer.ok(["connect", "claude-code"])).toMatch(
    /CLAUDE\.md \(for every.*not found.*\(for .*my\.shop\)/s,
  );
  expect(await computer.ok(["wake"], { cwd })).not.toContain("emojis");

  vi.stubGlobal("BUILT_AT", "test");
  vi.stubEnv("HOME", computer.user).stubEnv("USERPROFILE", computer.user).stubEnv("CLAUDE_CONFIG_DIR", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const invocation = new Invocation({ home: computer.home }, computer.root);
  await offerMemories(invocation, ["claude-code"], { dryRun: false, agrees: async () => true });
  expect((await computer.ok(["wake"], { cwd })).match(/emojis|Dry-run|Lost/g).sort()).toEqual([
    "Dry-run",
    "emojis",
  ]);
  for (const cwd of [undefined, ...twins])
    expect((await computer.ok(["wake"], { cwd })).match(/emojis|Dry-run|Lost/g)).toEqual(["emojis"]);
});
