/** Carryover's Markdown export: a bullet per note, whose details stand in a comment that renderers hide. */

import { inSlices } from "../../jobs/slices.ts";
import { escapeText, unescapeText } from "../../log/format/escape.ts";
import { type Content, emptyContent, skip, type TextFile } from "../reading.ts";
import { addOwnRow, EXPORT_FORMAT, refuseNewer } from "./own-rows.ts";

export const DETAILS = " <!-- carryover ";
const HEADER = new RegExp(`^\\s*<!-- ${EXPORT_FORMAT} version=(\\d+) notes=(\\d+) -->`);
const MARKUP = /[*`[\]<>&~|]|(?<![a-z\d])_|_(?![a-z\d])|^[-+#=]|(?<=^\d+)[.)]/gi;
const ESCAPE = /\\(?:u\{[0-9a-f]{1,4}\}|[nrt\\]|([*`[\]<>&~|_+#=.)-]))/g;

export function escapeMarkdown(text: string): string {
  return escapeText(text).replace(MARKUP, "\\$&");
}

export function isOwnMarkdown({ lines }: TextFile): boolean {
  return lines
    .slice(0, 50)
    .some((line) => HEADER.test(line) || (line.startsWith("- ") && line.includes(`${DETAILS}{"`)));
}

/** `readRest` gets the lines that were added by hand. */
export async function readOwnMarkdown(
  file: TextFile,
  readRest: (rest: TextFile) => Promise<Content>,
): Promise<Content> {
  const content = emptyContent("Carryover Markdown");
  const rest = [...file.lines];
  const [, version, promised] =
    rest
      .slice(0, 50)
      .map((line) => HEADER.exec(line))
      .find(Boolean) ?? [];
  refuseNewer(version);
  let found = 0;
  const read = (from: number, to: number): void => {
    for (let index = from; index < to; index++) {
      const line = rest[index].trim();
      const details = line.lastIndexOf(DETAILS);
      if (details >= 0 || HEADER.test(line) || /^#+ /.test(line)) rest[index] = "";
      if (details < 0) continue;
      found++;
      // What is typed at the end of the line lands after the comment.
      const [comment, ...typed] = line.slice(details + DETAILS.length).split("-->");
      const row = rowOf(comment);
      const text = (line.slice(0, details) + typed.join("-->"))
        .replace(/^[-*+] /, "")
        .replace(ESCAPE, (whole, mark) => mark ?? unescapeText(whole));
      if (row) addOwnRow(content, { ...row, text }, index + 1, file.calendar);
      else skip(content, "the note's details are damaged or cut short. Export the file again.", index + 1);
    }
  };
  await inSlices(rest.length, read, { job: file.job, step: "Reading" });
  if (found < Number(promised)) {
    const last = file.lines.findLastIndex((line) => line.trim() !== "");
    const message = `The export counts ${promised} notes but holds ${found}. If you did not edit it, it is truncated: export it again.`;
    content.skipped.push({ line: last + 1, message });
    // What is left of a note that was cut may be wrong, or private.
    rest[last] = "";
  }
  if (rest.every((line) => line.trim() === "")) return content;
  const added = await readRest({ ...file, name: "", lines: rest });
  return {
    ...content,
    drafts: content.drafts.concat(added.drafts),
    skipped: content.skipped.concat(added.skipped),
    question: added.question,
  };
}

function rowOf(details: string): Record<string, string> | undefined {
  try {
    const fields = Object.entries(JSON.parse(details));
    return Object.fromEntries(fields.map(([key, value]) => [key, String(value ?? "")]));
  } catch {
    return undefined;
  }
}
