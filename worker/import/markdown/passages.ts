/** Cuts the blocks under one heading into passages. What depends on its neighbours stays with them. */

import { MAX_TEXT } from "../../log/format/records.ts";
import { type Calendar, dateOfField, isUsable, type Spelled } from "../dates/dates.ts";
import { laterDate, leadingDate, startsWithDate } from "../dates/dating.ts";
import { ENDED } from "../flags.ts";
import { CHECKBOX } from "../item.ts";
import { hasPrivateMark } from "../private-text.ts";
import { hasWords, oneLine } from "../reading.ts";
import { type Block, type List, type Paragraph, type Span, type Table, textOf, wraps } from "./blocks.ts";
import { plainText } from "./inline.ts";

/** What a lead-in hands down to its items. */
interface Led {
  lead?: string;
  date?: Spelled;
  private?: boolean;
}

export interface Passage extends Led {
  line: number;
  text: string;
  subject?: string;
  struck?: boolean;
  governs?: boolean;
}

export interface Context extends Led {
  /** A bare list of notes: each line is one, and a line that is no sentence leads into nothing. */
  byLine: boolean;
  /** Numbers only count its entries. */
  fromChat: boolean;
  /** A table costs an agent less as it is written than row by row. */
  instructs?: boolean;
  /** Under a heading of instructions, one paragraph may be the next one's condition. */
  joinsProse?: boolean;
  calendar: Calendar;
  isPrivate(span: Span): boolean;
}

const ENDS_IN_COLON = /[:：]$/;
/** The labels with which agents' memory files and decision logs give a reason. */
export const REASON =
  /^(?:why|how to apply|reasons?|rationale|consequences|implications|alternatives(?: considered)?|related)\s?(?:[:：.]|$)/i;
const LONGEST_LEAD = 600;
/** A longer numbered list is a collection, and no procedure. */
const MOST_STEPS = 40;
/** More is a topic of its own, and would crowd out the note that it goes along with. */
const [MOST_GOVERNING, LONGEST_GOVERNING] = [3, 1000];

/** The passages under one heading. What follows a list may qualify all the others, and so may prose at the places `opens`. */
export function* passagesOfSection(
  blocks: readonly Block[],
  context: Context,
  opens: number[],
): Generator<Passage> {
  const groups = groupsOf(blocks, context);
  const isListing = (group: readonly Block[] = []): boolean => /list|table/.test(group.at(-1)?.type ?? "");
  for (const [index, group] of groups.entries()) {
    const isClosing = isListing(groups[index - 1]) && (!isListing(group) || index === groups.length - 1);
    const isOpening = !isListing(group) && opens.some((at) => groups.at(at) === group);
    if (group[0].type !== "paragraph" || !(isClosing || isOpening)) {
      yield* passagesOfGroup(group, context);
      continue;
    }
    const passages = [...passagesOfGroup(group, context)];
    const governs = passages.length <= MOST_GOVERNING && textOf(group).length <= LONGEST_GOVERNING;
    for (const passage of passages) yield { ...passage, governs };
  }
}

function* passagesOf(blocks: readonly Block[], context: Context): Generator<Passage> {
  for (const group of groupsOf(blocks, context)) yield* passagesOfGroup(group, context);
}

function passagesOfGroup(group: readonly Block[], context: Context): Iterable<Passage> {
  const [first, ...rest] = group;
  if (first.type === "paragraph" && rest.length > 0) {
    const leads =
      isOnlyDate(textOf([first]), context) || (rest.length === 1 && falls(rest[0], first, context));
    if (leads) return under(first, rest, context);
  } else if (rest.length === 0) {
    if (first.type === "list" && !areSteps(first, context)) return itemsOf(first, context);
    if (first.type === "table" && (!context.instructs || first.rows.length > MOST_STEPS))
      return rowsOf(first, context);
  }
  return [whole(group, context)];
}

export function whole(
  blocks: readonly Block[],
  { lead, date, private: hidden, isPrivate }: Context,
): Passage {
  const span = { line: blocks[0].line, last: blocks[blocks.length - 1].last };
  return { line: span.line, text: textOf(blocks), lead, date, private: hidden || isPrivate(span) };
}

