/** The two ways out of a conflict: one note holds, or all of them do. */
import { conflictsOf } from "../log/state/chains.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import type { Writer } from "../log/writer.ts";
import { succeed } from "../notes/edit.ts";
import { invalid } from "../refusal.ts";
import { dismiss } from "./cards.ts";

/** `answer` is the id of the note that holds, or "all". */
export function settleConflict(writer: Writer, entries: Entry[], answer: string): void {
  const { state, now, stamp } = writer;
  const rivals = entries.toSorted(compareEntries);
  // A screen that lags behind another tab must not make two notes replace each other.
  if (rivals.some((entry) => conflictsOf({ state, now, day: stamp.slice(0, 10) }, entry).length === 0))
    throw invalid("This conflict was settled in the meantime. Open one of its notes to see how.");
  if (answer === "all") keepAll(writer, rivals);
  else
    keepOne(
      writer,
      findNote(state, answer, (entry) => rivals.includes(entry)),
      rivals,
    );
}

/** The winner replaces its rivals. In a cycle, what pointed back at it no longer does. */
function keepOne(writer: Writer, winner: Entry, rivals: readonly Entry[]): void {
  const { state } = writer;
  for (const id of state.links.newerThan(winner.id))
    if (!state.get(id)?.standing.undone) unlink(writer, id, winner.id);
  for (const rival of rivals)
    if (rival !== winner && !winner.standing.replaces.includes(rival.id)) succeed(writer, rival, winner);
}

/** Parts the chains where they meet. The oldest note keeps the shared history and the topic, so nothing revives. */
function keepAll(writer: Writer, rivals: readonly Entry[]): void {
  // Every mark on one of two texts under one id is a mark on the other.
  if (new Set(rivals.map(({ lineId }) => lineId)).size < rivals.length)
    throw invalid("These texts share one id, so only one can stay. Keep one, and write the other anew.");
  const { links } = writer.state;
  const claimed = new Set(rivals.map(({ id }) => id));
  for (const head of rivals) {
    const own = new Set([head.id]);
    for (const id of own) {
      for (const older of links.olderThan(id)) {
        if (claimed.has(older)) unlink(writer, id, older);
        else own.add(older);
      }
    }
    for (const id of own) claimed.add(id);
  }
  for (const [at, note] of rivals.entries())
    for (const other of rivals.slice(at + 1)) dismiss(writer, note, other);
  for (const { lineId } of rivals.filter(({ attributes }) => attributes.topic).slice(1))
    writer.mark({ target: lineId, key: "topic", value: "yes" });
}

function unlink(writer: Writer, newer: string, older: string): void {
  writer.mark({ target: newer, key: "link", of: older, value: "no" });
}
