/** The marks that the log writes by itself, so that privacy on the chain holds on every device, release 1 too. */
import type { LogRecord } from "./format/records.ts";
import type { Entry } from "./state/entry.ts";
import { OUTLIVES } from "./state/privacy.ts";
import type { State } from "./state/state.ts";
import type { MarkToWrite, Writer } from "./writer.ts";

/**
 * Makes the stubs of `going` private, so that they guard any correction that the eraser has not seen, whoever reads
 * it first. The versions that the person can see are kept knowingly.
 */
export function guardStubs(writer: Writer, going: ReadonlySet<Entry>): void {
  const { state } = writer;
  const waiting = new Set(going);
  for (const { id } of waiting) {
    const chain = state.links.chainOf(id).flatMap((member) => state.get(member) ?? []);
    const [first, ...others] = chain.filter((entry) => waiting.delete(entry));
    const { written: at } = writer.markOnChain({ target: first.lineId, key: "private", value: "yes" }, [id]);
    for (const { lineId } of others) writer.mark({ target: lineId, key: "private", value: "yes", at });
    const open = chain.filter((entry) => !going.has(entry) && !entry.erased && !entry.standing.guarded);
    for (const stub of [first, ...others])
      for (const target of keptBeside(state, stub, open))
        writer.mark({ target, key: OUTLIVES, of: stub.id, value: "yes" });
  }
}

/** The earliest of the versions that go on reaching agents; later ones inherit it. History goes with a stub that counted. */
function keptBeside({ links }: State, stub: Entry, open: Entry[]): string[] {
  const isKept = ({ id, replaced }: Entry): boolean =>
    stub.standing.undone || !replaced || links.olderThan(id).includes(stub.id);
  const kept = new Set(open.filter(isKept).map(({ id }) => id));
  return [...kept].filter((id) => !links.olderThan(id).some((older) => kept.has(older)));
}

/**
 * Release 1 does not guard its stubs, so that is done here when one meets a correction.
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
    if (record.type === "mark" && record.key === "private" && record.value === "yes") spared.add(record.id);
    for (const older of olderOf(record))
      if ((stubs.has(older) || state.erasures.has(older)) && !state.has(record))
        links.push([record.id, older]);
  }
  for (const [id, older] of links) {
    const isGone = stubs.has(id) || state.erasures.has(id);
    const guards = spared.has(older) || state.marks.value(older, "private") === "yes";
    if (isGone || guards || !(met.has(older) || state.get(older))) continue;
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
