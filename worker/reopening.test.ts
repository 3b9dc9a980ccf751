import { expect, test } from "vitest";
import { Core } from "./api/core.ts";
import { DAY } from "./language/time.ts";
import { notebookOf, openNotebook } from "./notebook.ts";
import { memoryPlatform } from "./platform/memory/platform.ts";
import { seeded, seededBytes } from "./testing/random.ts";
import { reply } from "./testing/replies.ts";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.RUNS ?? 4) }, (_, i) => FIRST_SEED + i);
const WORDS = ["api", "port", "Svelte", "React", "café", "backup", "机房", "deploy", "Tallinn", "cache"];

/** Two notebooks that get the same calls. One stays open; the other is opened anew for each, at times without its cache. */
function twins(seed) {
  let time = Date.parse("2026-06-01T12:00:00Z");
  const clock = { now: () => time, offsetAt: () => 60 };
  const [lasting, restarted] = [0, 1].map(() => ({ ...memoryPlatform(), clock, random: seededBytes(seed) }));
  const open = openNotebook(lasting);
  const random = seeded(seed + 1);
  const outcomeOf = (call) =>
    call.then(
      async (value) => ({
        value: (value?.blob ?? value) instanceof Blob ? await (value.blob ?? value).text() : value,
      }),
      ({ name, message }) => ({ name, message }),
    );
  return async (name, ...args) => {
    time += Math.ceil(random() * (random() < 0.1 ? 3 * DAY : 60_000)) + 1000;
    const { cache } = restarted.store;
    if (random() < 0.3) for (const key of await cache.keys("")) await cache.delete(key);
    const expected = await outcomeOf(open[name](...args));
    const core = new Core(restarted);
    const reopened = { ...notebookOf(core), ledger: core.ledger };
    expect(await outcomeOf(reopened[name](...args)), `${name} ${JSON.stringify(args)}`).toEqual(expected);
    await reopened.close();
    // A notebook this small would keep none by itself.
    if (random() < 0.5) await reopened.ledger.saveCheckpoint();
    expect([undefined, "NotFound", "InvalidInput"], expected.message).toContain(expected.name);
    return expected.value;
  };
}

test.each(seeds)(
  "reopening between any two calls changes no result %i",
  async (seed) => {
    const call = twins(seed);
    const random = seeded(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const words = () => Array.from({ length: 5 }, () => pick(WORDS)).join(" ");
    const scope = { project: "a" };
    const request = () => ({
      ...scope,
      tokens: pick([500, 900]),
      instructions: true,
      query: pick(["", pick(WORDS)]),
    });
    const agent = { ...scope, agent: "codex" };
    const [ids, undos, stamps] = [[], [], ["r4k"]];
    const note = async (more) => {
      const shelf = pick(["journal", "journal", "journal", "journal", "rule", "fact", "state"]);
      const saved = await call("note", {
        text: words(),
        project: pick(["a", "a", "a", null]),
        shelf,
        ...more,
      });
      if (saved) ids.push(saved.id);
    };
    const undoably = async (...args) => undos.push((await call(...args))?.undo ?? []);
    const copy = async (copyable) => copyable && call("recordCopy", copyable.handed);
    const replyOf = async () => {
      const block = pick(await call("cover", { ...scope, lines: 3 }));
      const lines = [
        `FACT stated: ${words()}`,
        `DROP ${pick(ids)}`,
        `SAME ${pick(ids)}`,
        `SEARCH ${pick(WORDS)}`,
      ];
      return reply(`a ${stamps.at(-1)}`, `SUMMARY ${block.id}: ${words()}`, pick(lines));
    };
    const actions = [
      () => note(),
      () => note({ replaces: [pick(ids)] }),
      () => call("retract", pick(ids)),
      () => random() < 0.3 && call("erase", pick(ids)),
      () => undoably("edit", pick(ids), pick([{ private: true }, { pinned: true }, { text: words() }])),
      () => undos.length > 0 && undos.at(-1).length !== 0 && call("undo", undos.pop()),
      async () => stamps.push(/\((\w{3})\)/.exec((await call("context", request())).text)[1]),
      async () => copy(await call("contextPreview", request())),
      async () => copy(await call("contextChanges", request())),
      async () => copy(await call("replyAnswer", await replyOf())),
      async () => call("applyReply", await replyOf()),
      async () => call("replyDiff", await replyOf()),
      () =>
        call(
          "importFiles",
          [new File([`- ${words()}\n- Keep the port`], "MEMORY.md", { lastModified: 0 })],
          scope,
        ),
      () => call("wakeTool", {}, agent),
      () => call("noteTool", { text: words() }, agent),
      () =>
        call(
          "noteTool",
          { text: words(), replaces: [pick(ids)], basis: pick(["stated", "inferred"]) },
          agent,
        ),
      () => call("retractTool", { id: pick(ids) }, agent),
      () => call("napTool", {}, agent),
      () => call("handedOut", pick(ids)),
      () => call(pick(["recall", "similar", "nearest"]), `${pick(WORDS)} ${pick(WORDS)}`, scope),
      () => call(pick(["notes", "periods", "projects", "reviewQueue", "activity"]), scope),
    ];
    for (let i = 0; i < 30; i++) await note();
    for (let step = 0; step < 80; step++) await pick(actions)();
    const all = { includePrivate: true };
    for (const { id } of (await call("notes", { ...all, project: "a", limit: 3 })).notes)
      await call("retractTool", { id }, agent);
    const [block] = await call("cover", { ...scope, lines: 1 });
    const { id } = (await call("notes", all)).notes.at(-1);
    const readings = [
      ...["activity", "held", "journal", "projects", "periods", "reviewQueue", "aboutToFade"].map((name) => [
        name,
        { ...scope, to: 50 },
      ]),
      ...["recall", "search", "similar", "nearest", "undone"].map((name) => [name, "api port", all]),
      ...["noteInFull", "handedOut"].map((name) => [name, id]),
      ...["context", "contextPreview", "contextChanges"].map((name) => [name, request()]),
      ...["markdown", "json", "csv"].map((format) => ["exportNotes", format, all]),
      ["reviewWaiting"],
      ["zoom", block.id],
      ["previewErasure", { chain: id }],
      ["inherited", [id]],
      ["recallTool", { query: "api port" }, agent],
      ["projectOf", agent],
    ];
    for (const reading of readings) await call(...reading);
    expect(await call("exportLog")).toContain(" note ");
  },
  30_000,
);

test("a summary that quotes a note retracted since a script's context is skipped after reopening too", async () => {
  const call = twins(1);
  const notes = [];
  for (let i = 0; i < 8; i++) notes.push(await call("note", { text: `Cut plank ${i}.` }));
  const [stamp] = /(?<=\()\w{3}/.exec((await call("context")).text);
  const [{ id }] = await call("cover", { lines: 1 });
  await call("retract", notes[2].id);
  const { problems } = await call(
    "applyReply",
    reply(`- ${stamp}`, `SUMMARY ${id}: Cut plank 2 and others.`),
  );
  expect(problems).toHaveLength(1);
  expect(await call("cover", { lines: 1 })).toMatchObject([{ written: false }]);
});
