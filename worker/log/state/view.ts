import { DAY, dayAt, isBareDate, parseTime } from "../../language/time.ts";
import type { Clock } from "../../platform/ports.ts";
import { refusal } from "../../refusal.ts";
import { parseLine } from "../format/parse.ts";
import { type LogRecord, NOTEBOOK } from "../format/records.ts";
import { perState, State } from "./state.ts";

/** The notebook at the time of asking. Every read goes through one. */
export interface View {
  state: State;
  /** The clock for salience and expiry. */
  now: number;
  /** The asker's calendar day. */
  day: string;
}

/** A bare date takes in that whole day (UTC), while its clock stands at 00:00Z like any bare date. */
export function viewOf(state: State, clock: Clock, asOf?: string): View {
  if (asOf === undefined || asOf === null) {
    const now = clock.now();
    return { state, now, day: dayAt(now, clock.offsetAt(now)) };
  }
  const now = typeof asOf === "string" ? parseTime(asOf) : Number.NaN;
  if (Number.isNaN(now)) {
    throw refusal(
      "InvalidInput",
      `asOf “${asOf}” is not a time. Write it as 2026-03-09 or 2026-03-09T14:30:00Z.`,
    );
  }
  return { state: stateUpTo(state, isBareDate(asOf) ? now + DAY - 1 : now), now, day: asOf.slice(0, 10) };
}

const lastAsked = perState((): { past?: State; cutoff?: number; version?: number } => ({}));

function stateUpTo(present: State, cutoff: number): State {
  const last = lastAsked(present);
  if (last.past && last.cutoff === cutoff && last.version === present.version) return last.past;
  const records: LogRecord[] = [];
  let whole = true;
  for (const record of present.otherRecords()) {
    if (counts(record, cutoff)) records.push(record);
    else whole = false;
  }
  whole &&= present.entries.every((entry) => !entry || entry.time <= cutoff);
  if (whole) return present;
  for (const entry of present.entries) if (entry && entry.time <= cutoff) records.push(parseLine(entry.line));
  const past = new State(present);
  past.add(records);
  // Looking back never hands out what is private today.
  for (const entry of past.entries) {
    if (entry && present.get(entry.id)?.attributes.private)
      entry.attributes = { ...entry.attributes, private: true };
  }
  Object.assign(last, { past, cutoff, version: present.version });
  return past;
}

/** Settings, undos and exclusions hold for all time, and a link holds from when both its notes do. */
function counts(record: LogRecord, cutoff: number): boolean {
  if (record.type === "note" || record.type === "erased") return record.time <= cutoff;
  if (record.type === "mark" && (record.id === NOTEBOOK || TIMELESS.includes(record.key))) return true;
  return record.written <= cutoff;
}

const TIMELESS = ["undone", "link", "ignored", "discarded", "excluded"];
