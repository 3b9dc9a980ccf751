import { DAY, formatTime, MINUTE } from "../../language/time.ts";
import { type UsualNote, ZONE_AT } from "../format/parse.ts";
import type { Attributes, NoteRecord } from "../format/records.ts";
import { Entry, PLAIN, type Standing } from "./entry.ts";

/**
 * An entry that spells its line anew when asked, which saves a quarter of a large notebook's memory.
 * Spreading one leaves out what its getters give.
 */
class PackedEntry implements Entry {
  readonly seq: number;
  readonly id: string;
  readonly text: string;
  readonly time: number;
  readonly n: number;
  readonly inJournal: boolean;
  attributes: Attributes;
  standing: Standing = PLAIN;
  replaced = false;
  private readonly spelled: string;
  readonly offset: number;
  /** Only if it is not `time`: each such number takes an object of its own. */
  private readonly writtenApart: number | undefined;

  constructor(seq: number, id: string, record: UsualNote) {
    this.seq = seq;
    this.id = id;
    this.text = record.text;
    this.time = record.time;
    this.n = record.n;
    this.inJournal = record.attributes.shelf === "journal";
    this.attributes = record.attributes;
    this.spelled = record.spelled;
    this.offset = record.offset;
    this.writtenApart = record.written === record.time ? undefined : record.written;
  }

  get lineId(): string {
    return this.id;
  }

  get erased(): boolean {
    return false;
  }

  get written(): number {
    return this.writtenApart ?? this.time;
  }

  get line(): string {
    return `${stampAt(this.written, this.offset)} note ${this.id} n=${this.n}${this.spelled} | ${this.text}`;
  }
}

/** A line that could not be spelled again, byte for byte, is kept as it is. */
export function entryOf(seq: number, id: string, record: NoteRecord): Entry {
  return id === record.id && "spelled" in record
    ? new PackedEntry(seq, id, record as UsualNote)
    : new Entry(seq, id, record);
}

let last = { day: Number.NaN, offset: 0, date: "", zone: "" };

/** `formatTime`, which is slow, for notes that mostly come day by day. */
function stampAt(millis: number, offset: number): string {
  const local = millis + offset * MINUTE;
  const day = Math.floor(local / DAY);
  if (day !== last.day || offset !== last.offset) {
    const stamp = formatTime(millis, offset);
    last = { day, offset, date: stamp.slice(0, 11), zone: stamp.slice(ZONE_AT) };
  }
  const since = local - day * DAY;
  const part = (unit: number, count: number, digits = 2): string =>
    String(Math.floor(since / unit) % count).padStart(digits, "0");
  return `${last.date}${part(60 * MINUTE, 24)}:${part(MINUTE, 60)}:${part(1000, 60)}.${part(1, 1000, 3)}${last.zone}`;
}
