import type { LogRecord, NoteRecord } from "./format/records.ts";
import type { Erasures } from "./state/erasures.ts";
import type { State } from "./state/state.ts";

export interface Admitted {
  /** Those that the state lacks, with nothing erased in them. A line that was offered twice may be here twice. */
  records: LogRecord[];
  /** Set when new stubs came, so that the stored lines must be redacted too. */
  erasures?: Erasures;
}

/** What a commit may store of the records that it was offered. */
export function admit(state: State, offered: readonly LogRecord[]): Admitted {
  const isNew = (record: LogRecord): boolean => !state.has(record);
  const isStub = (record: LogRecord): record is NoteRecord => record.type === "erased";
  const records = offered.filter(isNew);
  const offeredStubs = records.filter(isStub);
  if (state.erasures.size + offeredStubs.length === 0) return { records };

  // A further line of an erased note leaves a stub of its own, which may lie in another summary's range.
  const known = offeredStubs.length > 0 ? state.erasures.with(offeredStubs) : state.erasures;
  const held = [...new Set(offeredStubs.map(({ id }) => id))].flatMap((id) => state.recordsOf(id));
  const stubs = [...records, ...held]
    .filter((record) => (record.type === "note" || isStub(record)) && known.has(record.id))
    .map((record) => known.redact(record) as NoteRecord)
    .filter(isNew);
  const erasures = stubs.length > 0 ? state.erasures.with(stubs) : state.erasures;
  return {
    records: records.flatMap((record) => erasures.redact(record) ?? []).filter(isNew),
    erasures: stubs.length > 0 ? erasures : undefined,
  };
}
