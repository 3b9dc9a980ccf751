import { endOfDay, UTC, type Zone } from "../../language/day.ts";
import { isBareDate, parseTime } from "../../language/time.ts";
import { FlatMap, type SavedMap, type Spelling } from "../flat/flat-map.ts";
import { variantId } from "../format/ids.ts";
import { parseLine } from "../format/parse.ts";
import {
  compareText,
  type LogRecord,
  type NoteRecord,
  type SignalRecord,
  type SummaryRecord,
} from "../format/records.ts";
import { Derivations, type NoteChanges, type SavedDerivations } from "./derived.ts";
import { type Entries, PresentEntries, type SavedEntries } from "./entries.ts";
import { type Entry, isListed, PLAIN, replacing } from "./entry.ts";
import { Erasures } from "./erasures.ts";
import { Links, type SavedLinks } from "./links.ts";
import { Marks, markedAttributes, markedStanding, type SavedMarks } from "./marks.ts";
import { guardedIn } from "./privacy.ts";
import { AS_IDS, asLines } from "./spelling.ts";

export interface Change extends NoteChanges {
  /** The lines that were new. */
  records: LogRecord[];
}

export interface SavedState extends Record<"signals" | "rivals" | "variants" | "others", SavedMap> {
  entries: SavedEntries;
  marks: SavedMarks;
  links: SavedLinks;
  derived: SavedDerivations;
  /** Lines. */
  stubs: string[];
  summaries: string[];
  lineCount: number;
}

/** A change under way, with the ids whose marks and whose chains it has touched. */
interface Folding extends Change {
  marked: Set<string>;
  relinked: Set<string>;
}

const AS_ITS_KEY: Spelling<LogRecord> = { spell: () => "", read: (_, line) => parseLine(line) };

/**
 * The fold of a set of lines. Any order and grouping of the same lines gives the same state, but for `seq`.
 * Lines must come redacted (see `admit`), and stubs of notes that the state holds must come through `erase`.
 */
export class State {
  readonly entries: Entries;
  readonly derived: Derivations;
  readonly marks: Marks;
  readonly links: Links;
  readonly erasures = new Erasures();
  summaries: SummaryRecord[];
  /** Another object after each erasure. What was read in an earlier era may hold erased text. */
  era: object;
  /** Goes up with each change. */
  version = 0;
  lineCount: number;

  private readonly signals: FlatMap<SignalRecord[]>;
  /** All lines of the ids that have several. */
  private readonly rivals: FlatMap<NoteRecord[]>;
  /** The ids of the further texts under one id. */
  private readonly variants: FlatMap<string[]>;
  /** Every line that is not the only one of a note. */
  private readonly others: FlatMap<LogRecord>;
  private listeners: ((change: Change) => void)[] = [];

  /** A state of the past names the present one, and keeps its `seq` numbers. */
  constructor(
    readonly zone: Zone = UTC,
    readonly present?: State,
    saved?: SavedState,
  ) {
    this.entries = present
      ? (present.entries as PresentEntries).newPast()
      : new PresentEntries((entry) => this.restate(entry), saved?.entries);
    this.derived = new Derivations(this.entries, saved?.derived);
    this.marks = new Marks(saved?.marks);
    this.links = new Links(saved?.links);
    this.signals = new FlatMap(asLines<SignalRecord>(), saved?.signals);
    this.rivals = new FlatMap(asLines<NoteRecord>(), saved?.rivals);
    this.variants = new FlatMap(AS_IDS, saved?.variants);
    this.others = new FlatMap(AS_ITS_KEY, saved?.others);
    this.summaries = (saved?.summaries ?? []).map(parseLine) as SummaryRecord[];
    this.era = present?.era ?? {};
    this.lineCount = saved?.lineCount ?? 0;
    for (const stub of saved?.stubs ?? []) this.erasures.add(parseLine(stub) as NoteRecord);
  }

  /** Of the present. It shares the state's arrays, so use it before the next change. */
  saved(): SavedState {
    return {
      derived: this.derived.saved(),
      entries: (this.entries as PresentEntries).saved(),
      marks: this.marks.saved(),
      links: this.links.saved(),
      signals: this.signals.saved(),
      rivals: this.rivals.saved(),
      variants: this.variants.saved(),
      others: this.others.saved(),
      stubs: this.erasures.stubs.map(({ line }) => line),
      summaries: this.summaries.map(({ line }) => line),
      lineCount: this.lineCount,
    };
  }

  get(id: string): Entry | undefined {
    return this.entries.get(id);
  }

  /** Those of these notes that have arrived. */
  all(ids: Iterable<string>): Entry[] {
    return [...ids].flatMap((id) => this.entries.get(id) ?? []);
  }

  listed(ids: Iterable<string>): Entry[] {
    return this.all(ids).filter(isListed);
  }

  /** The entries that stand for the lines with this id: one, unless their texts differ. */
  versionsOf(lineId: string): Entry[] {
    return this.all([lineId, ...(this.variants.get(lineId) ?? [])]);
  }

