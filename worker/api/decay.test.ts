import { afterEach, expect, test, vi } from "vitest";
import { DAY, MINUTE } from "../language/time.ts";
import { testNotebook } from "../testing/notebook.ts";

const movesOf = ({ moves }) => moves.map(({ from, to, count }) => `${count} ${from} to ${to}`);

afterEach(() => vi.useRealTimers());

test("a sweep reports what moved since the last one, and writes nothing to the log", async () => {
  const notebook = testNotebook();
  await notebook.note({ text: "Saw a heron" });
  await notebook.note({ text: "The fuse box is in the cellar", shelf: "fact" });
  expect(movesOf(await notebook.sweep())).toEqual([]);
  notebook.passDays(42);
  const lines = notebook.lines();
  const report = await notebook.sweep();
  expect(report.moves).toMatchObject([
    { from: "warm", to: "forgotten", examples: [{ text: "Saw a heron" }] },
  ]);
  expect(report.tiers).toEqual({ hot: 0, warm: 1, cold: 0, forgotten: 1 });
  expect(await notebook.lastSweep()).toEqual(report);
  expect(movesOf(await notebook.sweep())).toEqual([]);
  expect(notebook.lines()).toEqual(lines);

  await notebook.setPolicy(null, { name: "knowledge" });
  expect(movesOf(await notebook.sweep())).toEqual(["1 forgotten to warm"]);
  await notebook.setPolicy(null, { name: "balanced" });
  await notebook.sweep();
  notebook.passDays(1);
  await notebook.note({ text: "Saw a heron" });
  await notebook.note({ text: "Saw an otter", at: "2026-07-01" });
  expect(movesOf(await notebook.sweep())).toEqual(["1 warm to cold", "1 forgotten to warm"]);
});

test("the worker sweeps at start and once on each new day", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "setInterval"] });
  const notebook = testNotebook();
  const sweeps = [];
  await notebook.subscribe(({ of }) => of === "sweep" && sweeps.push(notebook.view().day));
  notebook.start();
  await vi.waitFor(() => expect(sweeps).toHaveLength(1), 30_000);
  await vi.advanceTimersByTimeAsync(5 * MINUTE);
  notebook.passDays(1);
  await vi.advanceTimersByTimeAsync(5 * MINUTE);
  await vi.waitFor(() => expect(sweeps).toEqual(["2026-06-01", "2026-06-02"]), 30_000);
});

test("a policy is the project's own, its half-life can be changed, and both can be undone", async () => {
  const notebook = testNotebook();
  for (const project of ["a", "b"]) await notebook.note({ text: "Saw a heron", project });
  notebook.passDays(6);
  const scores = async () => (await notebook.notes()).notes.map(({ salience }) => salience.toFixed(2));
  await notebook.setPolicy("a", { name: "coding" });
  expect(await scores()).toEqual(["0.14", "0.42"]);
  const { undo } = await notebook.setPolicy("a", { halfLifeDays: 6, leaveForgottenOut: true });
  expect(await scores()).toEqual(["0.27", "0.42"]);
  await notebook.undo(undo);
  expect((await notebook.policy("a")).policy).toMatchObject({ halfLifeDays: 3, leaveForgottenOut: false });

  const lines = notebook.lines();
  for (const patch of [{ halfLifeDays: 0 }, { halfLifeDays: Number.NaN }, { name: "fast" }])
    await expect(notebook.setPolicy("a", patch)).rejects.toMatchObject({ name: "InvalidInput" });
  expect(notebook.lines()).toEqual(lines);
});

test("an explanation counts age from the last meeting, and the note fades on the day it names", async () => {
  const notebook = testNotebook();
  const said = { text: "Chose oak", kind: "decision", importance: "high" };
  const { id } = await notebook.note(said);
  notebook.passDays(7);
  await notebook.note(said);
  notebook.passDays(7);
  const { importance, left, fadesAt } = await notebook.explainScore(id);
  expect([importance, left]).toEqual([2, expect.closeTo(0.5)]);
  const tierAt = async (time) => (await notebook.notes({ asOf: new Date(time).toISOString() })).notes[0].tier;
  expect([await tierAt(fadesAt - MINUTE), await tierAt(fadesAt + MINUTE)]).toEqual(["cold", "forgotten"]);
});

test("what is about to fade is listed with its days, and nothing that lasts or has faded", async () => {
  const notebook = testNotebook();
  const heron = await notebook.note({ text: "Saw a heron", at: "2026-05-10" });
  await notebook.note({ text: "Saw an otter", at: "2026-03-01" });
  await notebook.note({ text: "Saw a kite" });
  await notebook.note({ text: "The river is tidal", shelf: "fact", at: "2026-05-10" });
  const { total, strongest } = await notebook.aboutToFade();
  expect([total, strongest[0].note.id]).toEqual([1, heron.id]);
  const tierIn = async (days) =>
    (await notebook.noteInFull(heron.id, { asOf: new Date(notebook.view().now + days * DAY).toISOString() }))
      .note.tier;
  expect([await tierIn(strongest[0].days - 0.01), await tierIn(strongest[0].days + 0.01)]).toEqual([
    "cold",
    "forgotten",
  ]);
});
