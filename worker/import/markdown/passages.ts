/** Cuts Markdown's elements into passages that each stand alone: a lead-in goes with what it leads to, a reason with what it explains. */

import { sentencesOf } from "../../language/sentences.ts";
import { MAX_TEXT } from "../../log/format/records.ts";
import { type Calendar, dateOfField, type Spelled } from "../dates/dates.ts";
import { laterDate, leadingDate, startsWithDate } from "../dates/dating.ts";
import { CHECKBOX } from "../item.ts";
import { ENDED } from "../readers/fields.ts";
import { hasWords } from "../reading.ts";
import { isOrder, isStatement } from "../shelves.ts";
import { codeSpans, plainText } from "./inline.ts";
import type { Element, Item } from "./structure.ts";

export interface Words {
  line: number;
  text: string;
  leadIn?: string;
  date?: Spelled;
  struck?: boolean;
  /** Its place in a numbered list, and how most of that list is worded. */
  step?: { number: number; areOrders: boolean; areStatements: boolean };
}

export type Passage =
  Words | { line: number; depth: number; text: string } | { line: number; skipped: string };

interface Context extends Pick<Words, "leadIn" | "date"> {
  /** Each line of a paragraph is a note, unless it plainly goes on from the one before. */
  byLine: boolean;
  calendar: Calendar;
  asRelease1?: boolean;
}

const ENDS_IN_COLON = /[:：]$/;
const REASON = /^(?:why|how to apply|reason|rationale|because|related|see also)\s?[:：]/i;
const ENDS_IN_REASON = /(?:^|[.!?:;)`] )(?:why|how to apply|reasons?|rationale)\s?[:：]$/i;
/** A few words without a full stop: above a list, they name it. */
const LABEL = /^(?:[^\s:：~[]{1,30} ){0,3}[^\s:：~[]{0,29}[\p{L}\p{N}]$/u;
/** A longer one counts where the items would say the opposite without it. */
const NEGATING_LABEL =
  /^(?=.*(?:\b(?:not|never|avoid|failed)|n['’]t)\b)(?:\w+s (?:that|which|to|we|i|you)|what)\b[^.!?:]{1,60}$/i;
const POINTS_AHEAD = /\b(?:(?:these|the following)(?: \w+)?|as follows)\.?$/i;
/** `**Editor:** Vim`. Lines of these would run together without a sign between them. */
const FIELD = /^\s*\*\*[^*]{1,40}(?:[:：]\*\*|\*\*[:：])/;
const ENDS_IN_WORD = /[\p{L}\p{N}`)]$/u;
const HAS_LABEL = /^[^:：]{1,44}[:：]\S{0,2} \S/;
const ONLY_LABEL = /^[^:：]{1,44}[:：]\**$/;
/** A longer lead-in is also a note of its own. */
const LONGEST_LEAD_IN = 200;
const LONGEST_REPEATED = 500;
/** A longer sub-list becomes a note for each of its items. */
const LONGEST_JOINED = 600;

export function passagesOf(elements: readonly Element[], context: Context): Passage[] {
  const passages: Passage[] = [];
  addElements(passages, elements, context);
  return passages;
}

function addElements(out: Passage[], elements: readonly Element[], context: Context): void {
  const { leadIn, date } = context;
  const start = out.length;
  for (const [index, element] of elements.entries()) {
    const { line } = element;
    const last = out.length > start ? wordsAtEnd(out) : undefined;
    const follows = elements[index - 1]?.type === "paragraph" ? last : undefined;
    const leads = follows && (ENDS_IN_COLON.test(follows.text) || isOnlyDate(follows.text, context));
    if (element.type === "heading") out.push({ line, depth: element.depth, text: plainText(element.text) });
    else if (element.type === "rule") out.push({ line, skipped: "a rule line." });
    else if (element.type === "code") {
      if (follows) follows.text += ` ${codeSpans(element.text)}`;
      else out.push({ line, text: codeSpans(element.text), leadIn, date });
    } else if (element.type === "paragraph") addParagraph(out, element, context, last);
    else if (element.type === "table")
      addRows(out, element.rows, leads && element.rows.length > 1 ? ledBy(out, context) : context);
    else {
      const next = elements[index + 1];
      const explained =
        (next?.type === "paragraph" && REASON.test(plainText(next.lines[0]))) ||
        (follows && ENDS_IN_REASON.test(follows.text.slice(-30)));
      const isNamed = follows && namesList(follows, line, context);
      const whole = explained && element.items.length <= 20 ? joined(element.items, context) : undefined;
      if (whole !== undefined && leads) follows.text += ` ${whole}`;
      else if (whole !== undefined) out.push({ line, text: whole, leadIn, date });
      else addItems(out, element, leads || isNamed ? ledBy(out, context) : context);
    }
  }
}

