/** What a chat assistant puts around its list: a greeting, a code fence, a sign-off. */
import type { LineProblem } from "../../log/format/document.ts";
import { FENCE } from "../markdown/fences.ts";

/** "1. [2025-01-02]. Has a dog", as ChatGPT lists its memories, and "[unknown] - Has a dog", as our prompt asks. */
const ENTRY = /^(?:\d{1,4}[.)] |[-*•] )?\[(?:\d[^\]]{5,24}|unknown)\]/i;
const SURE_ENTRY = /^(?:\d+[.)] \[\d[^\]]{5,24}\]|(?:[-*•] )?\[unknown\]|.{8,30}\]\W{1,4}(?:the )?user\b)/i;
const LIST_LINE = /^\s*(?:[-*•#]+ |\d{1,4}[.)] |\[|\*\*)|^\s/;
/** An assistant's first line, where nothing else shows that a list is its answer. */
const GREETING =
  /^(?:[^.!]{2,15}! |here\b|below\b|these are\b|based on\b|model set context|saved memories).*(?:\b(?:remember|memor|saved|about you|I know|you go)\w*.*[:.]|^[\w ]+:?)$/i;
/** Headings of Claude's memory page and of the usual prompts. Copying a rendered page drops their marks. */
const HEADING =
  /^(?:(work context|personal context|top of mind|brief history)|earlier context|recent months|long-term background|(?:other )?instructions|purpose (?:&|and) context|current state|on the horizon|key learnings (?:&|and) principles|approach (?:&|and) patterns|tools (?:&|and) resources|identity|career|projects|preferences|other)$/i;
const MOST_CHATTER = 4;

/** `lines` has the wrapping blanked, so that they keep their numbers. */
export function unwrapChat(
  original: readonly string[],
  isPaste: boolean,
): { lines: string[]; skipped: LineProblem[]; fromChat: boolean } {
  const lines = [...original];
  const filled = lines.flatMap((line, index) => (line.trim() === "" ? [] : index));
  const text = (index: number): string => lines[index].slice(0, 600).trimEnd();
  const isProse = (index: number): boolean => !LIST_LINE.test(text(index)) && !HEADING.test(text(index));
  const fences = filled.filter((index) => FENCE.test(text(index)));
  const [open, close = Infinity] = fences;
  const inside = fences.length > 0 ? filled.filter((index) => index > open && index < close) : [];
  const outside = filled.length - inside.length - fences.length;
  const isFenced =
    fences.length <= 2 &&
    inside.length > 0 &&
    outside <= 2 * MOST_CHATTER &&
    /^\W+(?:te?xt|plain\w*|markdown|md|csv|jsonl?)?$/i.test(text(open)) &&
    filled.every((index) => (index > open && index < close) || (isProse(index) && text(index) !== "---")) &&
    (outside === 0 || /csv|json/i.test(text(open)) || 2 * inside.filter(isProse).length < inside.length);

  const body = isFenced ? inside : filled;
  const sample = body.slice(0, 50);
  const headings = sample.flatMap(
    (index) => HEADING.exec(text(index).replace(/^#+ |\*\*/g, ""))?.slice(1, 2) ?? [],
  );
  const entries = sample.filter((index) => ENTRY.test(text(index)));
  const areEntries = entries.length > 0 && 3 * entries.length >= sample.length - headings.length;
  const isGreeted = filled.length > 1 && isProse(filled[0]) && GREETING.test(text(filled[0]));
  const fromChat =
    isFenced ||
    isGreeted ||
    headings.some(Boolean) ||
    (areEntries && (isPaste || headings.length > 0 || entries.some((index) => SURE_ENTRY.test(text(index)))));
  if (!fromChat) return { lines, skipped: [], fromChat };

  // Prose before and after a list is the assistant's own.
  const [first, last] = [
    body.findIndex((index) => !isProse(index)),
    body.findLastIndex((index) => !isProse(index)),
  ];
  const after = body.slice(last + 1);
  const signsOff = first >= 0 && after.length <= MOST_CHATTER && lines[after[0] - 1]?.trim() === "";
  const around = isFenced
    ? filled.filter((index) => index <= open || index >= close)
    : areEntries || isGreeted
      ? [...body.slice(0, areEntries ? Math.min(first, MOST_CHATTER) : 1), ...(signsOff ? after : [])]
      : [];
  for (const index of around) lines[index] = "";
  if (!body.some((index) => /^(?:#{1,6} |```|~~~|---)/.test(lines[index])))
    for (const index of body.slice(0, -1)) if (HEADING.test(text(index))) lines[index] = `## ${lines[index]}`;
  const message = "Skipped: the assistant's words around the list.";
  const skipped = around.flatMap((index) => (fences.includes(index) ? [] : { line: index + 1, message }));
  return { lines, skipped, fromChat };
}
