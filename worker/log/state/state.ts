import { endOfDay, UTC, type Zone } from "../../language/day.ts";
import { isBareDate, parseTime } from "../../language/time.ts";
import { variantId } from "../format/ids.ts";
import { parseLine } from "../format/parse.ts";
import {
  compareText,
  type LogRecord,
  type NoteRecord,
  type SignalRecord,
  type SummaryRecord,
} from "../format/records.ts";
import { EntriesById } from "./by-id.ts";
import { type Entry, isListed, PLAIN } from "./entry.ts";
import { Erasures } from "./erasures.ts";
import { Links } from "./links.ts";
import { Marks, markedAttributes, markedStanding } from "./marks.ts";
import { entryOf } from "./packed.ts";
import { guardedIn } from "./privacy.ts";

export interface Change {
  added: Entry[];
  /** Their attributes, standing or being replaced changed. */
  changed: Entry[];
  /** Another line with the same id now stands for them; their `seq` is a hole. */
  removed: Entry[];
  /** The lines that were new. */
  records: LogRecord[];
}

/**
 * The fold of a set of lines. Any order and grouping of the same lines gives the same state, but for `seq`.
 * Lines must come redacted (see `admit`); erasing what a state already holds takes a new state.
 */
export class State {
  /** By `seq`, with holes. Erased and undone notes are here too. */
  readonly entries: (Entry | undefined)[] = [];
  readonly marks = new Marks();
  readonly links = new Links();
  readonly erasures = new Erasures();
  readonly summaries: SummaryRecord[] = [];
  /** The guarded notes that nothing has replaced. */
  readonly guarded = new Set<Entry>();
  /** Goes up with each change. */
  version = 0;
  lineCount = 0;

  private readonly byId = new EntriesById(this.entries);
  private readonly signals = new Map<string, SignalRecord[]>();
  /** All lines of the ids that have several. */
  private readonly rivals = new Map<string, NoteRecord[]>();
  /** The ids of the further texts under one id. */
  private readonly variants = new Map<string, string[]>();
  /** Every line that is not the only one of a note. */
  private readonly others = new Map<string, LogRecord>();
  private readonly listeners: ((change: Change) => void)[] = [];

  /** A state of the past names the present one, and keeps its `seq` numbers. */
  constructor(
    readonly zone: Zone = UTC,
    readonly present?: State,
  ) {}

  get(id: string): Entry | undefined {
    return this.byId.get(id);
  }

