/** The body of a text for agents while it is being filled: what is in it so far, and how much room is left. */

import { groupedBy } from "../grouped.ts";
import type { TokenCounter } from "../language/tokens.ts";
import type { Entry } from "../log/state/entry.ts";
import { mayBeTold, type Reach } from "../notes/audience.ts";
import { nearPairs, pairEndingIn } from "../search/meaning/near-pairs.ts";
import { governingIn } from "./governing.ts";
import { differing, type Item, layOut } from "./layout.ts";
import {
  conditionOf,
  groupHeading,
  HEADINGS,
  type Line,
  leadOf,
  noteLine,
  type Reason,
  type Section,
  type Summarised,
  sectionOf,
} from "./lines.ts";
import { isTeams, isTrueHere, type PlacedView, partsOf } from "./place.ts";

export interface Limits {
  /** Tokens that must stay free for what comes later. */
  keep?: number;
  /** In a named project's context: the most that rules without a project may take, and as much for other such notes. */
  sharedMost?: number;
  /** In this form or not at all. */
  form?: Form;
}

/** `brief` lacks what a note replaced and its source. In `bare`, the lines of an imported file also lack their ids. */
export type Form = "full" | "brief" | "bare";

export interface Drafting {
  /** The reader has it already, or gets it at another moment. */
  skips?(entry: Entry): boolean;
  /** No note brings along the one that may outdate it. */
  unpaired?: boolean;
}

type Spelling = Pick<Item, "group" | "led" | "nests"> & { text: string; cost: number };

export class ContextDraft {
  readonly printed = new Set<Entry>();
  /** They were offered, and are not for this reader now. */
  readonly skipped = new Set<Entry>();
  /** Facts that the checkout puts in doubt, which get what room is left at the end. */
  readonly doubted = new Set<Entry>();
  readonly blocks: Summarised[] = [];
  /** Tokens spent on notes without a project, in a named project's context. */
  readonly shared = { rules: 0, others: 0 };
  private readonly quoted = new Set<Entry>();
  private readonly items: Item[] = [];
  private readonly headings = new Set<string>();
  private readonly spellings = new Map<string, Spelling>();
  private readonly governors: (entry: Entry) => Entry[];

  constructor(
    readonly view: PlacedView,
    readonly reach: Reach,
    readonly count: TokenCounter,
    public left: number,
    private readonly drafting: Drafting = {},
  ) {
    this.governors = governingIn(view);
  }

  /** With its line break. The tokeniser splits after one, so the costs of lines add up. */
  costOf(line: string): number {
    return this.count(`${line}\n`);
  }

  headingCost(section: Section): number {
    return this.headings.has(section) ? 0 : this.costOf(HEADINGS[section]);
  }

  /** Whether its words are in, whole or in part, or need not be. */
  has(entry: Entry): boolean {
    if (this.printed.has(entry) || this.quoted.has(entry) || this.skipped.has(entry)) return true;
    if (this.drafting.skips?.(entry) || this.view.place?.omits(entry)) this.skipped.add(entry);
    return this.skipped.has(entry);
  }

  /** What those of these notes that are not yet in would cost, printed whole. It stops counting at `most`. */
  need(entries: Iterable<Entry>, most: number): number {
    const headings = new Set(this.headings);
    let need = 0;
    for (const entry of entries) {
      if (need >= most) break;
      if (this.has(entry)) continue;
      const spelling = this.spell([entry], "full");
      need += spelling.cost + this.costOfNew(this.headingsOf(entry, spelling), headings);
      for (const [key] of this.headingsOf(entry, spelling)) headings.add(key);
    }
    return Math.min(need, most);
  }

  /** Prints a note whole if it fits, and says whether it is dealt with. What may outdate or qualify it goes in first. */
  add(entry: Entry, why: Reason, limits: Limits = {}): boolean {
    if (this.has(entry)) return true;
    const later = this.laterThan(entry);
    const isIn = (note: Entry, reason: Reason): boolean => this.has(note) || this.print(note, reason, limits);
    return (
      (!later || isIn(later, "later")) && [...this.governing(entry), entry].every((note) => isIn(note, why))
    );
  }

  /** The conditions and exceptions that would have to go in with it. */
  governing(entry: Entry): Entry[] {
    return this.governors(entry).filter((note) => isTrueHere(this.view, this.reach, note) && !this.has(note));
  }

  /** The nearest note that may outdate it. Nobody has said that it does, so the reading agent gets both and judges. */
  laterThan(entry: Entry): Entry | undefined {
    return this.pairs(entry)
      ? nearPairs(this.view, entry).find(({ later }) => this.pairs(later))?.later
      : undefined;
  }

  /** The caller has made sure that the lines fit. */
  addBlock(block: Summarised, lines: Line[]): void {
    this.blocks.push(block);
    for (const entry of lines.flatMap(({ notes }) => notes)) this.quoted.add(entry);
    this.left -= lines.reduce((sum, { text }) => sum + this.costOf(text), this.headingCost("history"));
    this.headings.add("history");
    this.items.push({ section: "history", at: block.tree.notes.at(block.span.start), group: "", lines });
  }

