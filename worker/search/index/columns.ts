import { dayDigits } from "../../language/dates.ts";
import { termsOf } from "../../language/terms.ts";
import { DAY } from "../../language/time.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { chainIds } from "../../log/state/chains.ts";
import type { Derived, NoteChanges } from "../../log/state/derived.ts";
import { dayOf, type Entry, isListed, lastMet } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { heldFor, isConfidential, mayReachAgents } from "../../notes/audience.ts";
import { type Policy, policyOf } from "../../salience/policy.ts";
import { ages, strength } from "../../salience/score.ts";
import { Cues, type SavedCues } from "./cues.ts";

export const LISTED = 1;
/** It is private, or may turn out to be. */
export const PRIVATE = 2;
/** It replaces a note or is replaced. */
export const LINKED = 4;
/** It is struck or can expire, so only its entry can tell whether it is current. */
export const MORTAL = 8;

export const REPLACED = 16;
export const AGES = 32;
/** It may reach agents. */
export const OPEN = 64;

/** After this many half-lives salience is lost in rounding wherever it is added, and most of a long log is. */
const FADED_AFTER = 64;

const SEVERAL = -1;

interface SavedColumns {
  flags: Uint8Array;
  lastMet: Float64Array;
  projects: Int32Array;
  knownDays: Int32Array;
  strengths: Float32Array;
  labels: SavedCues;
  tips: Int32Array;
  projectKeys: (string | null)[];
  listed: number[];
  hidden: number[];
  policies: Policy[];
}

/** What a search asks of every note that it meets, in typed arrays by `seq`: reading entries would be far slower. */
export class Columns implements Derived<SavedColumns> {
  flags: Uint8Array = new Uint8Array(0);
  /** Never before the note's time. */
  lastMet: Float64Array = new Float64Array(0);
  /** Numbers in `projectKeys`. */
  projects: Int32Array = new Int32Array(0);
  readonly projectKeys: (string | null)[] = [];
  /** By project number: its listed notes, and those of them that are private. */
  readonly listed: number[] = [];
  readonly hidden: number[] = [];
  /** By project number. */
  policies: Policy[] = [];
  filled = 0;

  private knownDays: Int32Array = new Int32Array(0);
  private dated = 0;
  private strengths: Float32Array = new Float32Array(0);
  private readonly projectNumbers = new Map<string | null, number>();
  /** The terms of a note's section, topic and `when`. Marks change them, so they are not in the text index. */
  private readonly labels: Cues;
  /** Neighbours mostly share theirs. */
  private lastLabel = { text: "", terms: [] as string[] };
  /** For linked notes, once asked: the `seq` of the chain's one unreplaced note, plus 1. */
  private tips: Int32Array = new Int32Array(0);
  private readonly severalTips = new Map<number, number[]>();

  constructor(
    private readonly state: State,
    saved?: SavedColumns,
  ) {
    const labels = new Cues(saved?.labels);
    this.labels = labels;
    if (!saved) return;
    Object.assign(this, saved, { labels, filled: saved.flags.length, dated: saved.knownDays.length });
    for (const [number, key] of this.projectKeys.entries()) this.projectNumbers.set(key, number);
  }

  follow({ changed, removed }: NoteChanges): void {
    const before = this.policies;
    this.policies = this.projectKeys.map((key) => policyOf(this.state, key));
    if (this.policies.some(({ name }, number) => name !== before[number].name))
      for (let seq = 0; seq < this.filled; seq++) this.describe(seq);
    for (const entries of [changed, removed])
      for (const { seq } of entries) if (seq < this.filled) this.describe(seq);
  }

  saved(): SavedColumns {
    const { filled, labels, projectKeys, listed, hidden, policies } = this;
    for (let seq = 0; seq < filled; seq++) if (this.flags[seq] & LINKED) this.soleTip(seq);
    return {
      ...{ projectKeys, listed, hidden, policies },
      labels: labels.saved(),
      flags: this.flags.subarray(0, filled),
      lastMet: this.lastMet.subarray(0, filled),
      projects: this.projects.subarray(0, filled),
      strengths: this.strengths.subarray(0, filled),
      tips: this.tips.subarray(0, filled),
      knownDays: this.knownDays.subarray(0, this.dated),
    };
  }

  fillUpTo(end: number): void {
    if (end > this.flags.length) this.makeRoom(Math.max(end, this.state.entries.length));
    while (this.filled < end) this.describe(this.filled++);
  }

