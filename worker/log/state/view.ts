import { dayAt, endOfDay, startOfDay, today } from "../../language/day.ts";
import { isBareDate, parseTime } from "../../language/time.ts";
import type { Clock } from "../../platform/ports.ts";
import { invalid } from "../../refusal.ts";
import { parseLine } from "../format/parse.ts";
import { type LogRecord, NOTEBOOK, type NoteRecord } from "../format/records.ts";
import type { Entry } from "./entry.ts";
import { perVersion, State } from "./state.ts";

/** The notebook at the time of asking. Every read goes through one. */
export interface View {
  state: State;
  /** The clock for salience and expiry. */
  now: number;
  /** The asker's calendar day. */
  day: string;
}

/** A bare date takes in the person's whole day, while its clock stands at that day's start. */
export function viewOf(state: State, clock: Clock, asOf?: string): View {
  if (asOf === undefined || asOf === null) return { state, now: clock.now(), day: today(clock) };
  if (Number.isNaN(parseTime(asOf)))
    throw invalid(`“${asOf}” is no date to look back to. Write it as 2026-03-09 or 2026-03-09T14:30:00Z.`);
  const isDay = isBareDate(asOf);
  const now = isDay ? startOfDay(asOf, clock) : parseTime(asOf);
  const day = isDay ? asOf : dayAt(now, clock);
  return { state: stateUpTo(state, isDay ? endOfDay(day, clock) - 1 : now, day), now, day };
}

const lastAsked = perVersion((): { past?: State; cutoff?: number } => ({}));

function stateUpTo(present: State, cutoff: number, day: string): State {
  const last = lastAsked(present);
  if (last.past && last.cutoff === cutoff) return last.past;
  const isThere = (note: Entry | NoteRecord): boolean => {
    const { at, replaces } = note.attributes;
    if (!at) return note.time <= cutoff;
    // A note that was moved or reworded keeps its time, yet the older version stood until then.
    const isEdit = replaces.some((id) => {
      const older = present.get(id);
      return older?.time === note.time && older.written < note.written;
    });
    return (isBareDate(at) ? at <= day : note.time <= cutoff) && !(isEdit && note.written > cutoff);
  };
  // Settings, undos and exclusions hold for all time, and a link holds from when both its notes do.
  const counts = (record: LogRecord): boolean => {
    if (record.type === "note" || record.type === "erased") return isThere(record);
    if (record.type === "mark" && (record.id === NOTEBOOK || TIMELESS.includes(record.key))) return true;
    return record.written <= cutoff;
  };
  const others = [...present.otherRecords()];
  const records = others.filter(counts);
  const all = [...present.entries];
  const notes = all.filter(isThere);
  if (records.length === others.length && notes.length === all.length) return present;
  for (const { line } of notes) records.push(parseLine(line));
  const past = new State(present.zone, present);
  past.add(records);
  // Looking back never hands out what is private today.
  for (const entry of past.entries) {
    const twin = present.entries.at(entry.seq);
    if (twin?.attributes.private) entry.attributes = { ...entry.attributes, private: true };
    if (twin?.standing.guarded) entry.standing = { ...entry.standing, guarded: twin.standing.guarded };
  }
  Object.assign(last, { past, cutoff });
  return past;
}

const TIMELESS = ["undone", "link", "ignored", "discarded", "excluded"];
