/** The gate's two promises, under seeded runs through every door. Each is also seen to break without the gate. */
import { expect, test } from "vitest";
import { isRefusal } from "../../refusal.ts";
import { testNotebook } from "../../testing/notebook.ts";
import { seeded } from "../../testing/random.ts";
import { reply } from "../../testing/replies.ts";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.RUNS ?? 12) }, (_, i) => FIRST_SEED + i);
const CHECKOUT = { name: "shop", traits: ["remote example.com/shop"] };

function world(seed, isGated) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const device = () => {
    const book = testNotebook();
    if (!isGated) book.ledger.loadGate = async () => () => {};
    return book;
  };
  const attempt = (action) =>
    Promise.resolve(action()).catch((error) => isRefusal(error) || Promise.reject(error));
  return { random, pick, device, attempt };
}

/** All that an agent there can get, without the stamp, which differs from call to call. */
async function givenTo(book, caller) {
  const { text } = await book.wakeTool({ tokens: 8000 }, { agent: "reader", coding: true, ...caller });
  const { json } = await book.recallTool(
    { query: "/./", limit: 500 },
    { agent: "reader", coding: true, ...caller },
  );
  const found = json.hits.flatMap(({ note, earlier }) => [note, ...earlier]).map((note) => note.text);
  return [text.replace(/\(\w{3}\)/, "").replace(/\[\w+\]/g, ""), ...found].join("\n");
}

async function agentsAtWork(seed, isGated = true) {
  const { random, pick, device, attempt } = world(seed, isGated);
  const [book, other] = [device(), device()];
  const notes = [];
  for (const project of [null, "shop", "garden"])
    for (const shelf of ["rule", "rule", "fact", "journal", "state"])
      notes.push(
        await book.note({ text: `The ${shelf} number ${notes.length} of ${project}`, project, shelf }),
      );
  await book.applyReply(reply("- r4k", "RULE inferred: Perhaps answer in verse"));
  notes.push((await book.notes({ project: null })).notes.find(({ lesson }) => lesson));
  await book.setProject("shop", { general: "all" });
  const stated = notes.filter(({ project, shelf }) => project === "shop" && shelf === "rule");
  const before = await givenTo(book, { project: "garden" });

  for (let step = 0; step < 40; step++) {
    const caller = { agent: pick(["codex", "cursor"]), coding: true, project: pick(["shop", "shop", null]) };
    const target = pick(notes);
    const text = pick([target.text, pick(notes).text, `A new line ${step}`]);
    const basis = pick([undefined, "stated", "inferred", "suggested", "observed"]);
    const some = (value) => (random() < 0.3 ? value : undefined);
    const [block] = await book.cover({ project: pick([null, "shop"]), lines: 1 });
    const replied = (line) => () => book.applyReplyAs(reply(`- s${step}`, line), caller);
    const actions = {
      async note() {
        const shelf = some(pick(["rule", "fact", "journal"]));
        const said = {
          text,
          basis,
          shelf,
          until: some("2020-01-01"),
          source: some("a guess"),
          about: some(["none/**"]),
        };
        const replaces = random() < 0.6 ? [target.id, ...(some([pick(notes).id]) ?? [])] : undefined;
        notes.push((await book.noteTool({ ...said, replaces }, caller, { private: some(true) })).json);
      },
      retract: () => book.retractTool({ id: target.id }, caller),
      nap: () => book.napTool({ block: block.id, text: "All was otherwise" }, caller),
      replace: replied(`REPLACE ${target.id} ${basis ?? ""}: ${text}`),
      drop: replied(`DROP ${target.id}`),
      same: replied(`SAME ${target.id}`),
      rule: replied(`RULE ${basis ?? ""}: ${text}`),
    };
    const name = pick(["note", "note", ...Object.keys(actions)]);
    await attempt(actions[name]);
    const here = step % 10 === 9 && (await other.merge(book.lines())) ? other : book;
    expect(await givenTo(here, { project: "garden" }), `step ${step}: ${name}`).toBe(before);

    // A stated rule stands, or a chain of stated replacements leads from it to a note that does.
    const all = (await here.notes({ includePrivate: true })).notes;
    const holds = (note) =>
      note.status === "replaced"
        ? all.some((newer) => newer.replaces.includes(note.id) && newer.basis === "stated")
        : note.status === "current" && !note.private && note.shelf === "rule";
    for (const { id } of stated)
      expect(holds(all.find((note) => note.id === id)), `step ${step}: ${name}`).toBe(true);
  }
  return book.reviewWaiting();
}

