/** What a chat assistant puts around its list: a greeting, a code fence, a sign-off. */
import type { LineProblem } from "../../log/format/document.ts";
import { FENCE, fenceTracker } from "../markdown/fences.ts";
import { isEvent } from "../shelves.ts";

const GREETING =
  /^(?:(?:model set context|saved memories):?$|(?:sure|certainly|of course|absolutely|okay|ok|got it|no problem)[!,.—]|here(?:'s|’s| is| are| you go| it is| they are)\b|below (?:is|are)\b|these are (?:the|all|my|your)\b.*(?:memor|saved|remember)|(?:based on|from) (?:our|my|what)\b.*:$|i(?: currently)? (?:have|remember)\b.*:$)/i;
const SIGN_OFF =
  /^(?:let me know|(?:that(?:'s|’s| is)|this is|those are|these are) (?:all|everything|it\b|the (?:complete|full|whole|entire))|if (?:you(?:'d|’d| would)? (?:like|want)|anything|any of)|would you like|do you want|want me to|feel free|is there anything|(?:i )?hope th|you can (?:ask|tell) me)/i;
/** A note may open as they do. The assistant's own words are about the list, or say nothing more. */
const ABOUT_THE_LIST =
  /[:：?]$|\b(?:memor|remember|saved|stored|context|list|know about|about you|you(?:['’]d| would) like|you .*(?:update|change|add|remove|forget|edit)|anything|any of|everything|these|them|that['’]s|complete|help|more\b)|^(?:\S+ ?){1,4}$/i;
const SAVED_ENTRY = /^(?:\d{1,4}[.)] |[-*•] )?\[(?:\d[^\]]{5,24}|unknown)\]/i;
const OF_THE_USER = /\]\W{1,4}(?:(?:the )?user|i am|i['’]m|is|has|lives|works|prefers|likes)\b/i;
const LIST_LINE = /^\s*(?:[-*•#]+ |\d{1,4}[.)] |\[)/;
const TEXT_LANGUAGES = /^(?:|text|txt|plain|plaintext|markdown|md|csv|jsonl?)$/i;
/** Headings of Claude's memory page and of the usual prompts. Copying a rendered page drops their marks. */
const BARE_HEADING =
  /^(?:(?:work|personal|earlier) context|top of mind|brief history|recent months|long-term background|(?:other )?instructions|purpose (?:&|and) context|current state|on the horizon|key learnings (?:&|and) principles|approach (?:&|and) patterns|tools (?:&|and) resources|identity|career|projects|preferences|other)$/i;
const MOST_CHATTER = 4;

/** Our own prompt asks for "[date] - entry", and a diary in that form tells of events. */
function isOfTheUser(entry: string): boolean {
  const words = /\] - (.*)/.exec(entry)?.[1];
  return (
    OF_THE_USER.test(entry) ||
    (words !== undefined &&
      !/^\S*\d:\d|\d:\d\d\]/.test(entry) &&
      !isEvent(words) &&
      !/^(?:went|met|had|saw|got)\b/i.test(words))
  );
}

export interface Unwrapped {
  /** With the wrapping blanked, so that lines keep their numbers. */
  lines: string[];
  skipped: LineProblem[];
  fromChat: boolean;
}

/** Only where the text has no marked heading, and no code in which such a word could stand. */
function markHeadings(lines: string[], filled: readonly number[]): void {
  if (filled.some((index) => /^(?:#{1,6} |```|~~~|---)/.test(lines[index]))) return;
  for (const index of filled.slice(0, -1))
    if (BARE_HEADING.test(lines[index].trimEnd())) lines[index] = `## ${lines[index]}`;
}

export function unwrapChat(original: readonly string[], asRelease1 = false): Unwrapped {
  const lines = [...original];
  const skipped: LineProblem[] = [];
  const drop = (index: number, what: string): void => {
    skipped.push({ line: index + 1, message: `Skipped: ${what}.` });
    lines[index] = "";
  };
  const filled = lines.flatMap((line, index) => (line.trim() === "" ? [] : index));
  const wrapping = wrappingOf(lines, filled);
  markHeadings(
    lines,
    filled.filter((index) => !wrapping.includes(index)),
  );
  for (const index of wrapping)
    drop(
      index,
      FENCE.test(lines[index].slice(0, 200))
        ? "the code fence around the list"
        : "the assistant's words around the list",
    );
  if (wrapping.length > 0 || filled.length < 2) return { lines, skipped, fromChat: wrapping.length > 0 };

  const text = (index: number): string => lines[index].trim().slice(0, 600);
  const isAboutList = (index: number): boolean => asRelease1 || ABOUT_THE_LIST.test(text(index));
  const entries = filled.slice(0, 50).filter((index) => SAVED_ENTRY.test(text(index))).length;
  const isProse = (index: number): boolean => !LIST_LINE.test(text(index)) && /^\S/.test(lines[index]);
  // In any language, a sentence that opens a list of saved entries with a colon is a greeting.
  const [first, second] = filled;
  const opens =
    entries > 1 &&
    isProse(first) &&
    /[:：]$/.test(text(first)) &&
    text(first).length > 25 &&
    SAVED_ENTRY.test(text(second));
  const greeted = opens || (GREETING.test(text(first)) && isAboutList(first));
  if (greeted) drop(first, "the assistant's greeting");
  const isAnswer = greeted || entries > 0 || !filled.some((index) => original[index].startsWith("#"));
  for (const index of isAnswer ? filled.slice(1).slice(-MOST_CHATTER).reverse() : []) {
    const closes = opens && index === filled.at(-1) && isProse(index) && lines[index - 1].trim() === "";
    if (!closes && !(SIGN_OFF.test(text(index)) && (greeted || isAboutList(index)))) break;
    drop(index, "the assistant's sign-off");
  }
  const isBareList = filled
    .slice(0, 50)
    .some((index) => /^(?:\d+\. \[\d{4}-\d\d-\d\d\]\. |\[unknown\])/.test(lines[index]));
  // A copy button takes the list without its fence, and a memory page has no dates.
  const headings = filled.filter((index) => /^(?:#{1,6} |\*\*[^*]+\*\*$)/.test(text(index)));
  const usual = headings.filter((index) => BARE_HEADING.test(text(index).replace(/^#+ |\*\*/g, "")));
  const isMemoryPage = usual.some(
    (index) => /context|top of mind|brief history/i.test(text(index)) && !/purpose/i.test(text(index)),
  );
  const saved = filled.slice(0, 50).filter((index) => SAVED_ENTRY.test(text(index)));
  const isUnfenced =
    2 * entries >= Math.min(50, filled.length) - headings.length &&
    entries > 0 &&
    (usual.length > 0 || 2 * saved.filter((index) => isOfTheUser(text(index))).length > entries);
  return {
    lines,
    skipped,
    fromChat: skipped.length > 0 || isBareList || (!asRelease1 && (isUnfenced || isMemoryPage)),
  };
}

/** The lines outside fences and the fences' own, if the fences hold the list and the rest is a few sentences. */
function wrappingOf(lines: readonly string[], filled: readonly number[]): number[] {
  const inFence = fenceTracker();
  const [fences, outside, inside]: number[][] = [[], [], []];
  for (const index of filled) {
    const line = lines[index];
    const [wasOpen, fence] = [inFence(line), FENCE.exec(line.slice(0, 200))];
    if (wasOpen && !(fence && !inFence(""))) inside.push(index);
    else if (!fence) outside.push(index);
    else if (TEXT_LANGUAGES.test(fence[2])) fences.push(index);
    else return [];
    if (outside.length > 2 * MOST_CHATTER) return [];
  }
  const between = (index: number): boolean => index > fences[0] && index < fences[fences.length - 1];
  if (inside.length === 0 || outside.some((index) => LIST_LINE.test(lines[index]) || between(index)))
    return [];
  const isChatter = (index: number): boolean =>
    GREETING.test(lines[index].slice(0, 600)) || SIGN_OFF.test(lines[index]);
  const isList =
    inside.filter((index) => LIST_LINE.test(lines[index])).length > inside.length / 2 ||
    /csv/i.test(lines[fences[0]]);
  const holds =
    outside.every(isChatter) || (isList && (inside.length > outside.length || outside.some(isChatter)));
  return holds && lines[filled[0]].trim() !== "---" ? [...fences, ...outside] : [];
}
