import { parseTime } from "../../language/time.ts";
import { FlatMap, type SavedMap, type Spelling } from "../flat/flat-map.ts";
import { type Attributes, isWorded, MARKED_ATTRIBUTES, readValue } from "../format/attributes.ts";
import { isId, variantId } from "../format/ids.ts";
import { compareText, type MarkRecord, NOTEBOOK, type SignalRecord } from "../format/records.ts";
import { stampOf } from "../format/spell.ts";
import type { Standing } from "./entry.ts";
import { asLines } from "./spelling.ts";

const NO_MARKS: ReadonlyMap<string, MarkRecord> = new Map();

/** One target's winning marks, by key and `of`. */
type Winners = Map<string, Map<string, MarkRecord>>;

const AS_MARKS = asLines<MarkRecord>();
const AS_WINNERS: Spelling<Winners> = {
  spell: (winners) => AS_MARKS.spell(listOf(winners)),
  read: (spelled, target) => AS_MARKS.read(spelled, target).reduce(withMark, new Map()),
};

function listOf(winners: Winners): MarkRecord[] {
  return [...winners.values()].flatMap((marks) => [...marks.values()]);
}

function withMark(winners: Winners, mark: MarkRecord): Winners {
  const marks = winners.get(mark.key) ?? new Map<string, MarkRecord>();
  const rival = marks.get(mark.of);
  if (!rival || compareWriting(rival, mark) < 0) marks.set(mark.of, mark);
  return winners.set(mark.key, marks);
}

export interface SavedMarks {
  byTarget: SavedMap;
  namings: string;
}

/** The winning mark for each target, key and `of`. */
export class Marks {
  /** Every name that a project was given, beaten ones too. */
  readonly namings: MarkRecord[];
  private readonly byTarget: FlatMap<Winners>;

  constructor(saved?: SavedMarks) {
    this.byTarget = new FlatMap(AS_WINNERS, saved?.byTarget);
    this.namings = AS_MARKS.read(saved?.namings ?? "", NOTEBOOK);
  }

  saved(): SavedMarks {
    return { byTarget: this.byTarget.saved(), namings: AS_MARKS.spell(this.namings) };
  }

  add(mark: MarkRecord): void {
    if (mark.id === NOTEBOOK && mark.key === "name") this.namings.push(mark);
    this.byTarget.set(mark.id, withMark(this.byTarget.get(mark.id) ?? new Map(), mark));
  }

  clear(target: string): void {
    this.byTarget.delete(target);
  }

  /** The winner, even one that unsets the key. */
  get(target: string, key: string, of = ""): MarkRecord | undefined {
    return this.all(target, key).get(of);
  }

  /** Empty where the key is not set. */
  value(target: string, key: string, of = ""): string {
    return this.get(target, key, of)?.value ?? "";
  }

  /** The winners of one key, by `of`. The map's order follows arrival: sort before showing. */
  all(target: string, key: string): ReadonlyMap<string, MarkRecord> {
    return this.byTarget.get(target)?.get(key) ?? NO_MARKS;
  }

  /** The winners of all keys. */
  on(target: string): MarkRecord[] {
    return listOf(this.byTarget.get(target) ?? new Map());
  }

  has(target: string): boolean {
    return this.byTarget.has(target);
  }
}

export function compareWriting(
  a: { written: number; line: string },
  b: { written: number; line: string },
): number {
  return a.written - b.written || compareText(a.line, b.line);
}

/** What an `ignored` mark names, to take one signal back. */
export function signalKey(signal: SignalRecord): string {
  return signal.once || String(signal.written);
}

export function markedAttributes(marks: Marks, id: string, written: Attributes): Attributes {
  if (!marks.has(id)) return written;
  const marked: Record<string, unknown> = { ...written };
  for (const [name, attribute] of MARKED_ATTRIBUTES) {
    const mark = marks.get(id, name);
    if (!mark?.value) continue;
    const otherwise = isWorded(attribute) || mark.value === "none" ? attribute.default : written[name];
    marked[name] = readValue(attribute, isWorded(attribute) ? mark.text : mark.value) ?? otherwise;
  }
  // Only a note written for the journal has a place in its tree.
  if (marked.shelf === "journal") marked.shelf = written.shelf;
  return marked as Attributes;
}

export function markedStanding(
  marks: Marks,
  { id, lineId, text }: { id: string; lineId: string; text: string },
  writtenReplaces: readonly string[],
  signals: readonly SignalRecord[],
): Standing {
  const isSet = (key: string): boolean => !["", "no"].includes(marks.value(lineId, key));
  const replaces = new Set(writtenReplaces);
  for (const link of marks.all(id, "link").values()) {
    if (link.value === "yes" && isId(link.of)) replaces.add(link.of);
    if (link.value === "no") replaces.delete(link.of);
  }
  replaces.delete(id);
  const counted = new Map<string, SignalRecord>();
  for (const signal of signals.toSorted(compareWriting)) {
    const key = signalKey(signal);
    if (!counted.has(key) && !marks.value(lineId, "ignored", key)) counted.set(key, signal);
  }
  const checked = marks.get(lineId, "checked");
  const why = isSet("excluded") ? marks.get(lineId, "excluded")?.why : undefined;
  return {
    retracted: retractionsOf(marks, lineId, text).length > 0,
    undone: isSet("undone"),
    pinned: isSet("pinned"),
    excluded: isSet("excluded") && !why,
    // What a chain holds follows from the chain as it is now.
    held: why === "chain" ? undefined : why,
    confirmed: isSet("confirmed"),
    checked: checked?.value ? checkedTime(checked) : undefined,
    signals: [...counted.values()],
    replaces: [...replaces].sort(),
  };
}

/** The `of` of each mark that retracts this text: empty for every text under the id, else the text's variant id. */
export function retractionsOf(marks: Marks, lineId: string, text: string): string[] {
  return [...marks.all(lineId, "retracted").values()]
    .filter(({ of, value }) => !["", "no"].includes(value) && (of === "" || of === variantId(lineId, text)))
    .map(({ of }) => of);
}

function checkedTime(mark: MarkRecord): string {
  return Number.isNaN(parseTime(mark.value)) ? stampOf(mark.line) : mark.value;
}