  /** The entries that stand for the lines with this id: one, unless their texts differ. */
  versionsOf(lineId: string): Entry[] {
    const ids = [lineId, ...(this.variants.get(lineId) ?? [])];
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  /** The ids that have several texts. */
  disputedIds(): Iterable<string> {
    return this.variants.keys();
  }

  /** Every line of a note. */
  recordsOf(lineId: string): NoteRecord[] {
    const entry = this.byId.get(lineId);
    return this.rivals.get(lineId) ?? (entry ? [parseLine(entry.line) as NoteRecord] : []);
  }

  /** Marks (beaten ones too), signals, summaries, unknown records, and the lines of ids that have several. */
  otherRecords(): Iterable<LogRecord> {
    return this.others.values();
  }

  has({ type, id, line }: LogRecord): boolean {
    if (type !== "note" && type !== "erased") return this.others.has(line);
    const entry = this.byId.get(id);
    return entry !== undefined && (entry.line === line || this.others.has(line));
  }

  /** In no particular order. */
  lines(): string[] {
    const lines = [...this.others.keys()];
    for (const entry of this.entries) if (entry && !this.rivals.has(entry.lineId)) lines.push(entry.line);
    return lines;
  }

  onChange(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  add(records: readonly LogRecord[]): void {
    const change: Change = { added: [], changed: [], removed: [], records: [] };
    const marked = new Set<string>();
    const relinked = new Set<string>();
    for (const record of records) {
      if (this.has(record)) continue;
      change.records.push(record);
      if (record.type === "note" || record.type === "erased") this.addNote(record, change, marked, relinked);
      else this.addOther(record, marked);
    }
    if (change.records.length === 0) return;

    const changed = new Set<Entry>();
    for (const id of marked) {
      for (const entry of this.versionsOf(this.byId.get(id)?.lineId ?? id)) {
        this.restate(entry, relinked);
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
    for (const listener of this.listeners) listener(change);
  }

  private addNote(record: NoteRecord, change: Change, marked: Set<string>, relinked: Set<string>): void {
    const { id } = record;
    if (record.type === "erased") this.erasures.add(record);
    if (this.byId.get(id)) {
      this.addRival(record, change, relinked);
      marked.add(id);
      return;
    }
    this.seat(id, record, change);
    const { replaces, until } = record.attributes;
    if (replaces.length > 0 || until || this.marks.has(id) || this.signals.has(id)) marked.add(id);
    if (this.links.has(id)) relinked.add(id);
  }

  /** The least line of each text stands for it, and the least of all keeps the id. */
  private addRival(record: NoteRecord, change: Change, relinked: Set<string>): void {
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
    for (const entry of this.versionsOf(record.id)) {
      if (standing.get(entry.id)?.line === entry.line) continue;
      this.entries[entry.seq] = undefined;
      this.guarded.delete(entry);
      change.removed.push(entry);
      for (const id of this.links.set(entry.id, [])) relinked.add(id);
    }
    for (const [id, line] of standing) if (!this.byId.get(id)) this.seat(id, line, change);
    if (standing.size > 1) this.variants.set(record.id, [...standing.keys()].slice(1));
  }

  private seat(id: string, record: NoteRecord, change: Change): void {
    const twin = this.present?.get(id);
    if (this.present && !twin) return;
    // The past shares the present's strings.
    const entry = twin
      ? entryOf(twin.seq, twin.id, twin.text === record.text ? { ...record, text: twin.text } : record)
      : entryOf(this.entries.length, id, record);
    this.entries[entry.seq] = entry;
    this.byId.add(entry);
    change.added.push(entry);
  }

  private addOther(record: LogRecord, marked: Set<string>): void {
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

  private restate(entry: Entry, relinked: Set<string>): void {
    const { id, lineId } = entry;
    // Without marks or rivals the entry still says what its line does, which spares parsing that again.
    const isAsWritten = !this.marks.has(lineId) && !this.rivals.has(lineId);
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
      replaces.length > 0 || this.marks.has(id) || this.marks.has(lineId) || this.signals.has(lineId)
        ? markedStanding(this.marks, entry, replaces, this.signals.get(lineId) ?? [])
        : PLAIN;
    const { until } = entry.attributes;
    if (until) {
      const ends = isBareDate(until) ? endOfDay(until, this.zone) : parseTime(until);
      entry.standing = { ...entry.standing, ends };
    }
    for (const touched of this.links.set(id, entry.standing.replaces)) relinked.add(touched);
    if (this.links.has(id)) relinked.add(id);
  }

  private strike(relinked: Set<string>, changed: Set<Entry>): void {
    const counts = (id: string): boolean => this.byId.get(id)?.standing.undone === false;
    for (const start of relinked) {
      const chain = this.links.chainOf(start);
      const replaced = this.links.replacedIn(chain, counts);
      for (const id of chain) {
        relinked.delete(id);
        const entry = this.byId.get(id);
        if (!entry || entry.replaced === replaced.has(id)) continue;
        entry.replaced = replaced.has(id);
        changed.add(entry);
      }
      // The past takes over what the present guards.
      if (!this.present) this.guard(chain, changed);
    }
  }

  private guard(chain: string[], changed: Set<Entry>): void {
    const guarded = guardedIn(this, chain);
    for (const id of chain) {
      const entry = this.byId.get(id);
      if (!entry) continue;
      const isGuarded = guarded.has(entry);
      if (isGuarded && !entry.replaced && isListed(entry)) this.guarded.add(entry);
      else this.guarded.delete(entry);
      if (isGuarded === (entry.standing.guarded ?? false)) continue;
      entry.standing = { ...entry.standing, guarded: isGuarded || undefined };
      changed.add(entry);
    }
  }
}

function compareRivals(a: NoteRecord, b: NoteRecord): number {
  return a.time - b.time || a.n - b.n || compareText(a.line, b.line);
}

/** Computes something once for each state. To stay true it follows `state.onChange`. */
export function perState<T>(build: (state: State) => T): (state: State) => T {
  const built = new WeakMap<State, T>();
  return (state) => {
    if (!built.has(state)) built.set(state, build(state));
    return built.get(state) as T;
  };
}
