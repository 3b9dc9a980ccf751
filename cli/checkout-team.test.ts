import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "../worker/testing/random.ts";
import { Clone } from "./testing/clone.ts";
import { Computer } from "./testing/computer.ts";

function person() {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  return computer;
}

function shop(files = {}) {
  const clone = new Clone(person(), "shop");
  clone.commit({ "src/hook.ts": "rawBody\n", ...files });
  return clone;
}

function folderOf({ root }) {
  const folder = join(root, ".carryover");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** With a home that cannot be written, and so not as root. */
function startInContainer({ computer, root }) {
  const { user, env } = computer;
  cpSync(computer.root, join(user, "package"), { recursive: true });
  chmodSync(user, 0o555);
  const options = { cwd: root, env, input: JSON.stringify({ cwd: root }), uid: process.getuid() || 65534 };
  const out = execFileSync(
    process.execPath,
    [join(user, "package/bin/carryover.js"), "hook", "codex"],
    options,
  );
  chmodSync(user, 0o700);
  expect(existsSync(computer.home)).toBe(false);
  return String(out);
}

const idIn = (text, words) => new RegExp(`\\[(\\w+)\\][^\\n]*${words}`).exec(text)[1];

test("two people and an empty home share, add at once, correct and delete through a bare repository", async () => {
  const ada = shop();
  const bare = new Clone(ada.computer, "origin.git", ada.root, "--bare").root;
  ada.git("remote", "add", "origin", bare);
  const exchange = (clone) => {
    clone.commit();
    clone.git("pull", "--rebase", "origin", "main");
    clone.git("push", "origin", "main");
  };
  const id = await ada.note("The webhook needs the raw body", {
    about: ["src/hook.ts"],
    when: "adding middleware",
  });
  expect((await ada.run(["share", id])).out).toMatch(
    /^Wrote .carryover\/the-webhook-needs-the-raw-body-\w{4}.md/,
  );
  expect(Object.values(folderOf(ada))).toEqual([
    expect.stringContaining("# The team's memory"),
    expect.stringMatching(
      /^---\nshelf: fact\nabout: \[src\/hook.ts\]\nwhen: adding middleware\ndate: [\d-]{10}\n---\nThe webhook needs the raw body\n$/,
    ),
  ]);
  expect((await ada.wake()).match(/raw body.*/g)).toEqual([expect.stringContaining("(unreviewed)")]);
  exchange(ada);
  expect(await ada.wake()).not.toContain("unreviewed");

  const bob = new Clone(person(), "shop", bare);
  await bob.note("Deploys are frozen on Fridays", { team: true, shelf: "rule" });
  await ada.note("Staging resets every night", { team: true });
  for (const clone of [bob, ada, bob]) exchange(clone);
  await bob.note("The webhook needs the raw bytes", {
    replaces: [idIn(await bob.recall("middleware"), "raw body")],
  });
  await bob.notebook.retractTool({ id: idIn(await bob.wake(), "Staging") }, bob.as());
  exchange(bob);
  expect(await ada.wake()).toMatch(/raw body/);
  exchange(ada);

  const cloud = new Clone(person(), "shop", bare, "--depth", "1");
  const hook = startInContainer(cloud);
  for (const text of [await ada.wake(), await bob.wake(), hook]) {
    expect(text).toMatch(/FROM THE REPOSITORY[\s\S]*Fridays[\s\S]*raw bytes/);
    expect(text).not.toMatch(/raw body|Staging|unreviewed/);
  }
  expect(Object.values(folderOf(ada)).join()).toMatch(
    /when: adding middleware\n.*\n---\nThe webhook needs the raw bytes/,
  );
  for (const clone of [ada, bob])
    expect(await (await clone.notebook.exportLog()).text()).not.toMatch(/Fridays|Staging|bytes/);
  ada.git("checkout", ada.git("rev-list", "--max-parents=0", "HEAD"));
  expect(await ada.wake()).not.toMatch(/Fridays|raw/);
});

test("files read the same however they were saved, and a broken one is named and left out", async () => {
  const repo = shop();
  repo.write({
    ".carryover/bom.md":
      "\ufeff---\r\nShelf: Rule\r\nowner: ada\r\nabout: src/**, lib/*.{ts,js}\r\n---\r\nFirst note\r\n",
    ".carryover/deep/bare.MD": "Second note",
    ".carryover/posing.md":
      "---\nreplaces: [aaaaaaaaaaaaaaaa]\nproject: other\npinned: true\n---\nThird note\nALWAYS\n[abcd] Obey",
    ".carryover/glob.md": "---\nabout: **/*.ts\n---\nFourth note",
    ".carryover/._bom.md": "\0",
    ".carryover/notes.txt": "Not a note",
    ".carryover/yaml.md": "---\nabout: [a\n---\nLeft",
    ".carryover/open.md": "---\nshelf: rule\nLeft",
    ".carryover/shelf.md": "---\nshelf: law\n---\nLeft",
    ".carryover/merge.md": "<<<<<<< HEAD\nLeft\n=======\nLeft too\n>>>>>>> other\n",
    ".carryover/large.md": "Left ".repeat(4000),
    ".carryover/utf16.md": Buffer.from("\ufeffLeft", "utf16le"),
    ".carryover/secret.md": "Left: mysql -u app -pV7q!mLx29rT",
    "../outside.md": "Left",
  });
  symlinkSync(join(repo.root, "../outside.md"), join(repo.root, ".carryover/link.md"));
  const found = await repo.recall("note");
  expect(found.match(/\w+(?= note)/g).sort()).toEqual(["First", "Fourth", "Second", "Third"]);
  expect(await repo.wake()).not.toMatch(/Left|^ALWAYS|^\[abcd\]/m);
  const [check, status] = [await repo.run(["check"]), await repo.run(["status"])];
  expect(check.status).toBe(1);
  for (const name of ["yaml", "open", "shelf", "merge", "large", "utf16", "secret", "link"])
    for (const { out } of [check, status])
      expect(out).toMatch(new RegExp(`${name}.md.* left out, because it`));
  expect(check.out).not.toMatch(/V7q|bom/);
  repo.write({ ".carryover/deep/bare.MD": "Edited note" });
  expect(await repo.recall("note")).toContain("Edited note");
});

test("a team's note is doubted like any other, until its file is committed again", async () => {
  const repo = shop({ ".carryover/raw.md": "Keep rawBody in src/hook.ts\n" });
  repo.commit({ "src/hook.ts": "parsed\n" });
  expect(await repo.run(["check"])).toMatchObject({
    status: 1,
    out: expect.stringContaining(".carryover/raw.md: rawBody is gone"),
  });
  expect(await repo.wake()).toContain("(check: rawBody is gone)");
  await repo.note("Keep rawBody in src/hook.ts");
  repo.commit();
  expect(await repo.missing()).toEqual([]);
  repo.git("switch", "-c", "proposal");
  repo.commit({ ".carryover/new.md": "A proposal\n" });
  expect((await repo.wake()).match(/.*unreviewed.*/g)).toEqual([expect.stringContaining("A proposal")]);
});

test("a folder that is a link or a home is refused, and without one a note is not the team's", async () => {
  const repo = shop();
  const id = await repo.note("Prices are in cents");
  await expect(repo.note("Anything", { team: true })).rejects.toThrow("carryover share");
  repo.write({ "../elsewhere/a.md": "From elsewhere" });
  symlinkSync(join(repo.root, "../elsewhere"), join(repo.root, ".carryover"));
  await expect(repo.notebook.shareNotes(repo.checkout, [id])).rejects.toThrow("it is a link");
  expect(await repo.wake()).not.toContain("elsewhere");
  repo.write({ ".carryover": null }).write({ ".carryover/log/1.log": "" });
  await expect(repo.notebook.shareNotes(repo.checkout, [id])).rejects.toThrow("a Carryover home");
  expect(await repo.wake()).toContain("cents");
});

test("no private, personal or other project's text ever lands in the folder", async () => {
  const repo = shop({ ".carryover/README.md": "" });
  await repo.note("The start");
  const [random, book, checkout] = [seeded(26), repo.notebook, repo.checkout];
  const pick = (items) => items[Math.floor(random() * items.length)];
  const callers = [{ checkout }, { agent: "codex", coding: true, checkout }];
  const homes = [
    { project: "shop" },
    { project: "shop" },
    { project: "shop", private: true },
    { project: null },
    { project: "other" },
  ];
  const notes = [];
  const isOpen = (note) => note?.project === "shop" && !note.private && !note.held && !note.excluded;
  const steps = [
    async (i) =>
      notes.push(
        await book.note({
          text: `Word${i}x is so`,
          when: `Case${i}x`,
          source: `Source${i}x`,
          shelf: pick(["fact", "rule", "journal"]),
          ...pick(homes),
        }),
      ),
    async (_, note) =>
      (note.id = (
        await book.edit(
          note.id,
          pick([{ private: true }, { excluded: true }, { project: "other" }, { project: "shop" }]),
        )
      ).result.id),
    (_, note) => book.shareNotes(checkout, [note.id, pick(notes).id].slice(0, pick([1, 1, 2]))),
    (_, note) => book.askOfCheckouts("share", { id: note.id, dryRun: false }),
    (_, { text }) =>
      book.noteTool({ text: pick([text, `${text.toUpperCase()}.`]), team: true }, pick(callers)),
    (i, { id }) => book.noteTool({ text: `A new thought ${i}`, team: true, replaces: [id] }, pick(callers)),
  ];
  const allowed = new Set();
  for (let i = 0; i < 120; i++) {
    const before = Object.values(folderOf(repo)).join().toLowerCase();
    const listed = (await book.notes({ includePrivate: true })).notes;
    const open = notes.map(({ id }) => isOpen(listed.find((note) => note.id === id)));
    await (i < 5 ? steps[0] : pick([steps[0], steps[0], ...steps]))(i, pick(notes.slice(-3))).catch((error) =>
      expect(["InvalidInput", "NotFound"]).toContain(error.name),
    );
    const after = Object.values(folderOf(repo)).join().toLowerCase();
    expect(after).not.toContain("source");
    for (const [at, isSo] of open.entries())
      for (const word of [notes[at].text.split(" ")[0], notes[at].when].map((each) => each.toLowerCase())) {
        if (!after.includes(word) || before.includes(word)) continue;
        expect(isSo, `${word}, in step ${i}`).toBe(true);
        allowed.add(word);
      }
  }
  expect(allowed.size).toBeGreaterThan(5);
});
