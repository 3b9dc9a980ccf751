/** Once a note is private or erased, no version of it reaches an agent, until the person says so. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { isRefusal } from "../refusal.ts";
import { testNotebook } from "../testing/notebook.ts";
import { seeded } from "../testing/random.ts";
import { reply } from "../testing/replies.ts";

const PROJECT = "shed";
const AGENT = { agent: "codex", project: PROJECT };
/** All versions of one note hold one of these words, and no other note does. */
const WORDS = ["zebra", "quokka", "narwhal", "ibex"];

function device() {
  return { book: testNotebook(), hidden: new Set(), erased: new Set(), redos: [] };
}

/** Every way out. Nothing that is asked for holds one of the words, so none is echoed. */
async function toldBy({ book }) {
  book.passDays(0.001);
  const scope = { project: PROJECT };
  const cover = await book.cover({ ...scope, lines: 2 });
  const asks = reply(`${PROJECT} r4k`, "SEARCH feeding", ...cover.map(({ id }) => `ZOOM ${id}`));
  const told = [
    cover.map(({ text }) => text),
    (await book.context({ ...scope, query: "feeding" })).text,
    (await book.context({ ...scope, asOf: "2026-06-02" })).text,
    (await book.replyAnswer(asks)).text,
    await book.wakeTool({}, AGENT),
    await book.napTool({}, AGENT),
    await book.recallTool({ query: "feeding", limit: 50 }, AGENT),
    await book.recallTool({ query: "/feeding/", limit: 50 }, AGENT),
  ];
  return JSON.stringify(told);
}

async function receive(to, from) {
  await to.book.merge(from.book.lines());
  for (const kind of ["hidden", "erased"]) for (const word of from[kind]) to[kind].add(word);
}

async function live(seed, seen) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const devices = [device(), device()];
  const inFile = new Set();
  let version = 0;
  const textOf = (word) => `The ${word} feeding starts at the north gate, plan ${++version}`;
  const importLine = ({ book }, word) => {
    const list = `# Zoo\n- Tickets for row ${WORDS.indexOf(word)} are green\n- ${textOf(word)}\n`;
    return book.importFiles([new File([list], `zoo/${WORDS.indexOf(word)}.md`)], { project: PROJECT });
  };
  const syncAll = async () => {
    for (const index of [0, 1, 0]) await receive(devices[index], devices[1 - index]);
  };
  for (const word of WORDS) {
    if (random() < 0.3) await importLine(devices[0], inFile.add(word) && word);
    else
      await devices[0].book.save({
        text: textOf(word),
        project: PROJECT,
        shelf: pick(["journal", "fact", "rule", "state"]),
      });
  }
  await syncAll();

  for (let step = 0; step < 25; step++) {
    const [here, word] = [pick(devices), pick(WORDS)];
    const { book, hidden, erased, redos } = here;
    book.passDays(random());
    const versions = (await book.notes({ includePrivate: true })).notes.filter(({ text }) =>
      text.includes(word),
    );
    const note = pick([...versions, ...versions.filter(({ status }) => status === "current")]);
    const text = textOf(word);
    const accept = () => book.acceptReply(reply(`${PROJECT} r4k`, `REPLACE ${note.id} ${text}`));
    const undone = (change, again) => async () => {
      const redo = await book.undo((await change()).undo);
      redos.push(again ?? (() => book.undo(redo)));
    };
    const always = {
      sync: () =>
        receive(
          here,
          devices.find((other) => other !== here),
        ),
      redo: () => redos.pop()?.(),
    };
    const onNote = {
      composer: () => book.save({ text, replaces: [note.id], private: false }),
      script: () => book.note({ text, project: PROJECT, replaces: [note.id] }),
      edit: () => book.edit(note.id, { text }),
      redate: () => book.edit(note.id, { at: "2026-05-20" }),
      reshelve: () => book.edit(note.id, { shelf: "journal" }),
      reply: accept,
      undoEdit: undone(() => book.edit(note.id, { text })),
      undoReply: undone(accept, accept),
      importAgain: () => inFile.has(word) && !erased.has(word) && importLine(here, word),
      async tool() {
        const result = await book.noteTool({ text, replaces: [note.id] }, AGENT);
        for (const other of hidden) expect(JSON.stringify(result)).not.toContain(other);
      },
      async hide() {
        if (note.private) return;
        await book.edit(note.id, { private: true });
        hidden.add(word);
      },
      async erase() {
        await book.eraseAll({ chain: note.id });
        expect(book.lines().join()).not.toContain(note.text);
        for (const words of [hidden, erased]) words.add(word);
      },
      async share() {
        await syncAll();
        const held = (await book.held()).find((card) => card.note.text.includes(word));
        if (!held) return;
        await book.answerHeld(held.note.id, "share");
        await syncAll();
        for (const each of devices) each.hidden.delete(word);
        expect(await toldBy(here)).toContain(held.note.text);
      },
    };
    const actions = { ...always, ...(note ? onNote : {}) };
    const name = pick(["sync", "sync", ...Object.keys(actions)]);
    try {
      await actions[name]();
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    const told = await toldBy(here);
    for (const each of hidden) expect(told, `step ${step}: ${name}`).not.toContain(each);
    if (devices[0].erased.size !== devices[1].erased.size || step % 8 === 7) {
      // A third device, or a home folder, gets what both wrote before they have met.
      const third = await device();
      const redacted = (line) =>
        devices.reduce((rest, { book }) => rest && book.ledger.state.erasures.redactLine(rest), line);
      await third.book.merge(
        devices.flatMap(({ book }) => book.lines().flatMap((line) => redacted(line) ?? [])),
      );
      const heard = await toldBy(third);
      for (const each of devices.flatMap((one) => [...one.hidden]))
        expect(heard, `step ${step}: a third device`).not.toContain(each);
    }
    seen.held += (await book.held()).length;
    seen.told += WORDS.filter((each) => told.includes(each)).length;
  }
}

test("no way of writing, on either of two devices, lets a private or erased note out", {
  timeout: 120_000,
}, async () => {
  const seen = { held: 0, told: 0 };
  await fc.assert(
    fc.asyncProperty(fc.nat(1e6), (seed) => live(seed, seen)),
    { numRuns: 8, endOnFailure: true },
  );
  expect(Math.min(seen.held, seen.told)).toBeGreaterThan(0);
});
