/** A file's headings: which of them are one text, and what each says about the notes under it. */
import { MAX_TEXT } from "../../log/format/records.ts";
import { dateOfHeading } from "../dates/dating.ts";
import type { Setting } from "../item.ts";
import { wordsOf } from "../likeness.ts";
import { LIMITS, tooDeep } from "../limits.ts";
import { marksOfHeading } from "../private-text.ts";
import { hasWords } from "../reading.ts";
import { type Block, type Heading, textOf } from "./blocks.ts";
import { REASON } from "./passages.ts";
import { SCOPE } from "./scopes.ts";

export interface Section {
  heading?: Heading;
  blocks: Block[];
  children: Section[];
  /** It is one note, with all under it. */
  isWhole?: boolean;
}

export const LONGEST_HEADING = 500;
/** A short line that is all bold, or all italic, stands for a heading, below any real one. */
const BOLD_LINE = /^\*\*([^*]{1,60})(?<![.!?:：。])\*\*$|^\*([\p{L} -]{1,40})\*$/u;
const RULES =
  /\b(?:rules?|instructions?|guidelines?|conventions?|lessons?(?: learned)?)\W*(?:\(.*\))?$|规则|ルール|правила|regeln|règles|reglas/i;
const OTHER_RULES =
  /\b(?:firewall|business|game|lint|routing|validation|build|install\w*|setup|rejected|proposed) \w+\W*$/i;
export const NUMBERED = /^(?:\p{L}+ )?\d{1,2}(?:[.):]| [-–—]|$)(?!\d)/u;
/** What may stand beside the date in the heading of a day. */
const WEEKDAY_OR_TIME =
  /\p{L}+(?:day|tag)\b|\b(?:mon|tue|wed|thu|fri|sat|sun)\b|(?:周|星期).|.曜日|.요일|\d\d?:\d\d/giu;
/** Longer numbered sections are chapters, and no steps. */
export const LONGEST_STEPS = 2 * MAX_TEXT;

export function sectionsOf(blocks: readonly Block[]): Section {
  const root: Section = { blocks: [], children: [] };
  /** The file, and each pair of tags that is open, with the sections that are open within it. */
  const scopes = [[root]];
  const add = (to: Section, heading?: Heading): Section => {
    to.children.push({ heading, blocks: [], children: [] });
    return to.children[to.children.length - 1];
  };
  for (const block of blocks.flatMap(withBoldHeading)) {
    const open = scopes[scopes.length - 1];
    const section = open[open.length - 1];
    // Apart from what it explains, a reason says nothing.
    const isReason = block.type === "heading" && REASON.test(block.text) && section.blocks.length > 0;
    if (isReason) section.isWhole = true;
    if (block.type !== "heading" || isReason) {
      // What follows a closing tag goes on below it, without a heading.
      const last = section.children.at(-1);
      (!last ? section : last.heading ? add(section) : last).blocks.push(block);
    } else if (block.text === SCOPE) scopes.length = Math.max(1, scopes.length - 1);
    else if (block.text.startsWith(SCOPE)) {
      if (scopes.push([add(section, { ...block, depth: 0, text: block.text.slice(1) })]) > LIMITS.nesting)
        throw tooDeep(block.line);
    } else {
      while ((open[open.length - 1].heading?.depth ?? 0) >= block.depth) open.pop();
      open.push(add(open[open.length - 1], block));
    }
  }
  return root;
}

export function blocksIn({ blocks, children }: Section): Block[] {
  return blocks.concat(children.flatMap((child) => [child.heading ?? [], blocksIn(child)].flat()));
}

export function namesRules(heading: string): boolean {
  return RULES.test(heading) && !OTHER_RULES.test(heading);
}

/** A title may be the scope of all below it, unless it only names its file. */
export function saysMore(title: string, name: string, instructs = false): boolean {
  const stem = /([^/]*?)(?:\.\w+)?$/.exec(name)?.[1] ?? "";
  const words = title.split(" ").filter(hasWords);
  const named = wordsOf(name);
  const more = words.filter((word) => !wordsOf(word).every((each) => named.includes(each)));
  if (instructs) return !/\.md\b/i.test(title) || more.length > 1;
  // As "Shop memory" in a MEMORY.md.
  const isUsual = stem === stem.toUpperCase() && more.length < Math.min(2, words.length);
  return words.length > 1 && more.length > 0 && !isUsual;
}

export function hasSteps(section: Section, instructs = false): boolean {
  const { children } = section;
  if (!instructs && children.some(({ heading }) => namesRules(heading?.text ?? ""))) return false;
  const numbered = children.filter(
    ({ heading }) => NUMBERED.test(heading?.text ?? "") && !dateOfHeading(heading?.text ?? "", {}),
  );
  return (
    numbered.length > Math.max(1, children.length / 2) && textOf(blocksIn(section)).length <= LONGEST_STEPS
  );
}

/** `isNamed`: the heading is part of its notes' section. */
export function settingUnder(text: string, outer: Setting, isNamed: boolean): Setting {
  const date = dateOfHeading(text, outer.calendar);
  const year = date?.at?.slice(0, 4) ?? /\b20\d\d\b/.exec(text)?.[0];
  const isDay = date !== undefined && !hasWords(text.replace(date.spelling, "").replace(WEEKDAY_OR_TIME, ""));
  const marks = marksOfHeading(text);
  const named = namesRules(text) ? "rule" : /^(?:\w+ )?facts$/i.test(text) ? "fact" : undefined;
  const path = isNamed && text && !isDay ? [...outer.path, text] : outer.path;
  return {
    ...outer,
    path,
    section: path.join(" › ") || text || undefined,
    calendar: { ...outer.calendar, year: year ? +year : outer.calendar.year },
    date: date ?? outer.date,
    // The second is how a project's zip heads its events.
    isDay: outer.isDay || isDay || /^Journal \d{4}-\d\d\b/.test(text),
    shelf: outer.instructs ? outer.shelf : (named ?? outer.shelf),
    kind: /\bdecisions?\b/i.test(text) && !outer.instructs ? "decision" : outer.kind,
    private: outer.private || marks.private,
    struck: outer.struck || (marks.struck && (!outer.instructs || text.startsWith("~~"))),
  };
}

function withBoldHeading(block: Block): Block[] {
  // The title of a quote ends with the quote.
  if (block.type !== "paragraph" || block.isQuoted) return [block];
  const { line, lines } = block;
  const [, bold, italic] = BOLD_LINE.exec(lines[0].trim()) ?? [];
  const text = bold ?? italic;
  if (!text || text.split(" ").length > 5) return [block];
  const heading: Block = { type: "heading", line, last: line, depth: bold ? 7 : 8, text };
  return lines.length === 1 ? [heading] : [heading, { ...block, line: line + 1, lines: lines.slice(1) }];
}
