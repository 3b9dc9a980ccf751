/** The two ways out of a conflict: one note holds, or all of them do. */
import type { Entry } from "../log/state/entry.ts";
import type { Writer } from "../log/writer.ts";
import { dismiss } from "./cards.ts";

/** The winner replaces its rivals. In a cycle, what pointed back at it no longer does. */
export function keepOne(writer: Writer, winner: Entry, rivals: readonly Entry[]): void {
  const { state } = writer;
  for (const id of state.links.newerThan(winner.id))
    if (!state.get(id)?.standing.undone) unlink(writer, id, winner.id);
  for (const { id } of rivals) if (!winner.standing.replaces.includes(id)) writer.link(winner.id, id);
}

/** Two texts under one id cannot both stay, since every mark on one is a mark on the other. */
export function canKeepAll(rivals: readonly Entry[]): boolean {
  return new Set(rivals.map(({ lineId }) => lineId)).size === rivals.length;
}

/** Parts the chains where they meet. The oldest note keeps the shared history and the topic, so nothing revives. */
export function keepAll(writer: Writer, rivals: readonly Entry[]): void {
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
