/** The marks that the log writes by itself, so that privacy on the chain holds on every device, release 1 too. */
import type { LogRecord } from "./format/records.ts";
import type { Entry } from "./state/entry.ts";
import { PRESUMED, SEALED } from "./state/privacy.ts";
import type { State } from "./state/state.ts";
import type { MarkToWrite, Writer } from "./writer.ts";

/** Says which corrections of an erased note are known, so that whoever reads another one withholds it. */
export function seal(writer: Writer, stub: string, known: readonly string[], value = "yes"): void {
  writer.mark({ target: stub, key: SEALED, of: known.toSorted().join(",") || "-", value });
}

/**
 * Release 1 does not seal its stubs, so that is done here when one meets a correction.
 * A stub and its correction that first come together are old history.
 */
export function guardErased(writer: Writer): void {
  const { state, records } = writer;
  const stubs = new Set<string>();
  for (const { type, id } of records) if (type === "erased" && !state.erasures.has(id)) stubs.add(id);
  if (stubs.size + state.erasures.size === 0) return;

  const isErased = (id: string): boolean => stubs.has(id) || state.erasures.has(id);
  const met = new Set<string>();
  const sealed = new Set<string>();
  const links = [...stubs].flatMap((older) => state.links.newerThan(older).map((id) => [id, older]));
  for (const [, older] of links) met.add(older);
  for (const record of records) {
    if (record.type === "note" && stubs.has(record.id)) met.add(record.id);
    if (record.type === "mark" && record.key === SEALED) sealed.add(record.id);
    for (const older of olderOf(record))
      if (isErased(older) && !state.has(record)) links.push([record.id, older]);
  }
  for (const [id, older] of links) {
    const isSealed = sealed.has(older) || state.marks.all(older, SEALED).size > 0;
    if (isErased(id) || isSealed || !(met.has(older) || state.get(older))) continue;
    sealed.add(older);
    seal(writer, older, stubs.has(older) ? [] : state.links.newerThan(older), PRESUMED);
  }
}

function olderOf(record: LogRecord): readonly string[] {
  if (record.type === "note") return record.attributes.replaces;
  return record.type === "mark" && record.key === "link" && record.value === "yes" ? [record.of] : [];
}

/** Excludes what its chain now guards, and takes that back from those of `before` that it guards no longer. */
export function holdingMarks(state: State, before: readonly Entry[]): MarkToWrite[] {
  const isFreed = ({ standing }: Entry): boolean => standing.held === "chain" && !standing.guarded;
  const mark = ({ lineId, written }: Entry): MarkToWrite => ({
    target: lineId,
    key: "excluded",
    value: "",
    // As early as can be: every device then writes the same line, and it beats no answer of the person's.
    at: written,
  });
  return [
    ...[...state.guarded]
      .filter(({ standing }) => !standing.excluded)
      .map((entry): MarkToWrite => ({ ...mark(entry), value: "yes", why: "chain" })),
    ...before.filter(isFreed).map(mark),
  ];
}
