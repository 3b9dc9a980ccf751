/** The body of a context while it is being filled: what is in it so far, and how much room is left. */

import type { TokenCounter } from "../language/tokens.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { mayBeTold, type Reach } from "../notes/audience.ts";
import { Families } from "./families.ts";
import {
  groupHeading,
  HEADINGS,
  type Line,
  noteLine,
  type Reason,
  type Section,
  type Summarised,
  sectionOf,
} from "./lines.ts";

export interface Limits {
  /** Tokens that must stay free for what comes later. */
  keep?: number;
  /** In a named project's context: the most that rules without a project may take, and as much for other such notes. */
  sharedMost?: number;
  /** All its remarks or nothing. */
  inFull?: boolean;
}

interface Item {
  /** Where it stands in time. */
  at: Entry;
  group: string;
  lines: Line[];
}

interface Spelling {
  group: string;
  text: string;
  cost: number;
}

export class ContextDraft {
  readonly printed = new Set<Entry>();
  readonly blocks: Summarised[] = [];
  readonly families: Families;
  /** Tokens spent on notes without a project, in a named project's context. */
  readonly shared = { rules: 0, others: 0 };
  private readonly quoted = new Set<Entry>();
  private readonly items = new Map<Section, Item[]>();
  private readonly groups = new Set<string>();
  private readonly spellings = { full: new Map<Entry, Spelling>(), brief: new Map<Entry, Spelling>() };

  constructor(
    readonly view: View,
    readonly reach: Reach,
    readonly count: TokenCounter,
    public left: number,
  ) {
    this.families = new Families(view, reach);
  }

  /** With its line break. The tokeniser splits after one, so the costs of lines add up. */
  costOf(line: string): number {
    return this.count(`${line}\n`);
  }

  headingCost(section: Section): number {
    return this.items.has(section) ? 0 : this.costOf(HEADINGS[section]);
  }

  /** Whether its words are in, whole or in part. */
  has(entry: Entry): boolean {
    return this.printed.has(entry) || this.quoted.has(entry);
  }

  /** What those of these notes that are not yet in would cost, printed whole. It stops counting at `most`. */
  need(entries: Iterable<Entry>, most: number): number {
    const headings = new Set<string>();
    let need = 0;
    for (const entry of entries) {
      if (need >= most) break;
      if (this.has(entry)) continue;
      const [{ group, cost }, section] = [this.spell(entry, "full"), this.families.sectionOf(entry)];
      if (!headings.has(section)) need += this.headingCost(section);
      if (!headings.has(section + group)) need += this.groupCost(section, group);
      headings.add(section).add(section + group);
      need += cost;
    }
    return Math.min(need, most);
  }

  /** Prints a note whole if it fits, and says whether it is in. The notes that may outdate it go in first. */
  add(entry: Entry, why: Reason, limits: Limits = {}): boolean {
    if (this.has(entry)) return true;
    if (!mayBeTold(this.reach, entry, this.view.now)) return false;
    const isIn = (later: Entry): boolean =>
      this.printed.has(later) || (!this.quoted.has(later) && this.print(later, "later", limits));
    return this.families.laterThan(entry).every(isIn) && this.print(entry, why, limits);
  }

  /** The caller has made sure that the lines fit. */
  addBlock(block: Summarised, lines: Line[]): void {
    this.blocks.push(block);
    for (const entry of lines.flatMap(({ notes }) => notes)) this.quoted.add(entry);
    const cost = lines.reduce((sum, { text }) => sum + this.costOf(text), 0);
    this.place("history", { at: block.tree.notes.at(block.span.start), group: "", lines }, cost);
  }

  /** By section, oldest first. Groups come after the notes that stand alone, which would else seem to be in one. */
  lines(): Line[] {
    return (Object.keys(HEADINGS) as Section[]).flatMap((section) => {
      const items = this.items.get(section);
      if (!items) return [];
      const heading = (text: string): Line => ({ text, section, notes: [] });
      const groups = new Map<string, Line[]>([["", [heading(""), heading(HEADINGS[section])]]]);
      for (const { group, lines } of items.toSorted(compareItems)) {
        if (!groups.has(group)) groups.set(group, [heading(group)]);
        groups.get(group)?.push(...lines);
      }
      return [...groups.values()].flat();
    });
  }

  private print(entry: Entry, why: Reason, { keep = 0, sharedMost = Infinity, inFull }: Limits): boolean {
    const section = this.families.sectionOf(entry);
    const isShared = entry.attributes.project !== this.reach.project;
    const tally = sectionOf(entry) === "rules" ? "rules" : "others";
    const room = Math.min(this.left - keep, isShared ? sharedMost - this.shared[tally] : Infinity);
    if (room <= 0) return false;
    for (const form of inFull ? (["full"] as const) : (["full", "brief"] as const)) {
      const { group, text, cost: lineCost } = this.spell(entry, form);
      const cost = lineCost + this.groupCost(section, group);
      if (cost + this.headingCost(section) > room) continue;
      this.printed.add(entry);
      this.groups.add(section + group);
      if (isShared) this.shared[tally] += cost;
      const lines = [{ text, section, why: reasonFor(entry, why), notes: [entry] }];
      this.place(section, { at: this.families.firstOf(entry), group, lines }, cost);
      return true;
    }
    return false;
  }

  private spell(entry: Entry, form: "full" | "brief"): Spelling {
    const known = this.spellings[form].get(entry);
    if (known) return known;
    const [brief, nearIn] = [form === "brief", this.families.has(entry) && this.families.sectionOf(entry)];
    const group = brief || nearIn ? "" : groupHeading(this.view, entry);
    const text = noteLine(this.view, entry, { grouped: group !== "", brief, nearIn });
    const spelling = { group, text, cost: this.costOf(text) };
    this.spellings[form].set(entry, spelling);
    return spelling;
  }

  private groupCost(section: Section, group: string): number {
    return group === "" || this.groups.has(section + group) ? 0 : this.costOf(group);
  }

  private place(section: Section, item: Item, cost: number): void {
    this.left -= cost + this.headingCost(section);
    if (!this.items.has(section)) this.items.set(section, []);
    this.items.get(section)?.push(item);
  }
}

/** A pin or the rule shelf is the weightier reason, whatever brought a note in. */
function reasonFor(entry: Entry, why: Reason): Reason {
  if (entry.standing.pinned) return "pinned";
  return sectionOf(entry) === "rules" && why !== "focus" ? "rule" : why;
}

/** A block stands before a note that is printed from within it. */
function compareItems(a: Item, b: Item): number {
  const [first, second] = [a.lines[0], b.lines[0]];
  if (a.at !== b.at) return compareEntries(a.at, b.at);
  if (first.block || second.block) return first.block ? -1 : 1;
  return compareEntries(first.notes[0], second.notes[0]);
}