/** A paragraph is one statement, but for lines that have a date or a box of their own, and a last line that leads on. */
function statementsOf(paragraph: Paragraph, { byLine, calendar }: Context): Paragraph[] {
  const statements: Paragraph[] = [];
  const { lines } = paragraph;
  for (const [at, text] of lines.entries()) {
    const start = text.trim().replace(/^\*\*/, "");
    const isOwn =
      at === 0 ||
      startsWithDate(start, calendar) ||
      CHECKBOX.test(start) ||
      /^(?:~~|\[?\d\d?:\d\d\b)/.test(start) ||
      (byLine && /^\S/.test(text) && !wraps(lines[at - 1], text, Infinity)) ||
      (at === lines.length - 1 && /^\*\*[^*]+[:：]\*\*$/.test(text.trim()));
    const line = paragraph.line + at;
    if (isOwn)
      statements.push({
        type: "paragraph",
        line,
        last: line,
        lines: [],
        isApart: at === 0 && paragraph.isApart,
      });
    Object.assign(statements[statements.length - 1], { last: line }).lines.push(text);
  }
  return statements;
}

function groupsOf(written: readonly Block[], context: Context): Block[][] {
  const blocks = written.flatMap((block): Block[] =>
    block.type === "paragraph" ? statementsOf(block, context) : [block],
  );
  const groups: Block[][] = [];
  let steps: number | undefined;
  for (const [index, block] of blocks.entries()) {
    const isSteps = block.type === "list" && areSteps(block, context);
    // Steps go on after a remark between them.
    if (
      isSteps &&
      steps !== undefined &&
      block.items[0].number !== 1 &&
      groups[steps].length < 2 * MOST_STEPS
    )
      groups.push([...groups.splice(steps).flat(), block]);
    else if (index > 0 && leansOn(block, blocks[index - 1], context)) groups[groups.length - 1].push(block);
    else groups.push([block]);
    if (isSteps) steps = groups.length - 1;
  }
  return context.joinsProse ? withProseJoined(groups, context) : groups;
}

function withProseJoined(groups: readonly Block[][], context: Context): Block[][] {
  const joined: Block[][] = [];
  let room = 0;
  for (const group of groups) {
    const isProse = group.every(({ type }) => type === "paragraph" || type === "code");
    const own = isProse && !standsApart(group, context) ? whole(group, context) : undefined;
    // What is private must not take its neighbours along.
    const size = own && !own.private && !hasPrivateMark(own.text) ? own.text.length + 1 : Infinity;
    if (size <= room) joined[joined.length - 1].push(...group);
    else joined.push(group);
    room = (size <= room ? room : MAX_TEXT) - size;
  }
  return joined;
}

function leansOn(block: Block, above: Block, context: Context): boolean {
  const said = above.type === "paragraph" ? plainText(above.lines[above.lines.length - 1]) : "";
  const isEvent = above.type === "paragraph" && startsWithDate(above.lines[0].trim(), context.calendar);
  const leads = ENDS_IN_COLON.test(said) || isOnlyDate(said, context);
  if (block.isApart && !leads) return false;
  if (block.type === "code") return true;
  if (block.type !== "paragraph" && isEvent && block.line > above.last + 1) return leads;
  if (block.type !== "paragraph")
    return (
      above.type === "paragraph" &&
      (leads ||
        !context.byLine ||
        ((block.line === above.last + 1 || /[.。]$/.test(said)) && !context.fromChat))
    );
  const text = plainText(block.lines[0]);
  if (startsWithDate(text, context.calendar)) return false;
  if (REASON.test(text)) return above.type !== "list" || above.items.length <= MOST_STEPS;
  return leads || (above.type === "code" && /^\p{Ll}/u.test(text));
}

function areSteps({ items }: List, context: Context): boolean {
  if (items[0].number === undefined || items.length > MOST_STEPS || context.fromChat) return false;
  return (
    2 * items.filter(({ blocks }) => startsWithDate(openingOf(blocks), context.calendar)).length <=
    items.length
  );
}

/** Whether a list or a table falls into notes, each led by the paragraph above it. */
function falls(block: Block, above: Paragraph, context: Context): boolean {
  const lead = textOf([above]);
  if (block.type === "list") return !areSteps(block, context) && !REASON.test(lead);
  return block.type === "table" && (block.rows.length > MOST_STEPS || standsApart([block], context));
}

function* itemsOf({ items }: List, outer: Context): Generator<Passage> {
  const context = { ...outer, byLine: false, joinsProse: false };
  for (let index = 0; index < items.length; index++) {
    const { blocks, number } = items[index];
    const [first, ...rest] = blocks;
    const reasons: List["items"] = [];
    while (REASON.test(openingOf(items[index + 1]?.blocks ?? []))) reasons.push(items[++index]);
    // Markdown joins the dated lines that are appended to a file to its last item.
    const isAppendedTo =
      first?.type === "paragraph" &&
      first.lines.slice(1).some((line) => startsWithDate(line, context.calendar));
    if (!first || isAppendedTo) {
      yield* passagesOf([...blocks, ...reasons.flatMap((reason) => reason.blocks)], context);
      continue;
    }
    const passage = whole([...blocks, ...reasons.flatMap((reason) => reason.blocks)], context);
    const isLed = first.type === "paragraph" && rest.length > 0 && reasons.length === 0;
    const isLong =
      passage.text.length > MAX_TEXT && rest.length === 1 && falls(rest[0], first as Paragraph, context);
    if (isLed && (isLong || standsApart(rest, context) || isOnlyDate(openingOf(blocks), context))) {
      yield* under(first, rest, context);
      continue;
    }
    const isCounted =
      number !== undefined && !context.fromChat && !startsWithDate(passage.text, context.calendar);
    // An item with a single detail reads as one line.
    const text = passage.text.replace(
      /^(.*?)(?:[:：]|([.!?。]))?\n- (.*)$/,
      (_, item, end = ":", detail) => `${item}${end} ${detail}`,
    );
    yield { ...passage, text: isCounted ? `${number}. ${text}` : text };
  }
}

/** A part has a state, a date or a strike of its own, which one note for all would blur. */
function standsApart(blocks: readonly Block[], context: Context): boolean {
  return blocks.some((block) => {
    if (block.type === "table")
      return [...rowsOf(block, context)].some(({ struck, date }) => struck || date !== context.date);
    if (block.type === "list")
      return !areSteps(block, context) && block.items.some((item) => standsApart(item.blocks, context));
    const text = openingOf([block]);
    return CHECKBOX.test(text) || /^~~|^\[\p{L}+\] /u.test(text) || startsWithDate(text, context.calendar);
  });
}

/** The paragraph leads into each note of the rest. One that is a note in its own right also stays. */
function* under(paragraph: Paragraph, rest: readonly Block[], context: Context): Generator<Passage> {
  const own = whole([paragraph], context);
  const leading = leadingDate(oneLine(own.text), context.calendar);
  const found = leading.date ?? laterDate(leading.text.replace(ENDS_IN_COLON, ""), context.calendar).date;
  const words = leading.text.replace(CHECKBOX, "");
  const lead = [context.lead, hasWords(words) && words.replace(/(?<![:：.!?。])$/, ":")]
    .filter(Boolean)
    .join(" ");
  if (words.length > LONGEST_LEAD || lead.length > 2 * LONGEST_LEAD)
    return yield whole([paragraph, ...rest], context);
  const isStruck = words.startsWith("~~");
  if (isStruck || words !== leading.text) yield own;
  const date = isUsable(found) ? found : context.date;
  const led = { ...context, date, private: own.private, lead: (!isStruck && lead) || context.lead };
  let count = 0;
  for (const passage of passagesOf(rest, led)) {
    count++;
    yield isStruck && /~~\W*$/.test(words) ? { ...passage, struck: true } : passage;
  }
  if (count === 0 && !isStruck && words === leading.text) yield own;
}

function* rowsOf({ rows: [head, ...rows] }: Table, context: Context): Generator<Passage> {
  const names = head.cells.map((cell) => plainText(cell).slice(0, LONGEST_LEAD));
  const dateColumn = names.findIndex((name) => /^(?:date|when|datum|fecha|дата|日期|날짜)$/i.test(name));
  const hidden = context.private || context.isPrivate({ line: head.line, last: head.line });
  for (const { line, cells } of rows.length > 0 ? rows : [head]) {
    const values = cells.map(plainText);
    const found = dateOfField(values[dateColumn] ?? "", context.calendar);
    const pairs = values.flatMap((value, column) =>
      value === "" ? [] : names[column] && line !== head.line ? `${names[column]}: ${value}` : value,
    );
    const isStruck = values.every((value) => !hasWords(value) || /^~~[^~]+~~$/.test(value));
    yield {
      line,
      text: isStruck ? pairs.join("; ").replaceAll("~~", "") : pairs.join("; "),
      subject: pairs.length > 1 ? `${pairs[0]};` : undefined,
      lead: context.lead,
      date: isUsable(found) ? found : context.date,
      private: hidden || context.isPrivate({ line, last: line }),
      struck:
        isStruck ||
        names.some((name, at) => /^(?:status|state)$/i.test(name) && ENDED.test(values[at] ?? "")),
    };
  }
}

function openingOf([first]: readonly Block[]): string {
  return first?.type === "paragraph" ? first.lines[0].slice(0, 80).replaceAll("**", "").trim() : "";
}

function isOnlyDate(text: string, { calendar }: Context): boolean {
  const date = text.length <= 60 ? leadingDate(text, calendar).date : undefined;
  return date !== undefined && !date.yearless && !hasWords(text.replace(date.spelling, ""));
}
