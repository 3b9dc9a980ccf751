import { withRoom } from "../../log/flat/growing.ts";
import { type Entry, statusOf } from "../../log/state/entry.ts";
import type { View } from "../../log/state/view.ts";
import {
  type Columns,
  columnsOf,
  LINKED,
  LISTED,
  MORTAL,
  OPEN,
  PRIVATE,
  REPLACED,
} from "../index/columns.ts";
import type { TextIndex } from "../index/text-index.ts";

/** A note's matches are the bits of one number. */
export const MOST_CLAUSES = 31;

/** A match in a version that a note replaced names what its chain is about. This outweighs salience. */
export const THROUGH_REPLACED = 1.12;

export interface Bounds {
  /** A project's key; null for the notes without one; undefined for all. */
  project?: string | null;
  alsoWithoutProject?: boolean;
  /** True unless given. */
  includePrivate?: boolean;
  /** A version that this refuses neither matches nor shows. */
  accepts?: (entry: Entry) => boolean;
  /** For a note that may reach agents: true where `accepts` is sure to take it, which spares making its entry. */
  takesOpen?: (project: string | null, seq: number) => boolean;
}

/** The notes that meet a clause in one way: those that hold one of the terms, and those listed. */
export interface Holders {
  /** 1 for the word itself, less for a guess at it. */
  weight: number;
  terms?: readonly number[];
  /** By `seq`. */
  notes?: ArrayLike<number>;
}

/**
 * Whom a match counts for: the `version` that holds it, or its chain's unreplaced notes (`tips`). Where a chain
 * has none to show, it is the version in either case.
 */
export type Credit = "version" | "tips";

/** Shared by all searches, none of which waits while it uses them. */
let scores = new Float32Array(0);
let masks = new Int32Array(0);
let strengths = new Float32Array(0);
let found = new Int32Array(0);
let met = new Int32Array(0);
let foundCount = 0;
let metCount = 0;

/** Adds up what each note matches, clause by clause. Only the newest `Matches` can be read. */
export class Matches {
  readonly columns: Columns;
  /** Each clause's weight: the fewer notes within reach meet it, the more. */
  readonly rarities: number[] = [];
  /** By `seq`; only those of `notes` mean anything. */
  readonly scores: Float32Array;
  /** By `seq`: a bit for each clause that the note meets. */
  readonly masks: Int32Array;
  /** The rarity of a word that one note holds. */
  readonly greatestRarity: number;
  private readonly inReach: Uint8Array;
  private readonly size: number = 0;
  private readonly unwanted: number;

  constructor(
    readonly view: View,
    readonly index: TextIndex,
    private readonly reach: Bounds,
    private readonly credits: Credit,
  ) {
    const { project, alsoWithoutProject, includePrivate = true } = reach;
    const columns = columnsOf(view.state);
    columns.fillUpTo((view.state.present ?? view.state).entries.length);
    this.columns = columns;
    this.unwanted = includePrivate ? 0 : PRIVATE;
    this.inReach = Uint8Array.from(columns.projectKeys, (key) =>
      Number(project === undefined || key === project || (key === null && alsoWithoutProject === true)),
    );
    for (const [number, listed] of columns.listed.entries())
      if (this.inReach[number]) this.size += listed - (includePrivate ? 0 : columns.hidden[number]);
    this.greatestRarity = rarityOf(1, this.size);

    clearAt(masks, this.notes);
    if (metCount > 0) strengths.fill(0);
    [foundCount, metCount] = [0, 0];
    this.scores = scores = withRoom(scores, columns.filled);
    this.masks = masks = withRoom(masks, columns.filled);
    strengths = withRoom(strengths, columns.filled);
  }

  /** The `seq` of each note that meets a clause. */
  get notes(): Int32Array {
    return found.subarray(0, foundCount);
  }

  /** The notes within reach for which a match in this version counts. */
  creditedFor(seq: number): number[] {
    const { columns, inReach } = this;
    const isLinked = this.credits === "tips" && (columns.flags[seq] & LINKED) !== 0;
    if (!(isLinked || inReach[columns.projects[seq]] === 1) || !this.admits(seq)) return [];
    if (!isLinked) return [seq];
    const tips = columns.tipsOf(seq).filter((each) => this.admits(each));
    return (tips.length > 0 ? tips : [seq]).filter((each) => inReach[columns.projects[each]] === 1);
  }

  /** Adds to the open clause, and says how many notes meet it by now. A note counts once, by its best way. */
  meet({ weight, terms = [], notes = [] }: Holders): number {
    for (const term of terms) this.meetAll(this.index.postings.read(term), weight);
    if (notes.length > 0) this.meetAll(notes instanceof Int32Array ? notes : Int32Array.from(notes), weight);
    return metCount;
  }

