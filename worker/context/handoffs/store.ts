/**
 * What each agent was given, kept on this device and within bounds. It holds ids, never a note's words.
 * Each hand-off has a key of its own and is never rewritten, so that any number of processes can record at once.
 */

import { formatTime } from "../../language/time.ts";
import { hashOf } from "../../log/format/ids.ts";
import { compareText } from "../../log/format/records.ts";
import type { Ledger } from "../../log/ledger.ts";
import type { KeyValues } from "../../platform/ports.ts";
import type { Handed, Handoff } from "./handed.ts";
import { markCopy, markedHandoffs } from "./marks.ts";

const PREFIX = "handoff-";
/** In characters. Each has its own room, so that busy agents do not push out the person's last copy. */
const ROOM = { copy: 200_000, agent: 1_000_000 };
const [LEAST_KEPT, MOST_KEPT] = [8, 300];

/** An agent was given this. It never writes the log, and a full or read-only disk keeps no agent from its memory. */
export async function recordHandoff(ledger: Ledger, agent: string, handed: Handed): Promise<void> {
  await keep(ledger, "agent", { ...handed, agent }, ledger.clock.now()).catch(() => {});
}

/** The person copied this on a screen. Its reply may be pasted on any device. */
export async function recordCopy(ledger: Ledger, handed: Handed): Promise<void> {
  const { result: written } = await ledger.commit((writer) => markCopy(writer, handed));
  await keep(ledger, "copy", handed, written);
}

/** This device's, and those that the log tells of. Latest first. */
export async function readHandoffs(ledger: Ledger): Promise<Handoff[]> {
  const stored = await storedHandoffs(ledger.store.local);
  await ledger.settled();
  const copiedHere = new Map<string, number>();
  for (const { agent, kind, stamp, written } of stored.toReversed())
    if (agent === undefined && kind !== "answer") copiedHere.set(stamp, written);
  const isKnownInFull = ({ hiddenHash, stamp, written }: Handoff): boolean =>
    hiddenHash !== undefined && written <= (copiedHere.get(stamp) ?? 0);
  const marked = markedHandoffs(ledger.state).filter((handoff) => !isKnownInFull(handoff));
  marked.sort((a, b) => compareText(a.stamp, b.stamp));
  return [...stored, ...marked].sort((a, b) => b.written - a.written);
}

const lastRead = new WeakMap<KeyValues, Map<string, Handoff | undefined>>();

/** This device's alone, latest first. */
export async function storedHandoffs(local: KeyValues): Promise<Handoff[]> {
  const [before, read] = [lastRead.get(local), new Map<string, Handoff | undefined>()];
  // Another process may have dropped a key since the listing, and a torn record must not hide the others.
  const get = (key: string): Promise<Handoff | undefined> => local.get(key, { expendable: true });
  for (const key of (await local.keys(PREFIX)).reverse())
    read.set(key, before?.get(key) ?? (await get(key).catch(() => undefined)));
  lastRead.set(local, read);
  return [...read.values()].filter((handoff) => handoff !== undefined).sort((a, b) => b.written - a.written);
}

/** A key holds its record's turn, hash and size, so that making room reads no record. */
async function keep(
  { store: { local }, clock }: Ledger,
  lane: keyof typeof ROOM,
  handed: Omit<Handoff, "at" | "written">,
  written: number,
): Promise<void> {
  const prefix = `${PREFIX}${lane}-`;
  const partsOf = (key: string): string[] => key.slice(prefix.length).split("-");
  const older = (await local.keys(prefix)).reverse();
  // The clock may stand still or step back, and the newest must still sort last.
  const turn = Math.max(written, 1 + (Number(partsOf(older[0] ?? "")[0]) || 0));
  const spelled = JSON.stringify(handed);
  const hash = hashOf([spelled], 8);
  const at = formatTime(written, clock.offsetAt(written));
  const name = [String(turn).padStart(15, "0"), hash, spelled.length].join("-");
  // Every answer to an agent leaves such a record.
  await local.set(prefix + name, { ...handed, at, written }, { expendable: lane === "agent" });

  let [kept, size] = [1, spelled.length];
  for (const key of older) {
    const [, itsHash, itsSize] = partsOf(key);
    // The same text for the same agent is one record, with the latest time.
    if (itsHash !== hash) [kept, size] = [kept + 1, size + Number(itsSize)];
    const fits = kept <= LEAST_KEPT || (kept <= MOST_KEPT && size <= ROOM[lane]);
    if (itsHash === hash || !fits) await local.delete(key);
  }
}
