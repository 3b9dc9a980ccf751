/** What an author marked as private comes in as private notes. */
import { NO } from "./flags.ts";
import { fenceTracker } from "./markdown/fences.ts";
import type { Content, FileNote, TextFile } from "./reading.ts";

const NAMES = "private|confidential|sensitive";
const TAG = new RegExp(`(\`[^\`]*\`)|<(/?)(?:${NAMES})(?: [^<>]{0,100})?>`, "gi");
const ANY_TAG = new RegExp(`<(?:${NAMES})\\b|private:: |\\[!private\\]`, "i");
/** `<!-- private -->`, and what closes it. */
const COMMENT = new RegExp(
  `<!--\\s*(/|end[ :-]|begin[ :-]|start[ :-])?\\s*(?:${NAMES})([ :-](?:end|begin|start))?\\s*-->`,
  "gi",
);
/** As a line's label, a lead-in or a table's column. */
const FIELD = new RegExp(`^\\((?:${NAMES})\\)|(?:^|[;:.] )(?:${NAMES})[:：] ([^;]*)`, "i");
const LABEL = /`[^`]*`|(?:^| )(\[private\](?!\()|#private(?![\w/-])|\(private\)(?=\W*$))/gi;
const CALLOUT = /^\s*>\s*\[!private\]/i;
const PROPERTY = /^\s+private:: true/i;

/**
 * Private words reach other notes as a lead-in, a heading or a part of a list. So the file is also read with them
 * scrambled, and every note that this changes is private.
 */
export async function readWithPrivateText(
  file: TextFile,
  read: (file: TextFile) => Promise<Content>,
): Promise<Content> {
  const lines = file.asRelease1 ? [] : withCommentsAsTags(file.lines);
  if (!lines.some((line) => ANY_TAG.test(line))) return read(file);
  const content = await read({ ...file, lines: untagged(lines, String) });
  const open = await read({ ...file, lines: untagged(lines, scrambled) });
  const keyOf = ({ line, text, section, remark }: FileNote): string =>
    JSON.stringify([line, text, section, remark]);
  const unchanged = new Set(open.drafts.map(keyOf));
  for (const draft of content.drafts) if (!unchanged.has(keyOf(draft))) draft.private = true;
  return { ...content, title: content.title === open.title ? content.title : undefined };
}

/** For a tag that is still in a note's text, as in a cell, or at the end of a line. */
export function takePrivateMarks(draft: FileNote): void {
  if (ANY_TAG.test(`${draft.section} ${draft.remark} ${draft.label}`)) draft.private = true;
  if (!/private|confidential|sensitive/i.test(draft.text)) return;
  const field = FIELD.exec(draft.text);
  if (field && !NO.test(field[1] ?? "yes")) draft.private = true;
  const text = draft.text
    .replace(TAG, (_, code = "") => code)
    .replace(LABEL, (whole, label) => (label ? "" : whole));
  if (text !== draft.text) Object.assign(draft, { text: text.trim(), private: true });
}

/** One that follows words on its line is about those words. */
function withCommentsAsTags(lines: readonly string[]): string[] {
  return lines.map((line) => {
    if (!line.includes("<!--")) return line;
    const tagged = line.replace(COMMENT, (_, before = "", after = "") =>
      /\/|end/i.test(before + after) ? "</private>" : "<private>",
    );
    const [, bullet, words] =
      (tagged !== line && /^(\s*(?:[-*+] |\d+\. |#+ )?)(.*\S)\s*<private>\s*$/.exec(tagged)) || [];
    return words ? `${bullet}<private>${words}</private>` : tagged;
  });
}

/** A tag that is never closed hides the rest of the file. */
function untagged(lines: readonly string[], hide: (text: string) => string): string[] {
  const inFence = fenceTracker();
  const result: string[] = [];
  let [depth, inCallout] = [0, false];
  for (const line of lines) {
    let [done, from] = ["", 0];
    const upTo = (to?: number): string => (depth > 0 ? hide(line.slice(from, to)) : line.slice(from, to));
    for (const { 0: tag, 1: code, 2: closes, index } of inFence(line) ? [] : line.matchAll(TAG)) {
      if (code) continue;
      done += upTo(index);
      from = index + tag.length;
      depth = Math.max(0, depth + (closes ? -1 : 1));
    }
    // Logseq sets a property below the line that it is about.
    const owner = PROPERTY.test(line) ? result.findLastIndex((above) => /^\s*- /.test(above)) : -1;
    if (owner >= 0) result[owner] = hide(result[owner]);
    const callout = CALLOUT.exec(line)?.[0];
    inCallout = callout !== undefined || (inCallout && line.trimStart().startsWith(">"));
    const rest = done + upTo();
    result.push(inCallout && depth === 0 ? (callout ?? "") + hide(rest.slice(callout?.length)) : rest);
  }
  return result;
}

function scrambled(text: string): string {
  return text
    .replace(/[\p{L}\p{Extended_Pictographic}]/gu, (letter) => (letter === "x" ? "y" : "x"))
    .replace(/\p{N}/gu, (digit) => (digit === "1" ? "2" : "1"));
}