  /** The ids that have several texts. */
  disputedIds(): Iterable<string> {
    return this.variants.whole().keys();
  }

  /** Every line of a note. */
  recordsOf(lineId: string): NoteRecord[] {
    const entry = this.entries.get(lineId);
    return this.rivals.get(lineId) ?? (entry ? [parseLine(entry.line) as NoteRecord] : []);
  }

  /** Marks (beaten ones too), signals, summaries, unknown records, and the lines of ids that have several. */
  otherRecords(): Iterable<LogRecord> {
    return this.others.whole().values();
  }

  has({ type, id, line }: LogRecord): boolean {
    if (type !== "note" && type !== "erased") return this.others.has(line);
    const entry = this.entries.get(id);
    return entry !== undefined && (entry.line === line || this.others.has(line));
  }

  /** The `seq` of each note whose line is not among `otherRecords`. */
  soleNotes(): number[] {
    const disputed = [...this.rivals.whole().keys()].flatMap((id) => this.versionsOf(id));
    const [taken, seqs] = [new Set(disputed.map(({ seq }) => seq)), [] as number[]];
    for (let seq = 0; seq < this.entries.length; seq++)
      if (this.entries.holds(seq) && !taken.has(seq)) seqs.push(seq);
    return seqs;
  }

  /** In no particular order. */
  lines(): string[] {
    const notes = this.soleNotes().map((seq) => (this.entries.peek(seq) as Entry).line);
    return [...this.others.whole().keys(), ...notes];
  }

