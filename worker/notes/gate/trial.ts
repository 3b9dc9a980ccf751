/** The notes as they would stand after a commit. Only the chains that it touches are folded, apart from the state. */
import { type LogRecord, NOTEBOOK } from "../../log/format/records.ts";
import type { Entry } from "../../log/state/entry.ts";
import { State } from "../../log/state/state.ts";
import type { Writer } from "../../log/writer.ts";

/** The ids that a line says are replaced, or no longer are. */
function olderIn(record: LogRecord): readonly string[] {
  if (record.type === "note") return record.attributes.replaces;
  return record.type === "mark" && record.key === "link" ? [record.of] : [];
}

/** The notes that are there already, and that the commit says something of. */
export function touchedBy({ state, records }: Writer): Entry[] {
  const ids = new Set<string>();
  for (const record of records) {
    if (record.type !== "note") ids.add(record.id);
    // A note that comes back strikes what it did before.
    const isBack = record.type === "mark" && record.key === "undone" && !record.value;
    for (const older of isBack ? state.links.olderThan(record.id) : olderIn(record)) ids.add(older);
  }
  return [...ids].flatMap((id) => state.versionsOf(id));
}

export function trialOf({ state, records, arrived }: Writer, about: { id: string }[]): State {
  const [wanted, trial] = [new Set(about.map(({ id }) => id)), new State(state.zone)];
  if (wanted.size === 0) return trial;
  const lines = arrived.concat(records).filter(({ id }) => id !== NOTEBOOK);
  const joined = new Map<string, string[]>();
  const join = (one: string, other: string): unknown =>
    joined.get(one)?.push(other) ?? joined.set(one, [other]);
  for (const record of lines)
    for (const older of olderIn(record)) {
      join(record.id, older);
      join(older, record.id);
    }
  const stored: LogRecord[] = [];
  for (const id of wanted) {
    const entry = state.get(id);
    for (const others of [state.links.olderThan(id), state.links.newerThan(id), joined.get(id) ?? []])
      for (const other of others) wanted.add(other);
    if (entry) wanted.add(entry.lineId);
    if (entry?.lineId === id) stored.push(...state.recordsOf(id));
    for (const record of [...state.marks.on(id), ...(entry?.standing.signals ?? [])]) stored.push(record);
  }
  trial.add(stored.concat(lines.filter(({ id }) => wanted.has(id))));
  return trial;
}
