/** What stands in a file without being said to its reader: comments, a tool's bookkeeping, pictures. */
import type { Calendar, Spelled } from "../dates/dates.ts";
import { firstDate } from "../dates/dating.ts";
import { type Content, skip, skipText } from "../reading.ts";
import { fenceTracker } from "./fences.ts";
import { plainText } from "./inline.ts";

const COMMENTS = new Map([
  ["<!--", "-->"],
  ["%%", "%%"],
  ["{/*", "*/}"],
  ["#+BEGIN_COMMENT", "#+END_COMMENT"],
]);
const OPENING = /`[^`]*`|<!--|%%|\{\/\*|#\+BEGIN_COMMENT/g;
/** Within a daily log, an agent fences off its drafts with a pair of comments. */
const STAGED = /^<!-- \S*(?:dreaming|staged|scratch)\S*[: ](start|end) -->/;
const DRAWER = /^\s*:(?:LOGBOOK|PROPERTIES):\s*$/;
export const PROPERTY = /^(\s*(?:- )?)([\w.-]{1,40})::(?: (.*)|$)/;
const IMAGE = String.raw`\.(?:png|jpe?g|gif|webp|svg|avif|bmp|heic)\b`;
const PICTURE = String.raw`!\[[^[\]]{0,300}\](?:\((?:data:[^()]*|(?:[^()]|\([^()]{0,100}\)){0,2000})\)|\[[^[\]]{0,100}\])`;
const PARTS: [RegExp, string][] = [
  [
    new RegExp(
      String.raw`\[${PICTURE}\]\([^()]{0,1000}\)|${PICTURE}(?:\{[^{}]{0,80}\})?|!\[\[[^[\]]{0,200}${IMAGE}[^[\]]{0,40}\]\]|<img\s[^<>]*>|(?<!\S)!\[[^[\]]{1,100}\](?![([\]])|^\s*\[[^\]]{1,100}\]: <?(?:data:image|\S{1,500}${IMAGE}).*`,
      "gi",
    ),
    "a picture.",
  ],
  [/\[[^[\]]{0,300}\]\(data:[^()]*\)|^\s*\[[^\]]{1,100}\]: <?data:.*/g, "an embedded file."],
  [
    /\[(?:(?:[\w-]{1,20}=[^\s\]]{1,200}[ ,]{0,2}){0,8}(?:score|confidence|salience|recalls)[=:] ?[\d.]+[^[\]]{0,300})\]|\((?:confidence|salience)[=:] ?[\d.]+%?\)|\(\([\da-f-]{36}\)\)|\{\{(?:query|embed|renderer) [^{}]{0,300}\}\}| \^(?=[a-z]*\d)[a-z\d]{6}$/g,
    "a program's own record.",
  ],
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

/** Blanks them in place, outside code, so that lines keep their numbers. */
export function blankAsides(lines: string[], content: Content): void {
  blankStaged(lines, content);
  blankComments(lines, content);
  unwrapData(lines);
  const inFence = fenceTracker();
  const lastEnd = lines.findLastIndex((line) => line.trim() === ":END:");
  let inDrawer = false;
  for (const [index, line] of lines.entries()) {
    if (inFence(line)) continue;
    inDrawer ||= index < lastEnd && DRAWER.test(line);
    const property = line.includes("::") ? PROPERTY.exec(line) : null;
    if (inDrawer || property) {
      skip(content, "a program's own record.", index + 1);
      lines[index] = property?.[1].trimEnd() ?? "";
      inDrawer &&= line.trim() !== ":END:";
    } else if (/[[<^{(]/.test(line)) lines[index] = withoutParts(line, index + 1, content);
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

function blankStaged(lines: string[], content: Content): void {
  let start: number | undefined;
  for (const [index, line] of lines.entries()) {
    const edge = line.startsWith("<!--") ? STAGED.exec(line.slice(0, 200))?.[1] : undefined;
    if (edge === "start") start = index;
    if (edge !== "end" || start === undefined) continue;
    for (; start <= index; start++) {
      if (lines[start].trim() !== "")
        skip(content, "an agent's draft, not what it chose to remember.", start + 1);
      lines[start] = "";
    }
    start = undefined;
  }
}

function withoutParts(line: string, number: number, content: Content): string {
  const clean = (prose: string): string =>
    PARTS.reduce(
      (text, [pattern, why]) =>
        text.replace(pattern, (part) => skipText(content, why, number, part.slice(0, 300)) ?? ""),
      prose,
    );
  const rest = line
    .split(CODE)
    .map((piece, index) => (index % 2 === 1 ? piece : clean(piece)))
    .join("");
  return rest !== line && /^[\s*+-]*$/.test(rest) ? "" : rest;
}

function blankComments(lines: string[], content: Content): void {
  const inFence = fenceTracker();
  const lastWith = new Map(
    [...COMMENTS.values()].map((end) => [end, lines.findLastIndex((line) => line.includes(end))]),
  );
  let closing: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (!closing && inFence(line)) continue;
    let [kept, from] = ["", 0];
    const hidden: string[] = [];
    const take = (): void => {
      const end = line.indexOf(closing as string, from);
      hidden.push(line.slice(from, end < 0 ? undefined : end));
      [from, closing] = end < 0 ? [line.length, closing] : [end + (closing as string).length, undefined];
    };
    if (closing) take();
    for (const { 0: opening, index: at } of line.matchAll(OPENING)) {
      const end = COMMENTS.get(opening);
      if (!end || at < from) continue;
      const isFirst = line.slice(0, Math.min(at, 200)).trim() === "";
      // Obsidian hides all after a `%%` that opens a line and is never closed.
      const isClosed = line.includes(end, at + opening.length) || index < (lastWith.get(end) as number);
      // As in "50%% off" and "%TEMP%%USER%".
      const isInWord = opening === "%%" && /\S/.test(line[at - 1] ?? "");
      if (
        isInWord &&
        !line
          .slice(at + 2, at + 2000)
          .replace(/`[^`]*`/g, "")
          .includes(end)
      )
        continue;
      if (!isClosed && !(opening === "%%" && isFirst)) continue;
      kept += line.slice(from, at);
      [from, closing] = [at + opening.length, end];
      take();
    }
    if (hidden.length === 0) continue;
    lines[index] = kept + line.slice(from);
    if (line.trim() !== "") skipText(content, "a comment.", index + 1, hidden.join(" "));
  }
}