/** Without a colon. `line` is the list's. */
function namesList({ text, line: own }: Words, line: number, { asRelease1 }: Context): boolean {
  if (own === line - 1 && LABEL.test(text)) return true;
  return (
    !asRelease1 && text.length <= LONGEST_LEAD_IN && (POINTS_AHEAD.test(text) || NEGATING_LABEL.test(text))
  );
}

function addParagraph(
  out: Passage[],
  { line, lines }: { line: number; lines: string[] },
  context: Context,
  before?: Words,
): void {
  let [last, here] = [before, context];
  for (const { offset, text } of statementsOf(lines, context)) {
    const isShortLeadIn = last && last.text.length <= LONGEST_LEAD_IN && ENDS_IN_COLON.test(last.text);
    if (last && offset > 0 && (isShortLeadIn || isOnlyDate(last.text, here))) {
      here = ledBy(out, context);
      last = undefined;
    }
    const completes =
      offset === 0 && isShortLeadIn && !ENDS_IN_COLON.test(text) && !startsWithDate(text, here.calendar);
    if (last && (completes || explains(text, last))) extend(last, text);
    else {
      last = { line: line + offset, text, leadIn: here.leadIn, date: here.date };
      out.push(last);
    }
  }
}

function statementsOf(
  lines: readonly string[],
  { byLine, calendar, asRelease1 }: Context,
): { offset: number; text: string }[] {
  const groups: { offset: number; lines: string[] }[] = [];
  for (const [offset, line] of lines.entries()) {
    const start = line.trim().replace(/^\*\*/, "");
    const before = lines[offset - 1]?.trimEnd() ?? "";
    const wraps = /^\p{Ll}/u.test(start)
      ? before.length > 40 && !/[.!?]$/.test(before)
      : /(?:,|\b(?:the|a|an|of|to|in|and|with|for|on|is))$/.test(before.slice(-8));
    const isOwn =
      startsWithDate(start, calendar) ||
      CHECKBOX.test(start) ||
      /^(?:~~|\[?\d\d?:\d\d\b)/.test(start) ||
      (byLine && !wraps) ||
      // Of a run of fields, only the last leads into the list below.
      (!asRelease1 && offset === lines.length - 1 && ONLY_LABEL.test(line.trim()) && HAS_LABEL.test(before));
    if (offset === 0 || isOwn) groups.push({ offset, lines: [line] });
    else {
      const group = groups[groups.length - 1].lines;
      if (FIELD.test(line) && ENDS_IN_WORD.test(before.slice(-2)))
        group[group.length - 1] = `${before}${REASON.test(start.replace("**", "")) ? "." : ";"}`;
      group.push(line);
    }
  }
  return groups.map(({ offset, lines }) => ({ offset, text: plainText(lines.join("\n")) }));
}

function addItems(
  out: Passage[],
  { items, start }: { items: Item[]; start?: number },
  context: Context,
): void {
  const wording = start !== undefined && start + items.length > 2 ? wordingOf(items, context) : undefined;
  const begin = out.length;
  for (const [index, item] of items.entries()) {
    const before = out.length;
    const [first, ...rest] = item.elements;
    const last = out.length > begin ? wordsAtEnd(out) : undefined;
    const whole = joined([item], context, true);
    const { leadIn, date } = context;
    if (
      whole !== undefined &&
      (rest.length === 0 || whole.length <= LONGEST_JOINED || !rest.some(({ type }) => type === "list"))
    ) {
      if (last && explains(whole, last)) extend(last, whole);
      else out.push({ line: item.line, text: whole, leadIn, date });
    } else if (first.type === "paragraph" && rest.length > 0) {
      out.push({ line: item.line, text: plainText(first.lines.join("\n")), leadIn, date });
      addElements(out, rest, { ...ledBy(out, context), byLine: false });
    } else addElements(out, item.elements, { ...context, byLine: false });
    for (const passage of wording ? out.slice(before) : [])
      Object.assign(passage, { step: { ...wording, number: (start ?? 1) + index } });
  }
}

/** Undefined for a list of dated entries, whose dates give their order. */
function wordingOf(
  items: readonly Item[],
  { calendar }: Context,
): Omit<NonNullable<Words["step"]>, "number"> | undefined {
  const texts = items
    .slice(0, 30)
    .map(({ elements: [first] }) => (first?.type === "paragraph" ? plainText(first.lines.join(" ")) : ""));
  const most = (test: (text: string) => boolean): boolean => 2 * texts.filter(test).length >= texts.length;
  if (most((text) => startsWithDate(text, calendar))) return undefined;
  const areOrders = most(isOrder);
  return { areOrders, areStatements: !areOrders && most(isStatement) };
}

/** Items as one text. Undefined if a part has a state, a date or a strike of its own, which joining would blur. */
function joined(items: readonly Item[], context: Context, isWhole = false): string | undefined {
  const texts: string[] = [];
  for (const { elements } of items) {
    let text = "";
    for (const element of elements) {
      let part: string | undefined;
      if (element.type === "paragraph") {
        part = plainText(element.lines.join("\n"));
        const mayDiffer = isWhole && text === "";
        const hasDatedLine = element.lines
          .slice(1)
          .some((line) => startsWithDate(line.trim(), context.calendar));
        if (hasDatedLine || (!mayDiffer && standsApart(part, context.calendar))) return undefined;
        if (elements.length > 1 && isOnlyDate(part, context)) return undefined;
      } else if (element.type === "code") part = codeSpans(element.text);
      else if (element.type === "list" && !text.startsWith("~~")) {
        part = joined(element.items, context);
        if (part !== undefined && !isWhole) part = `(${part})`;
        else if (ENDS_IN_WORD.test(text)) text += ":";
      }
      if (part === undefined) return undefined;
      text = text === "" ? part : `${text} ${part}`;
    }
    texts.push(text);
  }
  return texts
    .map((text, index) => (index === texts.length - 1 || /[.!?;。]$/.test(text) ? text : `${text};`))
    .join(" ");
}

export function standsApart(text: string, calendar: Calendar): boolean {
  if (CHECKBOX.test(text) || /~~|^\[(?:stated|observed|inferred|suggested|private)\]/.test(text)) return true;
  return startsWithDate(text, calendar) || laterDate(text, calendar).text !== text;
}

/** Turns the last passage into the lead-in of what follows. One that is a note in its own right also stays. */
function ledBy(out: Passage[], context: Context): Context {
  const words = out[out.length - 1] as Words;
  const leading = leadingDate(words.text, context.calendar);
  const own = leading.date ?? laterDate(words.text.replace(ENDS_IN_COLON, ""), context.calendar).date;
  const date = own?.at || own?.ambiguous ? own : words.date;
  const isLong = leading.text.length > LONGEST_LEAD_IN;
  if (!isLong && !CHECKBOX.test(words.text) && !words.text.includes("~~")) out.pop();
  if (words.text.includes("~~")) return { ...context, date };
  const text =
    isLong && context.asRelease1
      ? `…${leading.text.slice(-LONGEST_LEAD_IN).replace(/^\S*\s/, "")}`
      : shortened(leading.text.replace(CHECKBOX, ""));
  const label = hasWords(text) ? text.replace(/(?<![:：.!?。])$/, ":") : "";
  return { ...context, date, leadIn: [words.leadIn, label].filter(Boolean).join(" ") || undefined };
}

/** By whole sentences: a cut within one may fall just after its "not". */
function shortened(leadIn: string): string {
  if (leadIn.length <= LONGEST_REPEATED) return leadIn;
  const sentences = sentencesOf(leadIn);
  const text = sentences.length > 2 ? `${sentences[0]} … ${sentences.at(-1)}` : leadIn;
  return text.length <= MAX_TEXT / 2 ? text : `${text.slice(0, LONGEST_REPEATED).replace(/\s\S*$/, "")} …`;
}

function addRows(
  out: Passage[],
  [head, ...rows]: { line: number; cells: string[] }[],
  context: Context,
): void {
  const names = head.cells.map((cell) => plainText(cell).slice(0, LONGEST_LEAD_IN));
  const dateColumn = names.findIndex((name) => /^(?:date|when|datum|fecha|дата|日期|날짜)$/i.test(name));
  const filled = new Set(
    rows.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell.trim() ? column : []))),
  );
  if (names.some((name, column) => name !== "" && !filled.has(column)))
    out.push({ line: head.line, skipped: "the name of a column without values." });
  for (const { line, cells } of rows) {
    const values = cells.map(plainText);
    const found = dateOfField(values[dateColumn] ?? "", context.calendar);
    const date = found?.at || found?.ambiguous ? found : context.date;
    const pairs = values.flatMap((value, column) =>
      value === "" ? [] : names[column] ? `${names[column]}: ${value}` : value,
    );
    const isStruck =
      values.some(hasWords) && values.every((value) => !hasWords(value) || /^~~[^~]+~~$/.test(value));
    const text = isStruck ? `~~${pairs.join("; ").replaceAll("~~", "")}~~` : pairs.join("; ");
    const struck = names.some(
      (name, column) => /^(?:status|state)$/i.test(name) && ENDED.test(values[column] ?? ""),
    );
    out.push({ line, text, leadIn: context.leadIn, date, struck });
  }
}

function isOnlyDate(text: string, { calendar }: Context): boolean {
  if (text.length > 60) return false;
  const { date } = leadingDate(text, calendar);
  return date !== undefined && !date.yearless && !hasWords(text.replace(date.spelling, ""));
}

function explains(text: string, words: Words): boolean {
  return REASON.test(text) && words.text.length < 2 * MAX_TEXT;
}

export function extend(words: Words, sentence: string): void {
  words.text += ENDS_IN_WORD.test(words.text.slice(-2)) ? `. ${sentence}` : ` ${sentence}`;
}

function wordsAtEnd(out: Passage[]): Words | undefined {
  const last = out[out.length - 1];
  return "skipped" in last || "depth" in last ? undefined : last;
}
