/** Lines of a memory file that are about the file, and no memory. */
import type { Calendar, Spelled } from "../dates/dates.ts";
import { firstDate } from "../dates/dating.ts";
import { plainText } from "./inline.ts";

const LONGEST = 1000;
const AS_WRITTEN: [RegExp, string][] = [
  [
    /^- \[.+\]\(\S+\.md\) — (?:\d+ notes?, [\d-]{10}(?: to [\d-]{10})?|an index of \d+ files)$/,
    "an index line that only counts the notes of a topic file.",
  ],
  [/^(?:[-*+]|\d+\.) \[[^\]]+\]\(#[^)]*\)$/, "an entry of a table of contents."],
  [/^\[[^\]^]+\]: (?:<?https?:\/\/\S+(?: "[^"]*")?|(?:#|<>) [("].*)$/, "the definition of a link."],
  [/^(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))? ?)+$/, "a picture."],
  [
    /^(?:[-*+] )?[*_]?\((?:none|nothing|empty|no \w+)(?: here| recorded)?(?: yet)?\.?\)[*_]?$/i,
    "a placeholder.",
  ],
];
const SINCE_RELEASE_1: [RegExp, string][] = [
  [
    /^\W{0,4}(?:auto-?generated|generated (?:by|with)|this file (?:is|was) (?:(?:auto-?)?generated|(?:maintained|updated) automatically))\b.{0,80}$/i,
    "a footer.",
  ],
  [/^(?:[-*+] )?\[[^\]]{1,200}#L\d+\] (?:user|assistant|system|tool):/i, "a line of a chat's transcript."],
];
const STAMP_OF_RELEASE_1 = /^(?:last (?:updated|modified|edited)|最后更新|最後更新)(?: on)?\s?[:：]? ?/i;
const EMPTY_FIELD = /^[-*+] \*\*[^*]{1,30}(?::\*\*|\*\*:)\s*$/;
const STAMP =
  /^(?:(?:last |file |document )?(?:updated?|modified|edited|created|(?:auto-?)?generated|reviewed|revised|exported)(?: by \S+(?: \p{Lu}\S*)?)?|erstellt|aktualisiert|créé|mis à jour|creado|actualizado|最后更新|最後更新)(?: on| at| am| le| el)?\s?[:：]? ?/iu;

/** The date of a line such as "Last updated: 2026-03-14". Within a list, it may tell when the thing above it was updated. */
export function stampIn(line: string, calendar: Calendar, asRelease1 = false): Spelled | undefined {
  if (line.length > 70 || !/^\S.*\d/.test(line)) return undefined;
  const words = plainText(line.replace(/^> ?/, "")).replace(/\.$/, "");
  const label = (asRelease1 ? STAMP_OF_RELEASE_1 : STAMP).exec(words)?.[0];
  const date = label ? firstDate(words, calendar) : undefined;
  const rest = date && words.replace(label + date.spelling, "");
  return rest === "" || (!asRelease1 && /^,? by \S+(?: \S+)?$/.test(rest ?? "")) ? date : undefined;
}

/** Why the line is skipped, if it is. `next` is the line after it, past one blank line. */
export function whyNoMemory(
  line: string,
  next: string | undefined,
  calendar: Calendar,
  asRelease1: boolean,
): string | undefined {
  if (line.length > LONGEST) return undefined;
  if (EMPTY_FIELD.test(line) && /^(?:$|#|[-*+] \*\*[^*]+(?::\*\*|\*\*:))/.test(next ?? ""))
    return "a label with nothing after it.";
  const text = line.trim();
  const fits = ([pattern]: [RegExp, string]): boolean => pattern.test(text);
  const found = AS_WRITTEN.find(fits) ?? (asRelease1 ? undefined : SINCE_RELEASE_1.find(fits));
  return (
    found?.[1] ?? (stampIn(line, calendar, asRelease1) && "the day on which the file was made or changed.")
  );
}