  private makeRoom(end: number): void {
    this.flags = withRoom(this.flags, end);
    this.lastMet = withRoom(this.lastMet, end);
    this.strengths = withRoom(this.strengths, end);
    this.projects = withRoom(this.projects, end);
    this.tips = withRoom(this.tips, end);
  }

  /** The writer's local day, as `dayDigits` gives it. Few searches ask, so it is filled when one does. */
  get days(): Int32Array {
    this.knownDays = withRoom(this.knownDays, this.filled);
    for (; this.dated < this.filled; this.dated++) {
      const entry = this.state.entries.peek(this.dated);
      if (entry) this.knownDays[this.dated] = dayDigits(dayOf(entry));
    }
    return this.knownDays;
  }

  /** What `salience` gives for the entry. */
  salience(seq: number, now: number): number {
    const age = now - this.lastMet[seq];
    if (age <= 0 || (this.flags[seq] & AGES) === 0) return this.strengths[seq];
    const halfLives = age / (this.policies[this.projects[seq]].halfLifeDays * DAY);
    return halfLives > FADED_AFTER ? 0 : this.strengths[seq] * Math.exp(-Math.LN2 * halfLives);
  }

  /** A note that ages and was last met before this has no salience. */
  fadedBefore(now: number): number {
    return (
      now -
      FADED_AFTER * DAY * this.policies.reduce((most, { halfLifeDays }) => Math.max(most, halfLifeDays), 0)
    );
  }

  /** The `seq` of the chain's one unreplaced note; negative if `tipsOf` must tell. */
  soleTip(seq: number): number {
    if (this.tips[seq] === 0) this.findTips(seq);
    return this.tips[seq] - 1;
  }

  tipsOf(seq: number): number[] {
    const tip = this.soleTip(seq);
    // A checkpoint says only that there are several.
    if (tip < 0 && !this.severalTips.has(seq)) this.findTips(seq);
    return tip >= 0 ? [tip] : (this.severalTips.get(seq) as number[]);
  }

  /** The notes whose section, topic or `when` holds the term. */
  labelledWith(term: string): number[] {
    return this.labels.holders(term);
  }

  private describe(seq: number): void {
    this.tally(seq, -1);
    const entry = this.state.entries.peek(seq);
    this.flags[seq] = 0;
    this.tips[seq] = 0;
    this.labels.set(seq, entry && isListed(entry) ? this.labelOf(entry) : []);
    if (!entry || !isListed(entry)) return;
    const { project, shelf, until } = entry.attributes;
    this.flags[seq] =
      LISTED |
      (entry.replaced ? REPLACED : 0) |
      (ages(entry) ? AGES : 0) |
      (mayReachAgents(entry) && !heldFor(entry) ? OPEN : 0) |
      (isConfidential(entry) ? PRIVATE : 0) |
      (entry.replaced || entry.standing.replaces.length > 0 ? LINKED : 0) |
      (entry.replaced || entry.standing.retracted || until !== undefined || shelf === "state" ? MORTAL : 0);
    this.projects[seq] = this.projectNumbers.get(project) ?? this.addProject(project);
    this.lastMet[seq] = lastMet(entry);
    this.strengths[seq] = strength(entry, this.policies[this.projects[seq]]);
    this.tally(seq, 1);
  }

  private tally(seq: number, step: number): void {
    if (this.flags[seq] & LISTED) this.listed[this.projects[seq]] += step;
    if (this.flags[seq] & PRIVATE) this.hidden[this.projects[seq]] += step;
  }

  private addProject(key: string | null): number {
    this.projectNumbers.set(key, this.projectKeys.length);
    this.policies.push(policyOf(this.state, key));
    this.listed.push(0);
    this.hidden.push(0);
    return this.projectKeys.push(key) - 1;
  }

  private labelOf({ attributes: { section = "", topic = "", when = "" } }: Entry): string[] {
    const text = (section || topic || when) && `${section} ${topic} ${when}`;
    if (text !== this.lastLabel.text) this.lastLabel = { text, terms: termsOf(text) };
    return this.lastLabel.terms;
  }

  private findTips(seq: number): void {
    const { state } = this;
    const chain = state.all(chainIds(state, (state.entries.at(seq) as Entry).id));
    const tips = chain.filter((entry) => isListed(entry) && !entry.replaced).map((entry) => entry.seq);
    for (const member of chain) {
      if (member.seq >= this.filled) continue;
      this.tips[member.seq] = tips.length === 1 ? tips[0] + 1 : SEVERAL;
      if (tips.length !== 1) this.severalTips.set(member.seq, tips);
    }
  }
}

export function columnsOf(state: State): Columns {
  return state.derived.get("columns", (saved?: SavedColumns) => new Columns(state, saved));
}
