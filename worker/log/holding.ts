/** The marks that the log writes by itself, so that privacy on the chain holds on every device, release 1 too. */
import type { LogRecord } from "./format/records.ts";
import type { Entry } from "./state/entry.ts";
import { OUTLIVES } from "./state/privacy.ts";
import type { State } from "./state/state.ts";
import type { MarkToWrite, Writer } from "./writer.ts";

/**
 * Where an erasure meets a correction that the eraser did not know of, the stub becomes private and so guards it.
 * A stub and its correction that first come together are old history: release 1 did not say what it knew.
 */
export function guardErased(writer: Writer): void {
  const { state, records } = writer;
  const stubs = new Set<string>();
  for (const { type, id } of records) if (type === "erased" && !state.erasures.has(id)) stubs.add(id);
  if (stubs.size + state.erasures.size === 0) return;

  const met = new Set<string>();
  const spared = new Set<string>();
  const links = [...stubs].flatMap((older) => state.links.newerThan(older).map((id) => [id, older]));
  for (const [, older] of links) met.add(older);
  for (const record of records) {
    if (record.type === "note" && stubs.has(record.id)) met.add(record.id);
    if (record.type === "mark" && record.key === OUTLIVES) spared.add(`${record.id} ${record.of}`);
    if (record.type === "mark" && record.key === "private" && record.value === "yes") spared.add(record.id);
    for (const older of olderOf(record))
      if ((stubs.has(older) || state.erasures.has(older)) && !state.has(record))
        links.push([record.id, older]);
  }
  for (const [id, older] of links) {
    const isGone = stubs.has(id) || state.erasures.has(id);
    const isKnown = spared.has(`${id} ${older}`) || state.marks.value(id, OUTLIVES, older) !== "";
    const guards = spared.has(older) || state.marks.value(older, "private") === "yes";
    if (isGone || isKnown || guards || !(met.has(older) || state.get(older))) continue;
    spared.add(older);
    writer.markOnChain({ target: older, key: "private", value: "yes" });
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
