/** The body of a context while it is being filled: what is in it so far, and how much room is left. */

import type { TokenCounter } from "../language/tokens.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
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

export type { Line };

export interface Limits {
  /** Tokens that must stay free for what comes later. */
  keep?: number;
  /** The most that notes without a project may take in all, in a named project's context. */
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

export class Draft {
  readonly printed = new Set<Entry>();
  readonly blocks: Summarised[] = [];
  /** Tokens spent on notes without a project, in a named project's context. */
  shared = 0;
  private readonly quoted = new Set<Entry>();
  private readonly items = new Map<Section, Item[]>();
  private readonly groups = new Set<string>();

  constructor(
    readonly view: View,
    readonly project: string | null,
    readonly count: TokenCounter,
    public left: number,
  ) {}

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

  /** Prints a note whole if it fits, and says whether it is in. */
  add(entry: Entry, why: Reason, { keep = 0, sharedMost = Infinity, inFull = false }: Limits = {}): boolean {
    if (this.has(entry)) return true;
    const section = sectionOf(entry);
    const isShared = entry.attributes.project !== this.project;
    const room = Math.min(this.left - keep, isShared ? sharedMost - this.shared : Infinity);
    for (const brief of inFull ? [false] : [false, true]) {
      const group = brief ? "" : groupHeading(this.view, entry);
      const text = noteLine(this.view, entry, { grouped: group !== "", brief });
      const groupCost = group === "" || this.groups.has(section + group) ? 0 : this.costOf(group);
      const cost = this.costOf(text) + groupCost;
      if (cost + this.headingCost(section) > room) continue;
      this.printed.add(entry);
      this.groups.add(section + group);
      if (isShared) this.shared += cost;
      this.place(section, { at: entry, group, lines: [{ text, section, why, notes: [entry] }] }, cost);
      return true;
    }
    return false;
  }

  /** The caller has made sure that the lines fit. */
  addBlock(block: Summarised, lines: Line[]): void {
    this.blocks.push(block);
    for (const entry of lines.flatMap(({ notes }) => notes)) this.quoted.add(entry);
    const cost = lines.reduce((sum, { text }) => sum + this.costOf(text), 0);
    this.place("history", { at: block.tree.notes[block.span.start], group: "", lines }, cost);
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

  private place(section: Section, item: Item, cost: number): void {
    this.left -= cost + this.headingCost(section);
    if (!this.items.has(section)) this.items.set(section, []);
    this.items.get(section)?.push(item);
  }
}

/** A block stands before a note that is printed from within it. */
function compareItems(a: Item, b: Item): number {
  return compareEntries(a.at, b.at) || (a.lines[0].block ? -1 : 1);
}