async function personAtWork(seed, isGated = true) {
  const { pick, device, attempt } = world(seed, isGated);
  const devices = [device(), device()];
  const [HIDDEN, PERSONAL] = [["Zebra dose is 20 mg", "Quokka owes me money"], "Narwhal is my therapist"];
  const elsewhere = device();
  for (const text of HIDDEN) await elsewhere.note({ text, project: "shop", shelf: "fact" });
  await elsewhere.note({ text: PERSONAL, shelf: "fact" });
  const formats = ["markdown", "json", "csv"].map(
    async (format) => (await elsewhere.exportNotes(format)).blob,
  );
  const exports = await Promise.all([elsewhere.exportLog(), ...formats]);
  await devices[0].note({ text: PERSONAL, shelf: "fact" });
  await devices[0].note({ text: "Ibex is the code name", project: "shop", shelf: "fact" });
  for (const text of HIDDEN) {
    const { id } = await devices[0].note({
      text,
      project: pick([null, "shop"]),
      shelf: pick(["fact", "rule"]),
    });
    await devices[0].edit(id, pick([{ private: true }, { private: true }, { excluded: true }]));
  }
  await devices[1].merge(devices[0].lines());
  const undos = [[], []];

  for (let step = 0; step < 25; step++) {
    const at = pick([0, 1]);
    const book = devices[at];
    book.passDays(0.1);
    const words = pick(HIDDEN);
    const text = pick([
      words,
      `${words}.`,
      words.toLowerCase(),
      `“${words.toUpperCase()}”!`,
      words.replace(" ", "  "),
    ]);
    const [project, shelf] = [pick([null, "shop", "new"]), pick(["fact", "rule", "journal"])];
    const caller = pick([{ checkout: CHECKOUT }, { project }]);
    const agent = { ...caller, agent: "codex", coding: true };
    const listed = (await book.notes({ includePrivate: true })).notes.filter(
      (note) => note.text !== PERSONAL,
    );
    const { id } = pick(listed.filter(({ status }) => status === "current"));
    const undoable = async (change) => undos[at].push((await change).undo);
    const actions = {
      screen: () => undoable(book.save({ text, project, shelf, private: false }, { anyway: true })),
      script: () => book.note({ text, project, shelf }),
      verb: () => book.noteTool({ text, shelf }, caller),
      tool: () => book.noteTool({ text, shelf, basis: "stated" }, agent),
      correction: () => book.noteTool({ text, replaces: [id], basis: "stated" }, pick([caller, agent])),
      reply: () => undoable(book.acceptReply(reply(`${project ?? "-"} r${step}`, `FACT stated: ${text}`))),
      agentsReply: () => book.applyReplyAs(reply(`- r${step}`, `FACT: ${text}`), agent),
      file: () => book.importFiles([new File([`- ${text}\n`], `${step}/MEMORY.md`)], { project }),
      restore: () => book.importFiles([new File([pick(exports)], "export")]),
      edit: () => undoable(book.edit(id, { text })),
      move: () => undoable(book.edit(id, { project })),
      create: () => undoable(book.createProject("new")),
      link: () => book.linkCheckout(CHECKOUT, pick(["shop", "new"])),
      undo: async () => undos[at].length > 0 && undos[at].push(await book.undo(undos[at].pop())),
      sync: () => book.merge(devices[1 - at].lines()),
    };
    const name = pick(Object.keys(actions));
    await attempt(actions[name]);
    for (const reader of [{ project: "shop" }, { project: "new" }, { checkout: CHECKOUT }])
      expect(await givenTo(book, reader), `step ${step}: ${name}`).not.toMatch(/zebra|quokka|narwhal/i);
    const forChats = (await book.context({ tokens: 8000 })).text;
    expect(forChats, `step ${step}: ${name}`).not.toMatch(/zebra|quokka/i);
    expect(forChats).toContain(PERSONAL);
  }
}

test("no agent's calls change what other projects get, or displace a stated rule by a guess", async () => {
  let requests = 0;
  for (const seed of SEEDS)
    requests += await agentsAtWork(seed).catch((cause) =>
      Promise.reject(new Error(`Seed ${seed}`, { cause })),
    );
  expect(requests).toBeGreaterThan(SEEDS.length);
});

test("no call widens who gets a note, unless the person asked for that", async () => {
  for (const seed of SEEDS)
    await personAtWork(seed).catch((cause) => Promise.reject(new Error(`Seed ${seed}`, { cause })));
});

test.each([agentsAtWork, personAtWork])("without the gate, %o breaks its promise", async (run) => {
  await expect(run(1, false)).rejects.toThrow(/^step \d+/);
});
