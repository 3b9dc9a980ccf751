import type { TextBlock } from "../../platform/ports.ts";
import { withRoom } from "../flat/growing.ts";
import { Hashes, hashText, type SavedHashes } from "../flat/hashes.ts";
import { type SavedStrings, Strings } from "../flat/strings.ts";
import type { Attributes } from "../format/attributes.ts";
import { noteAttributes, parseLine, type UsualNote } from "../format/parse.ts";
import type { NoteRecord } from "../format/records.ts";

/** In place of a spelling's number: the row holds a whole line, or nothing any more. */
const [WHOLE_LINE, GONE] = [-1, -2];

const SPELLINGS_REMEMBERED = 4096;

/** A block stays one object until it changes, which tells a thread that it has it already. */
const textBlocks = new WeakMap<Uint8Array, TextBlock>();

const COLUMNS = ["written", "times", "ns", "offsets", "spelled"] as const;

export interface SavedTable {
  columns: object;
  ids: SavedStrings;
  texts: SavedStrings;
  spellings: SavedStrings;
  idHashes: SavedHashes;
}

/**
 * What the lines of notes say, in typed arrays by `seq`. A usual line is kept as its parts, from which it can be
 * spelled again byte for byte; any other line is kept whole.
 */
export class NoteTable {
  written = new Float64Array(0);
  times = new Float64Array(0);
  ns = new Int32Array(0);
  offsets = new Int16Array(0);
  readonly ids: Strings;
  /** A usual note's text, or another's line. */
  readonly texts: Strings;
  private readonly idHashes: Hashes;
  /** Numbers in `spellings`. */
  private spelled = new Int32Array(0);
  /** The part of a line between its `n` and its bar. Neighbours that say the same share one. */
  private readonly spellings: Strings;
  /** Parsed spellings, for as long as a pass over the notes lasts. */
  private parsed?: WeakRef<(Attributes | undefined)[]>;
  /** The latest spellings' numbers. */
  private readonly numbers = new Map<string, number>();
  private lastId = "";
  private readonly lastHash = Int32Array.of(hashText(""));

  constructor(saved?: SavedTable) {
    Object.assign(this, saved?.columns);
    this.ids = new Strings(saved?.ids);
    this.texts = new Strings(saved?.texts);
    this.spellings = new Strings(saved?.spellings);
    this.idHashes = new Hashes(saved?.idHashes);
  }

  get length(): number {
    return this.ids.length;
  }

  /** Gives its `seq`. */
  add(id: string, record: NoteRecord): number {
    const seq = this.ids.push(id);
    this.idHashes.push(this.hashOf(id));
    if (seq >= this.spelled.length)
      for (const name of COLUMNS) Object.assign(this, { [name]: withRoom(this[name], seq + 1) });
    const usual = id === record.id && "spelled" in record ? (record as UsualNote) : undefined;
    this.texts.push(usual ? usual.text : record.line);
    this.spelled[seq] = usual ? this.numberOf(usual) : WHOLE_LINE;
    this.written[seq] = record.written;
    this.times[seq] = record.time;
    this.ns[seq] = record.n;
    this.offsets[seq] = usual?.offset ?? 0;
    return seq;
  }

  /** The latest row whose id may be this one, or the one before `seq`; -1 if there is none. */
  find(id: string, seq?: number): number {
    return this.idHashes.find(this.hashOf(id), seq);
  }

  holds(seq: number): boolean {
    return seq < this.length && this.spelled[seq] !== GONE;
  }

  isUsual(seq: number): boolean {
    return this.spelled[seq] >= 0;
  }

  /** Of a usual note. */
  spellingOf(seq: number): string {
    return this.spellings.at(this.spelled[seq]);
  }

  /** Of a usual note, as its line has them. */
  attributesOf(seq: number): Attributes {
    const number = this.spelled[seq];
    const parsed = this.parsedSpellings();
    parsed[number] ??= noteAttributes(this.spellings.at(number)).attributes;
    return parsed[number];
  }

  /** Every row's text, by `seq`. A row that is gone has an empty one. */
  *textBlocks(): Generator<TextBlock> {
    for (const { first, bytes, ends } of this.texts.encodedBlocks()) {
      let block = textBlocks.get(bytes);
      if (!block) {
        block = { bytes, ends: ends.slice(), instead: new Map() };
        for (let seq = first; seq < first + ends.length; seq++)
          if (this.spelled[seq] === WHOLE_LINE)
            block.instead.set(seq - first, parseLine(this.texts.at(seq)).text);
        textBlocks.set(bytes, block);
      }
      yield block;
    }
  }

  /** Leaves none of the row's words, in its text or in its attributes. */
  remove(seq: number): void {
    const number = this.spelled[seq];
    this.spelled[seq] = GONE;
    this.ids.blank(seq);
    this.idHashes.blank(seq);
    this.texts.blank(seq);
    if (number < 0 || this.spelled.subarray(0, this.length).includes(number)) return;
    this.spellings.blank(number);
    this.parsed = undefined;
    this.numbers.clear();
  }

  saved(): SavedTable {
    return {
      columns: Object.fromEntries(COLUMNS.map((name) => [name, this[name].subarray(0, this.length)])),
      ids: this.ids.saved(),
      texts: this.texts.saved(),
      spellings: this.spellings.saved(),
      idHashes: this.idHashes.saved(),
    };
  }

  /** A new note's id is asked for several times in a row. */
  private hashOf(id: string): number {
    if (id !== this.lastId) [this.lastId, this.lastHash[0]] = [id, hashText(id)];
    return this.lastHash[0];
  }

  private numberOf({ attributes, spelled }: UsualNote): number {
    const known = this.numbers.get(spelled);
    if (known !== undefined) return known;
    const number = this.spellings.push(spelled);
    if (this.numbers.size === SPELLINGS_REMEMBERED) this.numbers.clear();
    this.numbers.set(spelled, number);
    this.parsedSpellings()[number] = attributes;
    return number;
  }

  private parsedSpellings(): (Attributes | undefined)[] {
    const known = this.parsed?.deref();
    if (known) return known;
    const parsed = new Array(this.spellings.length);
    this.parsed = new WeakRef(parsed);
    return parsed;
  }
}
