import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Clone } from "./testing/clone.ts";
import { Computer } from "./testing/computer.ts";

function world() {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const source = new Clone(computer, "source");
  source.commit({ "a.txt": "a" });
  let count = 0;
  /** The same history under an address. */
  const at = (url, remotes = {}) => {
    const clone = new Clone(computer, `${++count}/shop`, source.root);
    clone.git("remote", "set-url", "origin", url);
    for (const [name, other] of Object.entries(remotes)) clone.git("remote", "add", name, other);
    return clone;
  };
  const unrelated = (url) => {
    const clone = new Clone(computer, `${++count}/shop`);
    clone.commit({ [`${count}.txt`]: "other" });
    clone.git("remote", "add", "origin", url);
    return clone;
  };
  return { computer, source, at, unrelated };
}

/** As release 1 did: by the address without its port, and by what only that folder has. */
async function noteOfRelease1(clone, text) {
  const traits = clone.checkout.traits.filter((each) => /^(?:remote|made|at) /.test(each));
  traits[0] = traits[0].replace(/:\d+/, "");
  await clone.notebook.noteTool({ text, shelf: "fact" }, { checkout: { name: "shop", traits } });
}

const GITHUB = "https://github.com/acme/shop.git";
const SPELLINGS = [
  ["https://acme@dev.azure.com/acme/web/_git/shop", "git@ssh.dev.azure.com:v3/acme/web/shop"],
  ["ssh://git@code.acme.com:7999/web/shop.git", "https://code.acme.com:8443/scm/web/shop.git"],
  [GITHUB, "ssh://git@ssh.github.com:443/acme/shop.git"],
  [GITHUB, "work:acme/shop.git"],
  [GITHUB, "acme:shop"],
  [GITHUB, "git@github.com:ada/shop.git", { upstream: GITHUB }],
];

test.each(SPELLINGS)("%s and %s are one project", async (one, other, remotes) => {
  const { computer, at } = world();
  mkdirSync(join(computer.user, ".ssh"));
  writeFileSync(join(computer.user, ".ssh/config"), "Host work\n  HostName github.com\n");
  const clones = [at(one), at(other, remotes)];
  clones[1].git("config", "url.https://github.com/acme/.insteadOf", "acme:");
  for (const [first, second] of [clones, clones.toReversed()]) {
    rmSync(computer.home, { recursive: true, force: true });
    await first.note("Prices are in cents");
    // As on another computer, to which only the log has come.
    rmSync(join(computer.home, "checkouts"), { recursive: true });
    expect(await second.recall("prices")).toContain("Prices are in cents");

    rmSync(computer.home, { recursive: true });
    await noteOfRelease1(first, "Prices are in cents");
    if (first !== clones[0]) expect(await first.recall("prices")).toContain("Prices are in cents");
    expect(await second.recall("prices")).toContain("Prices are in cents");
  }
});

test("two ports of a host, and a template's clones, stay apart, and a namesake is offered a link", async () => {
  const { at, unrelated } = world();
  await at("http://git.local:3000/acme/shop").note("Prices are in cents");
  await at("https://github.com/acme/starter").note("Made from the starter");
  const other = unrelated("http://git.local:4000/acme/shop");
  const apart = [
    other,
    at("https://github.com/bob/shop"),
    at("https://github.com/acme/blog", { template: "https://github.com/acme/starter" }),
  ];
  for (const clone of apart) expect(await clone.wake()).not.toMatch(/cents|starter/);
  expect((await other.notebook.noteTool({ text: "Mine" }, other.as())).text).toContain("carryover link");
  expect(await other.notebook.projectOf(other.as())).toMatchObject({ name: "shop (3)", namesake: "shop" });
});

test("an address with a port that release 1 linked keeps its notes, also in a new or shallow clone", async () => {
  const { computer, source, at, unrelated } = world();
  const url = "http://git.local:3000/acme/shop";
  const first = at(url);
  await noteOfRelease1(first, "Prices are in cents");
  const shallow = new Clone(computer, "shallow", `file://${source.root}`, "--depth", "1");
  shallow.git("remote", "set-url", "origin", url);
  for (const clone of [at(url), shallow, first]) expect(await clone.wake()).toContain("cents");
  expect(await unrelated("http://git.local:4000/acme/shop").wake()).not.toContain("cents");
});

test("a submodule gets the rules of the project around it, and keeps its own notes", async () => {
  const { computer, source } = world();
  const outer = new Clone(computer, "outer");
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", source.root, "vendor/lib");
  await outer.note("Sign every commit", { shelf: "rule" }, null);
  await outer.note("The outer port is 80");
  const inner = Object.assign(Object.create(outer), { root: join(outer.root, "vendor/lib") });
  await inner.note("The inner port is 81");
  expect(await inner.wake()).toMatch(/Sign every commit[\s\S]*inner port/);
  expect(await inner.wake()).not.toContain("outer port");
  expect(await outer.wake()).not.toContain("inner port");
});

test("a folder without git is a project of its own, once linked", async () => {
  const { computer, source } = world();
  const cwd = join(computer.user, "thesis");
  mkdirSync(join(cwd, "chapters"), { recursive: true });
  await computer.ok(["link", "Thesis", "--new"], { cwd });
  await computer.ok(["note", "Cite by author", "--shelf", "rule"], { cwd: join(cwd, "chapters") });
  expect(await computer.ok(["wake", "--agent", "codex"], { cwd })).toMatch(/Thesis[\s\S]*Cite by author/);
  expect(await source.wake()).not.toContain("Cite by author");
});

test("a project of a repository's name is offered before any agent writes, and linking keeps what agents did", async () => {
  const garden = new Clone(world().computer, "garden");
  garden.commit();
  await garden.notebook.note({ text: "Tomatoes need sun", shelf: "fact", project: "garden" });
  await garden.wake();
  const { garden: offer } = await garden.notebook.askOfCheckouts("offers");
  expect(offer).toMatchObject({ name: "garden", savesIn: "garden (repository)" });

  await garden.note("The hose leaks");
  await garden.notebook.answerNamesake("garden", offer, true);
  expect(await garden.wake()).toMatch(/Tomatoes[\s\S]*hose|hose[\s\S]*Tomatoes/);
  const { chats } = await garden.notebook.activity({ project: "garden", all: true });
  const rows = chats.flatMap(({ agent, changes }) => changes.map((change) => ({ agent, ...change })));
  expect(rows).toMatchObject([
    { agent: "codex", stands: true, note: { text: "The hose leaks", project: "garden", from: "codex" } },
  ]);
  await garden.notebook.undoDeed(rows[0].id);
  expect(await garden.wake()).not.toContain("hose");
});

test("a repository without notes, or whose project was erased, goes by its name", async () => {
  const { source } = world();
  const names = async () => [
    await source.wake(),
    (await source.run(["status"])).out,
    JSON.stringify(await source.notebook.askOfCheckouts("given")),
  ];
  await source.notebook.note({ text: "Anything" });
  for (const text of await names()) expect(text).toMatch(/^(?![\s\S]*repository-)[\s\S]*source/);
  await source.note("Prices are in cents");
  await source.notebook.eraseAll({ project: "source" });
  for (const text of await names()) expect(text).toMatch(/^(?![\s\S]*repository-)[\s\S]*source/);
});
