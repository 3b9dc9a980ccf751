import { dayAt, UTC } from "../../language/day.ts";
import { DAY, isBareDate, MINUTE, offsetOf, parseTime } from "../../language/time.ts";
import type { Attributes } from "../format/attributes.ts";
import {
  comparePositions,
  compareText,
  type Hold,
  type NoteRecord,
  type Position,
  type SignalRecord,
} from "../format/records.ts";
import { stampOf } from "../format/spell.ts";

export const STATE_LAST_KNOWN_AFTER = 3 * DAY;
export const STATE_EXPIRES_AFTER = 14 * DAY;

export type Status = "current" | "replaced" | "retracted" | "expired";

/** `ended`: the chain's newest versions are erased, and no more than that is known against it. */
export type Guard = "chain" | "ended";

/** What marks, signals and links say about a note. Most notes have none, and share one object. */
export interface Standing {
  readonly retracted: boolean;
  readonly undone: boolean;
  readonly pinned: boolean;
  /** Kept out of contexts by the person's choice. */
  readonly excluded: boolean;
  /** Why it waits for the person's answer. */
  readonly held?: Hold;
  /** Another version of it is private or erased. See privacy.ts. */
  readonly guarded?: Guard;
  /** When its `until` is over. A bare date lasts to the person's midnight. */
  readonly ends?: number;
  /** The person confirmed this lesson. */
  readonly confirmed: boolean;
  /** When the person last checked it: an ISO time. */
  readonly checked?: string;
  /** Oldest first, without repeats and without those taken back. */
  readonly signals: readonly SignalRecord[];
  /** Its lines' `replaces`, united, with link marks applied. */
  readonly replaces: readonly string[];
}

export const PLAIN: Standing = {
  retracted: false,
  undone: false,
  pinned: false,
  excluded: false,
  confirmed: false,
  signals: [],
  replaces: [],
};

/** Of a note that replaces another, and has no marks, signals or end. */
export function replacing({ attributes }: Entry): Standing {
  return { ...PLAIN, replaces: attributes.replaces };
}

/** A note as the state holds it. Only the fold writes to it; its text and position never change. */
export class Entry implements Position {
  /** A dense number for indexes. It follows arrival, so nothing that people see may depend on it. */
  readonly seq: number;
  readonly id: string;
  /** The id on its line, which marks and signals name. Only a second text under one id has another `id`. */
  readonly lineId: string;
  readonly line: string;
  readonly text: string;
  readonly written: number;
  readonly time: number;
  readonly n: number;
  readonly erased: boolean;
  /** It was written as a journal note, so it keeps its place in the tree whatever its shelf is now. */
  readonly inJournal: boolean;
  /** With marks applied. */
  attributes: Attributes;
  standing: Standing = PLAIN;
  replaced = false;

  constructor(seq: number, id: string, record: NoteRecord) {
    this.seq = seq;
    this.id = id;
    this.lineId = record.id;
    this.line = record.line;
    this.text = record.text;
    this.written = record.written;
    this.time = record.time;
    this.n = record.n;
    this.erased = record.type === "erased";
    this.inJournal = record.attributes.shelf === "journal";
    this.attributes = record.attributes;
  }

  /** The writer's, in minutes east of UTC. */
  get offset(): number {
    return offsetOf(stampOf(this.line));
  }
}

/** Erased and undone notes are never listed. */
export function isListed(entry: Entry): boolean {
  return !entry.erased && !entry.standing.undone;
}

export function statusOf(entry: Entry, now: number): Status {
  if (entry.standing.retracted) return "retracted";
  if (entry.replaced) return "replaced";
  return expiryOf(entry) <= now ? "expired" : "current";
}

export function isCurrent(entry: Entry, now: number): boolean {
  return isListed(entry) && statusOf(entry, now) === "current";
}

/** When it stops being true; Infinity for most notes. */
export function expiryOf(entry: Entry): number {
  const { shelf, stays } = entry.attributes;
  const stated = entry.standing.ends ?? Number.POSITIVE_INFINITY;
  return shelf === "state" && !stays ? Math.min(stated, lastMet(entry) + STATE_EXPIRES_AFTER) : stated;
}

/** Its latest occurrence: its time, a signal or a check. */
export function lastMet({ time, standing }: Entry): number {
  if (standing === PLAIN) return time;
  const checked = standing.checked ? parseTime(standing.checked) : time;
  return Math.max(time, checked, standing.signals.at(-1)?.written ?? time);
}

/** The writer's local day, whatever the reader's time zone. */
export function dayOf(entry: Entry): string {
  return dayAt(dayNumberOf(entry) * DAY, UTC);
}

/** An `at` in UTC comes from a program, and says nothing of where the person was. */
function dayNumberOf(entry: Entry): number {
  const { at } = entry.attributes;
  const offset = !at || at.endsWith("Z") ? entry.offset : isBareDate(at) ? 0 : offsetOf(at);
  return Math.floor((entry.time + offset * MINUTE) / DAY);
}

/** Its time as the line spells it. */
export function timeOf(entry: Entry): string {
  return entry.attributes.at ?? stampOf(entry.line);
}

/** Oldest first. Journal notes stand in the tree's order; others of one time in the order of writing. */
export function compareEntries(a: Entry, b: Entry): number {
  if (a.time !== b.time) return a.time - b.time;
  if (a.inJournal !== b.inJournal) return a.inJournal ? 1 : -1;
  if (a.inJournal) return comparePositions(a, b);
  return a.written - b.written || a.n - b.n || compareText(a.id, b.id);
}

/** For lists under the headings of days. A bare date sorts as 00:00Z, which may be the person's day before. */
export function compareByDay(a: Entry, b: Entry): number {
  return dayNumberOf(a) - dayNumberOf(b) || compareEntries(a, b);
}
