import { expect, test } from "vitest";
import { simulate } from "./testing/simulation.ts";

const SEEDS = 300;

test(`three devices keep every promise through ${SEEDS} seeds of faults`, { timeout: 600_000 }, async () => {
  const happened = new Set();
  for (let seed = 1; seed <= SEEDS; seed++)
    for (const event of Object.keys(await simulate(seed))) happened.add(event);
  expect([...happened].sort()).toEqual([
    "altered segment",
    "asked for the passphrase",
    "conflict copy",
    "deleted by two at once",
    "deleted file returns",
    "device never returns",
    "empty segment",
    "erasure",
    "full storage",
    "garbled upload",
    "home restored",
    "home's log emptied",
    "home's segment altered",
    "home's segment cut",
    "home's segment lost",
    "killed in a round",
    "line lost by a store",
    "lost segment",
    "newer segment",
    "old backup",
    "partial file",
    "planted plain segment",
    "repair held notes",
    "round ended well",
    "torn upload",
    "truncated segment",
    "unreadable file",
    "wiped remote",
  ]);
});

test("a seed repeats its run, encrypted or not", async () => {
  for (const seed of [6, 8, 10]) expect(await simulate(seed)).toEqual(await simulate(seed));
});
