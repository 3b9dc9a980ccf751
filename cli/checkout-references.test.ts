import { appendFileSync, chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { formatDocument } from "../worker/log/format/document.ts";
import { formatLine } from "../worker/log/format/spell.ts";
import { Clone } from "./testing/clone.ts";
import { Computer } from "./testing/computer.ts";

const CODE = "export function oldFetch() {}\nexport function keptName() {}\n";

function shop(files = {}) {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const clone = new Clone(computer, "shop");
  clone.commit({ "src/a.ts": CODE, "src/b.ts": "export const b = 1;\n", ...files });
  return clone;
}

test("a note is given plainly, doubted after a commit, true again on the older one, and mended in one call", async () => {
  const repo = shop();
  const text = "Requests go through oldFetch in src/a.ts";
  const { id } = JSON.parse(
    (await repo.run(["note", text, "--shelf", "fact", "--agent", "codex", "--json"])).out,
  );
  const hook = async () => (await repo.run(["hook", "codex"], JSON.stringify({ cwd: repo.root }))).out;
  expect(await repo.wake()).toContain(text);
  expect(await repo.wake()).not.toContain("check:");
  const log = await (await repo.notebook.exportLog()).text();

  const took = repo.commit(
    { "src/a.ts": null, "src/net.ts": "export const newFetch = 1;\n" },
    "Replace the client",
  );
  expect(await hook()).toContain("(check: src/a.ts is gone, oldFetch is gone)");
  expect(await repo.recall("requests")).toMatch(/\(check: src\/a.ts is gone, oldFetch is gone\)$/);
  const checked = await repo.run(["check"]);
  expect(checked).toMatchObject({
    status: 1,
    out: expect.stringContaining(`oldFetch is gone (${took} Replace the client)`),
  });
  repo.git("checkout", "HEAD~");
  expect(await repo.wake()).not.toContain("check:");
  repo.git("checkout", "main");
  expect(await (await repo.notebook.exportLog()).text()).toEqual(log);

  const nearest = await repo.notebook.noteTool({ text: "Requests go through a proxy" }, repo.as());
  expect(nearest.text).toContain("(check: src/a.ts is gone");
  await repo.note("Requests go through newFetch in src/net.ts", { replaces: [id] });
  expect(await repo.wake()).not.toContain("check:");
  expect(await repo.missing()).toEqual([]);
});

test("paths, folders, globs, scripts and flags are references, if the repository held them", async () => {
  const repo = shop({
    "docs/migration.md": "# Steps\nCall oldFetch.\n",
    "lib/pay/hook.py": "def verify_signature(): pass\nparser.add_argument('--dry-run')\n",
    "package.json": '{ "scripts": { "test:e2e": "x" } }\n',
    "app/[id]/page.tsx": "x",
  });
  await repo.note("Read docs/migration.md first", { shelf: "rule", basis: "stated" });
  for (const text of [
    "See lib/pay/",
    "hook.py checks it",
    "Call verify_signature",
    "Pass --dry-run",
    "Run npm run test:e2e",
    "Edit app/[id]/page.tsx.",
  ])
    await repo.note(text);
  await repo.note("Payments are retried", { about: ["lib/**/*.py"] });
  await repo.note("Refunds are manual", { source: "lib/pay/hook.py:12" });
  await repo.note("src/never.ts, neverThere and https://example.com/docs/migration.md were not here");
  await repo.note("Rewrote docs/migration.md", { shelf: "journal" });
  repo.commit({ docs: null, lib: null, app: null, "package.json": "{}\n" });
  expect((await repo.missing()).flat().sort()).toEqual([
    "--dry-run",
    "app/[id]/page.tsx",
    "docs/migration.md",
    "hook.py",
    "lib/**/*.py",
    "lib/pay",
    "lib/pay/hook.py",
    "test:e2e",
    "verify_signature",
  ]);
  expect(await repo.wake()).toMatch(
    /ALWAYS\n.*Read docs\/migration.md first \(check: docs\/migration.md is gone\)/,
  );
});

test("a renamed file is named with its new path, a moved name is not gone, and one that only docs hold is", async () => {
  const repo = shop({ "README.md": "oldFetch\n" });
  await repo.note("keptName is in src/a.ts");
  await repo.note("Never call oldFetch");
  repo.commit({ "src/a.ts": null, "lib/a.ts": CODE });
  expect(await repo.wake()).toContain("(check: src/a.ts is gone; now lib/a.ts)");
  repo.commit({ "lib/a.ts": null, "core/a.ts": CODE });
  repo.commit({ "core/a.ts": "rewritten\n", "src/b.ts": "keptName();\n" });
  expect(await repo.wake()).toContain("(check: src/a.ts is gone; now core/a.ts)");
  expect(await repo.missing()).toEqual([["src/a.ts"], ["oldFetch"]]);
});

test("what was not yet committed counts as the agent saw it", async () => {
  const repo = shop({ ".gitignore": "dist\n" });
  repo.write({ "src/new.ts": "freshName\n", "dist/out.js": "x", "src/b.ts": null, "src/a.ts": "keptName\n" });
  await repo.note("freshName is in src/new.ts, and is built to dist/out.js");
  await repo.note("oldFetch and src/b.ts were removed");
  expect(await repo.missing()).toEqual([]);
  repo.commit({ dist: null });
  expect(await repo.missing()).toEqual([]);
  repo.commit({ "src/new.ts": null });
  expect(await repo.missing()).toEqual([["src/new.ts", "freshName"]]);
  repo.write({ "src/new.ts": "freshName\n" });
  expect(await repo.missing()).toEqual([]);
});

test("a removal that is not committed causes doubt, until it is put back or turns out to be a move", async () => {
  const repo = shop({ "src/my file.ts": "x", "AGENTS.md": "Use oldFetch\n", "src/c.ts": "c" });
  for (const text of ["Call oldFetch", "See `src/my file.ts`", `Read ${repo.root}/src/b.ts`, "Mind c.ts"])
    await repo.note(text);
  expect(await repo.wake()).not.toContain("check:");
  repo.git("mv", "src/b.ts", "b.ts");
  repo.write({ "src/a.ts": "keptName\n", "src/my file.ts": null, "src/c.ts": null, "lib/c.ts": "c" });
  expect(await repo.missing()).toEqual([["oldFetch"], ["src/my file.ts"], ["src/b.ts"]]);
  expect(await repo.recall("read")).toContain("(check: src/b.ts is gone; now b.ts)");
  const { doubtful } = await repo.notebook.checkRepository(repo.checkout, ["AGENTS.md"]);
  expect(doubtful).toMatchObject([{ line: 1, details: ["oldFetch is gone"] }]);
  repo.write({ "lib/new.ts": "oldFetch\n" });
  expect(await repo.recall("call")).toMatch(/Call oldFetch(?!.*check:)/);
  repo.git("stash", "--include-untracked");
  expect(await repo.recall("read")).toMatch(/b\.ts(?!.*check:)/);
});

test("a reply's notes record their checkout, and its searches tell what holds there", async () => {
  const repo = shop();
  const reply = (lines) => repo.notebook.applyReplyAs(`CARRYOVER shop\n${lines}\nEND`, repo.as());
  await repo.note("Anything");
  repo.git("switch", "-c", "spike");
  repo.write({ "src/new.ts": "freshName\n", "src/b.ts": null });
  await reply("FACT: The runner is in src/new.ts ;;\nFACT: src/b.ts was removed ;;");
  repo.commit({ "src/new.ts": null });
  expect(await repo.missing()).toEqual([["src/new.ts"]]);
  expect((await reply("SEARCH: runner ;;")).answer).toContain("(check: src/new.ts is gone)");
  repo.commit({ "other.ts": "work\n" });
  repo.git("switch", "main");
  expect(await repo.wake()).toMatch(/runner.*found on branch spike/);
});

test("while the log is damaged, an agent can neither replace nor retract", async () => {
  const repo = shop();
  const id = await repo.note("Prices are in cents");
  await repo.note("Refunds are manual");
  const folder = join(repo.computer.home, "log");
  const files = readdirSync(folder);
  appendFileSync(
    join(
      folder,
      files.find((name) => name.endsWith(".txt")),
    ),
    "not a line\n",
  );
  await expect(repo.note("Prices are in euros", { replaces: [id] })).rejects.toThrow("carryover repair");
  await expect(repo.notebook.retractTool({ id }, repo.as())).rejects.toThrow("carryover repair");
  expect(readdirSync(folder)).toEqual(files);
});

test("a note without a commit goes by its date, and saving it again or checking it ends the doubt", async () => {
  const repo = shop();
  await repo.note("Anything");
  const { id } = await repo.notebook.note({ text: "The client is src/a.ts", shelf: "fact", project: "shop" });
  await repo.note("Never call oldFetch", { shelf: "rule" }, null);
  // Git's times are in seconds.
  await new Promise((resolve) => setTimeout(resolve, 1010 - (Date.now() % 1000)));
  repo.commit({ "src/a.ts": null });
  expect((await repo.missing()).sort()).toEqual([["oldFetch"], ["src/a.ts"]]);
  await repo.note("Never call oldFetch", { shelf: "rule" });
  await repo.notebook.edit(id, { checked: true });
  expect(await repo.missing()).toEqual([]);
  expect(await repo.wake()).toContain("Never call oldFetch");
});

test("check names the lines of a file, with no notebook", async () => {
  const repo = shop({
    "docs/AGENTS.md": "# Notes\n\n- Use `oldFetch`.\n- See [it](guide.md) and src/b.ts.\n",
    "docs/guide.md": "x",
    "guide.md": "y",
  });
  const took = repo.commit({ "src/a.ts": null, "src/b.ts": null }, "Clear out");
  repo.commit({
    "docs/AGENTS.md":
      "# Notes\n- src/a.ts was removed.\n\n- Use `oldFetch`.\n- See [it](guide.md) and src/b.ts.\n",
  });
  expect(await repo.run(["check", "docs/AGENTS.md"])).toMatchObject({
    status: 1,
    out: expect.stringContaining(
      `docs/AGENTS.md:4: oldFetch is gone (${took} Clear out)\ndocs/AGENTS.md:5: src/b.ts is gone (${took} Clear out)\n`,
    ),
  });
  expect(JSON.parse((await repo.run(["check", "docs/AGENTS.md", "--json"])).out)).toMatchObject({
    checked: 4,
    doubtful: [{ file: "docs/AGENTS.md", line: 4, missing: ["oldFetch"] }, { line: 5 }],
  });
  expect(existsSync(repo.computer.home)).toBe(false);
  await expect(repo.write({ "new.md": "x" }).missing("new.md")).rejects.toThrow("in no commit yet");
  const shallow = new Clone(repo.computer, "shallow", `file://${repo.root}`, "--depth", "1");
  expect(await shallow.run(["check", "docs/AGENTS.md"])).toMatchObject({
    status: 0,
    err: expect.stringContaining("--unshallow"),
  });
});

test("an imported line is not given against its file, nor to a client that loads the file itself", async () => {
  const lines = [
    "- Use **tabs** for indentation",
    "- Run the linter before each commit",
    "- Keep functions short",
  ];
  const repo = shop({ "CLAUDE.md": `${lines.join("\n")}\n` });
  expect((await repo.run(["import", "CLAUDE.md"])).status).toBe(0);
  expect(await repo.wake("codex")).toContain("Use tabs");
  expect(await repo.wake("claude-code")).not.toMatch(/tabs|linter|short/);
  repo.commit({ "CLAUDE.md": `- Never use tabs for indentation\n${lines[1]}\n${lines[2]}\n` });
  expect(await repo.wake("codex")).not.toContain("tabs");
  expect(await repo.wake("codex")).toContain("Run the linter");
  expect(await repo.missing()).toEqual([["CLAUDE.md"]]);
  // A file that is emptied because the notebook has its rules takes none of them along.
  repo.commit({ "CLAUDE.md": "" });
  expect(await repo.wake("claude-code")).toMatch(/linter.*\(check: CLAUDE.md no longer says this\)/);
});

test("so is a line that release 1 imported", async () => {
  const repo = shop({ "CLAUDE.md": "- Use tabs for indentation\n" });
  await repo.note("Anything");
  const pairs = {
    n: "0",
    project: (await repo.notebook.projects()).projects[0].key,
    shelf: "rule",
    origin: "shop/CLAUDE.md @wp4eeq",
    source: "shop/CLAUDE.md:1",
  };
  const line = formatLine(
    new Date().toISOString(),
    "note",
    "7b14000000000000",
    pairs,
    "Use tabs for indentation",
  );
  await repo.notebook.importFiles([new File(formatDocument([line]), "log")]);
  expect(await repo.wake("codex")).toContain("Use tabs");
  expect(await repo.wake("claude-code")).not.toContain("Use tabs");
  repo.commit({ "CLAUDE.md": "- Use spaces for indentation\n" });
  expect(await repo.wake("codex")).not.toContain("Use tabs");
});

test("nothing is doubted in a sparse clone, during a rebase, without git, or when git is late", async () => {
  const repo = shop({ "other/c.ts": "farName\n", "top.ts": "farName\n" });
  await repo.note("farName is in other/c.ts, and src/b.ts is near");
  repo.commit({ "top.ts": null });
  repo.git("sparse-checkout", "set", "src");
  expect(await repo.missing()).toEqual([]);
  repo.commit({ "src/b.ts": null });
  mkdirSync(join(repo.root, ".git/rebase-merge"));
  expect(await repo.wake()).not.toContain("check:");
  repo.write({ ".git/rebase-merge": null });

  const [caller, programs] = [repo.as(), repo.computer.env.PATH];
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", programs);
  const wake = async () => (await repo.notebook.wakeTool({}, caller)).json.text;
  expect(await wake()).toMatch(/is near(?!.*check:)/);
  mkdirSync(programs);
  writeFileSync(join(programs, "git"), "#!/bin/sh\n/bin/sleep 20\n", { mode: 0o755 });
  expect(await wake()).toMatch(/is near(?!.*check:)/);
  vi.unstubAllEnvs();
  expect(await wake()).toContain("(check: src/b.ts is gone)");
});

test("a partial clone checks the paths, and says what it cannot check", async () => {
  const repo = shop({ ".carryover/a.md": "Call oldFetch in src/a.ts\n" });
  repo.commit({ "src/a.ts": null, "src/c.ts": "other\n" });
  repo.git("config", "uploadpack.allowFilter", "true");
  const partial = new Clone(repo.computer, "partial", `file://${repo.root}`, "--filter=blob:none");
  expect(await partial.notebook.checkRepository(partial.checkout, [])).toMatchObject({
    doubtful: [{ missing: ["src/a.ts"] }],
    warning: expect.stringContaining("--filter"),
  });
});

test("nothing that a repository configures is run, and a note is never an option or a pattern", async () => {
  const repo = shop({
    ".gitattributes": "* filter=trap diff=trap merge=trap\n",
    "AGENTS.md": "Use oldFetch\n",
    ".carryover/a.md": "Use oldFetch\n",
    "src/o.ts": "--output\n",
  });
  await repo.note("Pass --output, not .* or :(glob)** or $(touch ran), to oldFetch");
  repo.commit({ "src/a.ts": null, "src/o.ts": null });
  const [trap, ran] = ["trap", "ran"].map((name) => join(repo.root, ".git", name));
  repo.write({
    ".git/trap": `#!/bin/sh\ntouch "${ran}"\n`,
    "src/b.ts": "export const b = 2;\n",
    ".carryover/b.md": "x",
  });
  chmodSync(trap, 0o755);
  for (const key of "core.fsmonitor core.pager filter.trap.clean filter.trap.process diff.trap.textconv diff.trap.command diff.external".split(
    " ",
  ))
    repo.git("config", key, `'${trap}'`);
  repo.git("config", "filter.trap.required", "true");
  await repo.note("keptName left src/b.ts");
  expect(await repo.missing()).toEqual([["oldFetch", "--output"], ["oldFetch"]]);
  expect(await repo.missing("AGENTS.md")).toEqual([["oldFetch"]]);
  expect(existsSync(ran)).toBe(false);
  repo.git(
    ..."-c filter.trap.required=false -c filter.trap.process= -c filter.trap.clean= ls-files -m".split(" "),
  );
  expect(existsSync(ran), "the trap works").toBe(true);
});

async function spike(repo) {
  const old = await repo.note("Tests run with vitest");
  repo.git("switch", "-c", "spike");
  repo.write({ "bunfig.toml": "runner = bun\n" });
  await repo.note("Tests now run with bun", { replaces: [old] });
  await repo.note("Port the last suite", { shelf: "state" });
  await repo.note("Answer in French", { shelf: "rule", basis: "stated" });
  repo.commit();
  repo.commit({ "src/b.ts": "export const b = 2;\n" });
  const there = await repo.wake();
  expect(there).toContain("Port the last suite");
  expect(there).not.toMatch(/branch|\] Tests run with vitest/);
  repo.git("switch", "main");
  repo.commit({ "other.txt": "meanwhile\n" });
}