  /** Ends the open clause and gives its bit. `holders` sets its rarity. */
  close(holders: number, importance = 1): number {
    const rarity = importance * rarityOf(holders, this.size);
    const bit = 1 << (this.rarities.push(rarity) - 1);
    found = withRoom(found, foundCount + metCount);
    foundCount = addClause(met.subarray(0, metCount), bit, rarity);
    metCount = 0;
    return bit;
  }

  entry(seq: number): Entry {
    return this.view.state.entries.at(seq) as Entry;
  }

  isCurrent(seq: number): boolean {
    return (this.columns.flags[seq] & MORTAL) === 0 || statusOf(this.entry(seq), this.view.now) === "current";
  }

  /** Whether a search may look at this version at all. */
  admits(seq: number): boolean {
    const { accepts, takesOpen } = this.reach;
    const { flags, projects, projectKeys } = this.columns;
    if ((flags[seq] & (LISTED | this.unwanted)) !== LISTED) return false;
    if (!accepts || (flags[seq] & OPEN && takesOpen?.(projectKeys[projects[seq]], seq))) return true;
    return accepts(this.entry(seq));
  }

  private meetAll(notes: Int32Array, weight: number): void {
    const special = LISTED | this.unwanted | (this.credits === "version" ? 0 : LINKED);
    for (const seq of this.creditPlain(notes, weight, special)) {
      if (!this.admits(seq)) continue;
      if (this.columns.flags[seq] & special & LINKED) this.creditChain(seq, weight);
      else this.credit(seq, weight);
    }
  }

  /** `credit` in one tight loop, for the notes that need no closer look. Gives the others. */
  private creditPlain(notes: Int32Array, weight: number, special: number): number[] {
    met = withRoom(met, Math.min(this.columns.filled, metCount + notes.length));
    const { flags, projects } = this.columns;
    const { inReach } = this;
    const { accepts } = this.reach;
    const [list, mask, strength] = [met, masks, strengths];
    const isEverywhere = !inReach.includes(0);
    const odd: number[] = [];
    let count = metCount;
    for (let i = 0; i < notes.length; i++) {
      const seq = notes[i];
      if ((flags[seq] & special) !== LISTED) odd.push(seq);
      else if (isEverywhere || inReach[projects[seq]] === 1) {
        // A note that has met a clause was accepted then.
        if (accepts && mask[seq] === 0 && strength[seq] === 0 && !this.admits(seq)) continue;
        if (strength[seq] === 0) list[count++] = seq;
        if (weight > strength[seq]) strength[seq] = weight;
      }
    }
    metCount = count;
    return odd;
  }

  private creditChain(seq: number, plain: number): void {
    const tip = this.columns.soleTip(seq);
    const weight = this.columns.flags[seq] & REPLACED ? THROUGH_REPLACED * plain : plain;
    if (tip >= 0 && this.admits(tip)) {
      this.credit(tip, weight);
      return;
    }
    const tips = this.columns.tipsOf(seq).filter((each) => this.admits(each));
    for (const each of tips) this.credit(each, weight);
    if (tips.length === 0) this.credit(seq, plain);
  }

  private credit(seq: number, weight: number): void {
    if (this.inReach[this.columns.projects[seq]] === 0) return;
    if (strengths[seq] === 0) {
      if (metCount === met.length) met = withRoom(met, 1.5 * metCount + 1);
      met[metCount++] = seq;
    }
    if (weight > strengths[seq]) strengths[seq] = weight;
  }
}

/** Gives the new number of found notes. */
function addClause(notes: Int32Array, bit: number, rarity: number): number {
  const [list, mask, score, strength] = [found, masks, scores, strengths];
  let count = foundCount;
  for (let i = 0; i < notes.length; i++) {
    const seq = notes[i];
    if (mask[seq] === 0) {
      list[count++] = seq;
      score[seq] = rarity * strength[seq];
    } else score[seq] += rarity * strength[seq];
    mask[seq] |= bit;
    strength[seq] = 0;
  }
  return count;
}

function clearAt(column: Int32Array, notes: Int32Array): void {
  if (notes.length > column.length / 64) column.fill(0);
  else for (let i = 0; i < notes.length; i++) column[notes[i]] = 0;
}

/** BM25's inverse document frequency. */
function rarityOf(holders: number, among: number): number {
  return Math.log(1 + (Math.max(0, among - holders) + 0.5) / (holders + 0.5));
}