  /** The two notes of a near pair stand together, among the facts. */
  lines(): Line[] {
    const isLoose = (entry?: Entry): entry is Entry =>
      !!entry && this.printed.has(entry) && !entry.attributes.file;
    const items = this.items.map((item): Item => {
      if (item.lines[0].block || !isLoose(item.at)) return item;
      const [earlier, later] = [this.earlierThan(item.at), this.laterThan(item.at)];
      if (!isLoose(earlier) && !isLoose(later)) return item;
      const lines = item.lines.map((line): Line => ({ ...line, section: "facts" }));
      return { ...item, section: "facts", at: isLoose(earlier) ? earlier : item.at, lines };
    });
    const bySection = groupedBy(items, ({ section }) => section);
    return (Object.keys(HEADINGS) as Section[]).flatMap((section) =>
      layOut(section, bySection.get(section) ?? []),
    );
  }

  /** Rules and open tasks keep their sections, whatever a model finds them near to. */
  private pairs(entry: Entry): boolean {
    const { view, reach, drafting } = this;
    const { shelf } = entry.attributes;
    return (
      !drafting.unpaired && (shelf === "fact" || shelf === "journal") && mayBeTold(reach, entry, view.now)
    );
  }

  private earlierThan(entry: Entry): Entry | undefined {
    const earlier = pairEndingIn(this.view, entry)?.earlier;
    return earlier && this.pairs(entry) && this.pairs(earlier) ? earlier : undefined;
  }

  private print(entry: Entry, why: Reason, { keep = 0, sharedMost = Infinity, form: only }: Limits): boolean {
    const isShared = entry.attributes.project !== this.reach.project;
    const tally = sectionOf(entry) === "rules" ? "rules" : "others";
    const room = Math.min(this.left - keep, isShared ? sharedMost - this.shared[tally] : Infinity);
    // A word is a token at least, which spares spelling most of the notes that do not fit.
    if (room <= (entry.attributes.lead ? 0 : entry.text.split(/ +/).length)) return false;
    const notes = partsOf(this.view, entry, (part) => isTrueHere(this.view, this.reach, part));
    if (notes.length === 0) return this.skipped.add(entry).has(entry);
    for (const form of only ? [only] : (["full", "brief"] as const)) {
      const spelling = this.spell(notes, form);
      const headings = this.headingsOf(notes[0], spelling);
      const cost = spelling.cost + this.costOfNew(headings, this.headings);
      if (cost > room) continue;
      for (const note of notes) this.printed.add(note);
      for (const [key] of headings) this.headings.add(key);
      if (isShared) this.shared[tally] += cost;
      this.left -= cost;
      const line = { text: spelling.text, section: this.sectionOf(entry), why: reasonFor(entry, why), notes };
      this.items.push({ ...spelling, section: line.section, at: notes[0], lines: [line] });
      return true;
    }
    return false;
  }

  private spell(notes: Entry[], form: Form): Spelling {
    const [{ view }, [entry]] = [this, notes];
    const key = `${form} ${entry.id} ${notes.length}`;
    const known = this.spellings.get(key);
    if (known) return known;
    const { file } = entry.attributes;
    const inSection = isTeams(view, entry);
    const dated = !file && (this.earlierThan(entry) ?? this.laterThan(entry)) !== undefined;
    const bare = form === "bare" && file !== undefined && !inSection;
    const group = form === "brief" || dated || inSection ? "" : groupHeading(view, entry, bare);
    const style = { grouped: group !== "", brief: form === "brief", dated, bare, inSection, parts: notes };
    const [text, lead] = [noteLine(view, entry, style), leadOf(entry, style.grouped)];
    const led = lead ? { lead, text: noteLine(view, entry, { ...style, led: true }) } : undefined;
    const nests = group !== "" && (bare || conditionOf(entry) !== "");
    const spelling = { group, text, led, nests, cost: this.costOf(led?.text ?? text) };
    this.spellings.set(key, spelling);
    return spelling;
  }

  private sectionOf(entry: Entry): Section {
    return isTeams(this.view, entry) ? "team" : sectionOf(entry);
  }

  /** What stands above it, each with a key. */
  private headingsOf(entry: Entry, { group, led, nests }: Spelling): [key: string, text: string][] {
    const [section, lead] = [this.sectionOf(entry), led?.lead ?? ""];
    const condition = nests ? conditionOf(entry) : "";
    return [
      [section, HEADINGS[section]],
      [`${section}\nif ${condition}`, condition === group ? "" : condition],
      [`${section}\n${group}`, nests ? differing(group, group) : group],
      [`${section}\n${group}\n${lead}`, lead],
    ];
  }

  private costOfNew(headings: [string, string][], known: Set<string>): number {
    return headings.reduce((sum, [key, text]) => sum + (text && !known.has(key) ? this.costOf(text) : 0), 0);
  }
}

/** A pin or the rule shelf is the weightier reason, whatever brought a note in. */
function reasonFor(entry: Entry, why: Reason): Reason {
  if (entry.standing.pinned) return "pinned";
  return sectionOf(entry) === "rules" && why !== "focus" ? "rule" : why;
}
