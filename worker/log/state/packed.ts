import { DAY, formatTime, MINUTE } from "../../language/time.ts";
import type { Attributes } from "../format/attributes.ts";
import { parseLine, ZONE_AT } from "../format/parse.ts";
import type { NoteRecord } from "../format/records.ts";
import { Entry, PLAIN, type Standing } from "./entry.ts";
import type { NoteTable } from "./table.ts";

/** An entry that reads its row of the table when asked. Spreading one leaves out what its getters give. */
class PackedEntry implements Entry {
  private knownId?: string = undefined;
  readonly inJournal: boolean;
  attributes: Attributes;
  standing: Standing = PLAIN;
  replaced = false;

  constructor(
    private readonly table: NoteTable,
    readonly seq: number,
  ) {
    this.attributes = table.attributesOf(seq);
    this.inJournal = this.attributes.shelf === "journal";
  }

  get id(): string {
    this.knownId ??= this.table.ids.at(this.seq);
    return this.knownId;
  }

  get lineId(): string {
    return this.id;
  }

  get text(): string {
    return this.table.texts.at(this.seq);
  }

  get time(): number {
    return this.table.times[this.seq];
  }

  get written(): number {
    return this.table.written[this.seq];
  }

  get n(): number {
    return this.table.ns[this.seq];
  }

  get offset(): number {
    return this.table.offsets[this.seq];
  }

  get erased(): boolean {
    return false;
  }

  get line(): string {
    const spelled = this.table.spellingOf(this.seq);
    return `${stampAt(this.written, this.offset)} note ${this.id} n=${this.n}${spelled} | ${this.text}`;
  }
}

/** The note in a row, as its line has it. */
export function entryAt(table: NoteTable, seq: number): Entry {
  return table.isUsual(seq)
    ? new PackedEntry(table, seq)
    : new Entry(seq, table.ids.at(seq), parseLine(table.texts.at(seq)) as NoteRecord);
}

/** Before its row goes: work that is under way may still hold the entry. */
export function detach(entry: Entry): void {
  const { id, text, line } = entry;
  Object.defineProperties(entry, { id: { value: id }, text: { value: text }, line: { value: line } });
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
