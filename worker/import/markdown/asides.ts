/** What stands in a file without being said to its reader: comments, a tool's bookkeeping, pictures. */
import type { Calendar, Spelled } from "../dates/dates.ts";
import { firstDate } from "../dates/dating.ts";
import { type Content, skip, skipText } from "../reading.ts";
import { fenceTracker } from "./fences.ts";
import { plainText } from "./inline.ts";

const OPENING =
  /<!--(?=( \S{0,80}[: ])start -->|)|^[ \t]*:(?:LOGBOOK|PROPERTIES):[ \t]*$|%%|\{\/\*|#\+BEGIN_COMMENT/gm;
const CLOSING = new Map([
  ["<!--", "-->"],
  ["%%", "%%"],
  ["{/*", "*/}"],
  ["#+BEGIN_COMMENT", "#+END_COMMENT"],
]);
/** Within a daily log, an agent fences off its drafts with a pair of comments. */
const DRAFT_END = /^<!-- \S{0,80}(?:dreaming|staged|scratch)\S{0,80}[: ]end -->/gm;
const RECORD = "a program's own record.";
export const PROPERTY = /^(\s*(?:- )?)([\w.-]{1,40})::(?: (.*)|$)/;
const IMAGE = String.raw`\.(?:png|jpe?g|gif|webp|svg|avif|bmp|heic)\b`;
const PICTURE = String.raw`!\[[^[\]]{0,300}\](?:\((?:data:[^()]*|(?:[^()]|\([^()]{0,100}\)){0,2000})\)|\[[^[\]]{0,100}\])`;
const EMBEDDED: [RegExp, string][] = [
  [
    new RegExp(
      String.raw`\[${PICTURE}\]\([^()]{0,1000}\)|${PICTURE}(?:\{[^{}]{0,80}\})?|!\[\[[^[\]]{0,200}${IMAGE}[^[\]]{0,40}\]\]|<img\s[^<>]*>|(?<!\S)!\[[^[\]]{1,100}\](?![([\]])|^\s*\[[^\]]{1,100}\]: <?(?:data:image|\S{1,500}${IMAGE}).*`,
      "gi",
    ),
    "a picture.",
  ],
  [/\[[^[\]]{0,300}\]\(data:[^()]*\)|^\s*\[[^\]]{1,100}\]: <?data:.*/g, "an embedded file."],
];
const SCORES: [RegExp, string] = [
  /\[(?:(?:[\w-]{1,20}=[^\s\]]{1,200}[ ,]{0,2}){0,8}(?:score|confidence|salience|recalls)[=:] ?[\d.]+[^[\]]{0,300})\]|\((?:confidence|salience)[=:] ?[\d.]+%?\)|\(\([\da-f-]{36}\)\)|\{\{(?:query|embed|renderer) [^{}]{0,300}\}\}| \^(?=[a-z]*\d)[a-z\d]{6}$/g,
  RECORD,
];
const [DATA_START, DATA, DATA_END] = [/;base64,[\w+/]*$/, /^\s*[\w+/=]+$/, /^\s*[\w+/=]*[)"'>]/];
const CODE = /(`[^`]*`)/;
const ABOUT_THE_FILE: [RegExp, string][] = [
  [
    /^- \[.+\]\(\S+\.md\) — (?:\d+ notes?, [\d-]{10}(?: to [\d-]{10})?|an index of \d+ files)$/,
    "an index line that only counts the notes of a topic file.",
  ],
  [/^(?:[-*+]|\d+\.) \[[^\]]+\]\(#[^)]*\)$/, "an entry of a table of contents."],
  [/^\[[^\]^]+\]: (?:<?https?:\/\/\S+(?: "[^"]*")?|(?:#|<>) [("].*)$/, "the definition of a link."],
  [
    /^(?:[-*+] )?[*_]?\((?:none|nothing|empty|no \w+)(?: here| recorded)?(?: yet)?\.?\)[*_]?$/i,
    "a placeholder.",
  ],
];
const EMPTY_FIELD = /^[-*+] \*\*[^*]{1,30}(?::\*\*|\*\*:)\s*$/;
const STAMP =
  /^(?:(?:last |file |document )?(?:updated?|modified|edited|created|(?:auto-?)?generated|reviewed|revised|exported)(?: by \S+(?: \p{Lu}\S*)?)?|erstellt|aktualisiert|créé|mis à jour|creado|actualizado|最后更新|最後更新)(?: on| at| am| le| el)?\s?[:：]? ?/iu;

/** The date of a line such as "Last updated: 2026-03-14". Within a list, it may tell when the thing above it was updated. */
export function stampIn(line: string, calendar: Calendar): Spelled | undefined {
  if (line.length > 70 || !/^[^\s\d-].*\d/.test(line)) return undefined;
  const words = plainText(line.replace(/^> ?/, "")).replace(/\.$/, "");
  const label = STAMP.exec(words)?.[0];
  const date = label ? firstDate(words, calendar) : undefined;
  return date && /^(?:,? by \S+(?: \S+)?)?$/.test(words.replace(label + date.spelling, ""))
    ? date
    : undefined;
}

/** Why the line is skipped, if it is. `next` is the line after it, past one blank line. */
export function whyNoMemory(line: string, next: string | undefined, calendar: Calendar): string | undefined {
  if (line.length > 1000) return undefined;
  if (EMPTY_FIELD.test(line) && /^(?:$|#|[-*+] \*\*[^*]+(?::\*\*|\*\*:))/.test(next ?? ""))
    return "a label with nothing after it.";
  const found = ABOUT_THE_FILE.find(([pattern]) => pattern.test(line.trim()));
  return found?.[1] ?? (stampIn(line, calendar) && "the day on which the file was made or changed.");
}

/** Blanks them in place, outside code, so that lines keep their numbers. An agent reads other tools' marks in its instructions as text. */
export function blankAsides(lines: string[], content: Content, instructs = false): void {
  blankSpans(lines, content, instructs);
  unwrapData(lines);
  const parts = instructs ? EMBEDDED : [...EMBEDDED, SCORES];
  const inFence = fenceTracker();
  for (const [index, line] of lines.entries()) {
    if (inFence(line)) continue;
    const property = !instructs && line.includes("::") && PROPERTY.exec(line);
    if (property) lines[index] = skip(content, RECORD, index + 1) ?? property[1].trimEnd();
    else if (/[[<^{(]/.test(line)) {
      const pieces = line.split(CODE);
      for (const [pattern, why] of parts)
        for (let at = 0; at < pieces.length; at += 2)
          pieces[at] = pieces[at].replace(
            pattern,
            (part) => skipText(content, why, index + 1, part.slice(0, 300)) ?? "",
          );
      const rest = pieces.join("");
      lines[index] = rest !== line && /^[\s*+-]*$/.test(rest) ? "" : rest;
    }
  }
}

/** Some tools wrap embedded data over many lines. Its first and its last line are enough to know it by. */
function unwrapData(lines: string[]): void {
  const inFence = fenceTracker();
  for (const [index, line] of lines.entries()) {
    if (inFence(line) || !DATA_START.test(line)) continue;
    let end = index + 1;
    while (DATA.test(lines[end] ?? "")) end++;
    if (!DATA_END.test(lines[end] ?? "")) continue;
    lines[index] += lines[end].trimStart();
    lines.fill("", index + 1, end + 1);
  }
}

/** What has an opening and a closing, on one line or many. */
function blankSpans(lines: string[], content: Content, instructs: boolean): void {
  const text = lines.join("\n");
  if (text.search(OPENING) < 0) return;
  const inFence = fenceTracker();
  const mask = (code: string): string => "`".repeat(code.length);
  const prose = lines.map((line) => (inFence(line) ? mask(line) : line.replace(/`[^`]*`/g, mask))).join("\n");
  const drafts = new Map([...text.matchAll(DRAFT_END)].map(({ 0: end, index }) => [end, index]));
  const unclosed = new Set<string>();
  let [kept, from, line] = ["", 0, 1];
  for (const { 0: opening, 1: name, index: at } of prose.matchAll(OPENING)) {
    const draft = at < (drafts.get(`<!--${name}end -->`) ?? 0) && `<!--${name}end -->`;
    const closing = draft || (CLOSING.get(opening) ?? ":END:");
    if (at < from || unclosed.has(closing) || (instructs && closing === "%%")) continue;
    const start = at + opening.length;
    // As in "50%% off" and "%TEMP%%USER%".
    if (opening === "%%" && /\S/.test(text[at - 1] ?? "") && !/^.*%%/.test(prose.slice(start, start + 2000)))
      continue;
    const end = text.indexOf(closing, start);
    // Obsidian hides all after a `%%` that opens a line and is never closed.
    if (end < 0 && !(opening === "%%" && /(?:^|\n) *$/.test(text.slice(Math.max(0, at - 200), at)))) {
      unclosed.add(closing);
      continue;
    }
    const before = text.slice(from, at);
    line += before.split("\n").length - 1;
    from = end < 0 ? text.length : end + closing.length;
    const isComment = !draft && CLOSING.has(opening);
    const why = draft
      ? "an agent's draft, not what it chose to remember."
      : isComment
        ? "a comment."
        : RECORD;
    const hidden = (isComment ? text.slice(start, end < 0 ? from : end) : text.slice(at, from)).split("\n");
    for (const [offset, words] of hidden.entries())
      if (lines[line + offset - 1].trim() !== "") skipText(content, why, line + offset, words);
    line += hidden.length - 1;
    kept += before + "\n".repeat(hidden.length - 1);
  }
  for (const [index, rest] of (kept + text.slice(from)).split("\n").entries()) lines[index] = rest;
}
