import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { randomHistory, regrouped } from "../../testing/history.ts";
import { testNotebook } from "../../testing/notebook.ts";
import { coverOf } from "../../tree/cover.ts";
import { treeOf } from "../../tree/tree.ts";
import { allConflicts } from "./chains.ts";
import { tallyOf } from "./projects.ts";

async function picture(notebook) {
  const tree = treeOf(notebook.ledger.state, "a");
  return {
    lines: notebook.lines(),
    notes: await notebook.notes({ includePrivate: true }),
    shared: await notebook.notes({ project: "a" }),
    past: await notebook.notes({ includePrivate: true, asOf: "2026-06-08" }),
    conflicts: allConflicts(notebook.view()).map((group) => group.map(({ id }) => id)),
    tally: { ...tallyOf(notebook.ledger.state, "a") },
    cover: coverOf(tree, 4).map(({ start, end }) => tree.notes.slice(start, end).map(({ id }) => id)),
  };
}

const ID = { a: "a".repeat(16), b: "b".repeat(16), c: "c".repeat(16) };
const line = (name, rest = "", text = name) =>
  `2026-01-0${"abc".indexOf(name) + 1}T10:00:00Z note ${ID[name]} n=0${rest} | ${text}`;

async function statuses(lines, scope = {}) {
  const notebook = testNotebook();
  await notebook.merge(lines);
  const { notes } = await notebook.notes(scope);
  return Object.fromEntries(
    notes.map((note) => [note.text, note.conflictsWith.length > 0 ? "conflict" : note.status]),
  );
}

describe("the fold", () => {
  it("gives the same state and tree for any order and grouping of the same lines", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(1e6), async (seed) => {
        const lines = await randomHistory(seed);
        const [atOnce, inParts] = [testNotebook(), testNotebook()];
        await atOnce.merge(lines);
        for (const group of regrouped(lines, seed)) {
          await inParts.merge(group);
          // Fills every lazy index, so that the next group must keep them true.
          await picture(inParts);
        }
        expect(await picture(inParts)).toEqual(await picture(atOnce));
        expect(await picture(await reopened(inParts))).toEqual(await picture(atOnce));
      }),
    );
  });

  it("strikes a whole chain, whichever end arrives first", async () => {
    const lines = [line("c", ` replaces=${ID.b}`), line("a"), line("b", ` replaces=${ID.a}`)];
    expect(await statuses(lines)).toEqual({ a: "replaced", b: "replaced", c: "current" });
    expect(await statuses(lines, { asOf: "2026-01-02" })).toEqual({ a: "replaced", b: "current" });
  });

  it("shows two heads, and a cycle, as a conflict", async () => {
    const heads = [line("a"), line("b", ` replaces=${ID.a}`), line("c", ` replaces=${ID.a}`)];
    expect(await statuses(heads)).toEqual({ a: "replaced", b: "conflict", c: "conflict" });
    const cycle = [line("a"), line("b", ` replaces=${ID.c},${ID.a}`), line("c", ` replaces=${ID.b}`)];
    expect(await statuses(cycle)).toEqual({ a: "replaced", b: "conflict", c: "conflict" });
  });

  it("withholds the same notes behind a cycle with a sealed stub, whichever line arrives first", async () => {
    const lines = [
      `2026-01-01T10:00:00Z erased ${ID.a} n=0`,
      line("b", ` replaces=${ID.a}`),
      line("c", ` replaces=${ID.a}`),
      `2026-01-04T10:00:00Z mark ${ID.a} key=sealed of=${ID.c} value=yes`,
      `2026-01-05T10:00:00Z mark ${ID.a} key=link of=${ID.b} value=yes`,
    ];
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(lines, { minLength: lines.length }), async (shuffled) => {
        const notebook = testNotebook();
        for (const arriving of shuffled) await notebook.merge([arriving]);
        expect((await reopened(notebook)).ledger.state.get(ID.c).standing.guarded).toBe("chain");
        expect(notebook.ledger.state.get(ID.c).standing.guarded).toBe("chain");
      }),
    );
  });

  it("shows two texts under one id as a conflict, and one text as one note", async () => {
    expect(await statuses([line("a"), line("a", "", "edited")])).toEqual({
      a: "conflict",
      edited: "conflict",
    });
    const twice = [line("a"), line("b"), line("b", ` replaces=${ID.a}`).replace("T10", "T11")];
    expect(await statuses(twice)).toEqual({ a: "replaced", b: "current" });
  });

  it("revives the older note on undo alone", async () => {
    const chain = [line("a"), line("b", ` replaces=${ID.a}`)];
    const mark = (key) => `2026-02-01T00:00:00Z mark ${ID.b} key=${key} value=yes`;
    expect(await statuses([...chain, mark("retracted")])).toEqual({ a: "replaced", b: "retracted" });
    expect(await statuses([...chain, mark("private")], { includePrivate: true })).toEqual({
      a: "replaced",
      b: "current",
    });
    expect(await statuses([...chain, mark("undone")])).toEqual({ a: "current" });
    expect(await statuses([...chain, mark("undone"), line("c", ` replaces=${ID.b}`)])).toEqual({
      a: "replaced",
      c: "current",
    });
  });

  it("never shows in the past what is private today", async () => {
    const lines = [line("a"), line("b"), `2026-02-01T00:00:00Z mark ${ID.a} key=private value=yes`];
    expect(await statuses(lines, { asOf: "2026-01-15" })).toEqual({ b: "current" });
  });

  it("folds a chain of 20,000 edits", async () => {
    const notebook = testNotebook();
    await notebook.ledger.commit((writer) => {
      let replaces = [];
      for (let i = 0; i < 20_000; i++) replaces = [writer.note({ text: `v${i}`, replaces }).id];
    });
    expect(
      [...notebook.ledger.state.entries].filter(({ replaced }) => !replaced).map(({ text }) => text),
    ).toEqual(["v19999"]);
  });
});

async function reopened({ store }) {
  const notebook = testNotebook({ store });
  await notebook.opened();
  return notebook;
}