test("what was found on a branch says so elsewhere, strikes nothing there, and is asked about once it is abandoned", async () => {
  const repo = shop();
  await spike(repo);
  expect((await repo.notebook.askOfCheckouts("findings")).unmerged).toEqual([]);
  const second = new Clone(repo.computer, "second", repo.root, "--single-branch", "--no-local");
  expect(await second.wake()).toMatch(/with bun.*\(found on branch spike/);
  repo.git("branch", "-D", "spike");
  const text = await repo.wake();
  expect(text).toMatch(/with bun.*\(found on branch spike, which is not merged here\)/);
  expect(text).toMatch(/\] Tests run with vitest/);
  expect(text).toMatch(/Answer in French\n/);
  expect(text).not.toContain("Port the last suite");
  const { unmerged, doubtful } = await repo.notebook.askOfCheckouts("findings");
  expect([unmerged, doubtful]).toEqual([
    [{ branch: "spike", ids: [expect.any(String), expect.any(String)] }],
    [],
  ]);
});

test.each([
  ["merged", [["merge", "--no-ff", "spike"]]],
  [
    "squashed",
    [
      ["merge", "--squash", "spike"],
      ["commit", "-m", "Squashed"],
    ],
  ],
  ["rebased", [["cherry-pick", "spike~", "spike"]]],
])("a branch that is %s and deleted leaves no label, whatever becomes of its lines", async (_, commands) => {
  const repo = shop();
  await spike(repo);
  for (const command of commands) repo.git(...command);
  repo.git("branch", "-D", "spike");
  repo.commit({ "src/b.ts": "export const b = 3;\n", "bunfig.toml": "runner = bun2\n" });
  const text = await repo.wake();
  expect(text).toContain("Port the last suite");
  expect(text).not.toMatch(/branch|check:|\] Tests run with vitest/);
});

test("a branch without changes leaves no label", async () => {
  const repo = shop();
  repo.git("switch", "-c", "reading");
  await repo.note("The cache is never cleared");
  repo.git("switch", "main");
  expect(await repo.wake()).not.toContain("branch");
});