  /** Until the era ends. */
  onChange(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  add(records: readonly LogRecord[]): void {
    this.fold(records, newFolding());
  }

  /** As `add`, and puts in place of each line what is left of it by `erasures`, which has the new stubs. */
  erase(records: readonly LogRecord[], erasures: Erasures): void {
    const folding = newFolding();
    const stubs = erasures.stubs.filter((stub) => !this.has(stub));
    const ids = new Set(stubs.map(({ id }) => id));
    const going = [...this.otherRecords()].filter((record) =>
      record.type === "summary" ? !erasures.redact(record) : ids.has(record.id),
    );
    for (const { line } of going) this.others.delete(line);
    this.summaries = this.summaries.filter(({ line }) => this.others.has(line));
    for (const id of ids) {
      if (!this.rivals.has(id)) going.push(...this.recordsOf(id));
      for (const entry of this.versionsOf(id)) this.unseat(entry, folding);
      for (const byId of [this.rivals, this.variants, this.signals]) byId.delete(id);
      this.marks.clear(id);
    }
    this.lineCount -= going.length;
    [this.era, this.listeners] = [{}, []];
    // The checkpoint went with the cache.
    this.derived.unsavedWork += this.lineCount;
    this.fold([...records, ...going.flatMap((record) => erasures.redact(record) ?? [])], folding);
  }

  private fold(records: readonly LogRecord[], folding: Folding): void {
    for (const record of records) {
      if (this.has(record)) continue;
      folding.records.push(record);
      if (record.type === "note" || record.type === "erased") this.addNote(record, folding);
      else this.addOther(record, folding);
    }
    this.derived.unsavedWork += records.length;
    if (folding.records.length === 0) return;

    const { marked, relinked, ...change } = folding;
    const changed = new Set<Entry>();
    for (const id of marked) {
      for (const entry of this.versionsOf(this.entries.get(id)?.lineId ?? id)) {
        this.restate(entry);
        for (const touched of this.links.set(entry.id, entry.standing.replaces)) relinked.add(touched);
        if (this.links.has(entry.id)) relinked.add(entry.id);
        changed.add(entry);
      }
    }
    this.strike(relinked, changed);
    if (changed.size > 0) for (const entry of change.added) changed.delete(entry);
    change.changed = [...changed];
    if (change.removed.length > 0) {
      const shortLived = new Set(change.removed);
      const added = new Set(change.added);
      change.added = change.added.filter((entry) => !shortLived.has(entry));
      change.removed = change.removed.filter((entry) => !added.has(entry));
    }
    this.lineCount += change.records.length;
    this.version++;
    this.derived.follow(change);
    for (const listener of this.listeners) listener(change);
    this.entries.release(change.added);
  }

  private addNote(record: NoteRecord, folding: Folding): void {
    const { id } = record;
    const { marked, relinked } = folding;
    if (record.type === "erased") this.erasures.add(record);
    if (this.entries.get(id)) {
      this.addRival(record, folding);
      marked.add(id);
      return;
    }
    this.seat(id, record, folding);
    const { replaces, until } = record.attributes;
    if (replaces.length > 0 || until || this.marks.has(id) || this.signals.has(id)) marked.add(id);
    if (this.links.has(id)) relinked.add(id);
  }

  /** The least line of each text stands for it, and the least of all keeps the id. */
  private addRival(record: NoteRecord, folding: Folding): void {
    const lines = [...this.recordsOf(record.id), record].sort(compareRivals);
    this.rivals.set(record.id, lines);
    for (const line of lines) this.others.set(line.line, line);
    const standing = new Map<string, NoteRecord>();
    const texts = new Set<string>();
    for (const line of lines) {
      if (!texts.has(line.text))
        standing.set(texts.size === 0 ? line.id : variantId(line.id, line.text), line);
      texts.add(line.text);
    }
    for (const entry of this.versionsOf(record.id))
      if (standing.get(entry.id)?.line !== entry.line) this.unseat(entry, folding);
    for (const [id, line] of standing) if (!this.entries.get(id)) this.seat(id, line, folding);
    if (standing.size > 1) this.variants.set(record.id, [...standing.keys()].slice(1));
  }

  private seat(id: string, record: NoteRecord, { added }: Folding): void {
    const entry = this.entries.add(id, record);
    if (entry) added.push(entry);
  }

  private unseat(entry: Entry, { removed, relinked }: Folding): void {
    this.entries.remove(entry);
    removed.push(entry);
    for (const id of this.links.set(entry.id, [])) relinked.add(id);
  }

  private addOther(record: LogRecord, { marked }: Folding): void {
    this.others.set(record.line, record);
    if (record.type === "summary") this.summaries.push(record);
    else if (record.type === "mark") this.marks.add(record);
    else if (record.type === "signal") {
      const signals = this.signals.get(record.id);
      if (signals) signals.push(record);
      else this.signals.set(record.id, [record]);
    }
    if (record.type === "mark" || record.type === "signal") marked.add(record.id);
  }

  private restate(entry: Entry): void {
    const { id, lineId } = entry;
    // Without marks or rivals the entry still says what its line does, which spares parsing that again.
    const isAsWritten = !this.marks.has(lineId) && !this.rivals.has(lineId);
    const { replaces: older, until: end } = entry.attributes;
    if (isAsWritten && older.length === 1 && older[0] !== id && !end && !this.signals.has(id)) {
      entry.standing = replacing(entry);
      return;
    }
    const lines: Pick<NoteRecord, "line" | "attributes">[] = isAsWritten ? [entry] : this.recordsOf(lineId);
    const own = (
      lines.length === 1 ? lines[0] : (lines.find(({ line }) => line === entry.line) as NoteRecord)
    ).attributes;
    // Whichever line stands for the id, none may loosen what another keeps from agents.
    const written =
      lines.length === 1
        ? own
        : {
            ...own,
            private: lines.some(({ attributes }) => attributes.private),
            withheld: lines.some(({ attributes }) => attributes.withheld),
          };
    const replaces = lines.flatMap(({ attributes }) => attributes.replaces);
    entry.attributes = markedAttributes(this.marks, lineId, written);
    entry.standing =
      !isAsWritten || replaces.length > 0 || this.marks.has(id) || this.signals.has(lineId)
        ? markedStanding(this.marks, entry, replaces, this.signals.get(lineId) ?? [])
        : PLAIN;
    const { until } = entry.attributes;
    if (until) {
      const ends = isBareDate(until) ? endOfDay(until, this.zone) : parseTime(until);
      entry.standing = { ...entry.standing, ends };
    }
  }

  private strike(relinked: Set<string>, changed: Set<Entry>): void {
    const counts = (id: string): boolean => this.entries.get(id)?.standing.undone === false;
    for (const start of relinked) {
      const chain = this.links.chainOf(start);
      const replaced = this.links.replacedIn(chain, counts);
      for (const id of chain) relinked.delete(id);
      for (const entry of this.all(chain)) {
        entry.replaced = replaced.has(entry.id);
        changed.add(entry);
      }
      // The past takes over what the present guards.
      if (!this.present) this.guard(chain);
    }
  }

  private guard(chain: string[]): void {
    const guarded = guardedIn(this, chain);
    for (const entry of this.all(chain)) {
      const guard = guarded.get(entry);
      if (guard !== entry.standing.guarded) entry.standing = { ...entry.standing, guarded: guard };
    }
  }
}

function compareRivals(a: NoteRecord, b: NoteRecord): number {
  return a.time - b.time || a.n - b.n || compareText(a.line, b.line);
}

function newFolding(): Folding {
  return { added: [], changed: [], removed: [], records: [], marked: new Set(), relinked: new Set() };
}

/** Computes something once for each state and era. To stay true it follows `state.onChange`. */
export function perState<T>(build: (state: State) => T): (state: State) => T {
  const eras = new WeakMap<object, WeakMap<State, T>>();
  return (state) => {
    const built = eras.get(state.era) ?? new WeakMap<State, T>();
    if (!built.has(state)) eras.set(state.era, built.set(state, build(state)));
    return built.get(state) as T;
  };
}

/** As `perState`, and anew after each change. */
export function perVersion<T>(build: (state: State) => T): (state: State) => T {
  const kept = perState((): { version?: number; value?: T } => ({}));
  return (state) => {
    const known = kept(state);
    if (known.version !== state.version) [known.value, known.version] = [build(state), state.version];
    return known.value as T;
  };
}
