/** Carryover's Markdown export: a bullet per note, whose details stand in a comment that renderers hide. */

import { DETAILS, EXPORT_FORMAT, NO_PROJECT, unescapeMarkdown } from "../../notes/exported.ts";
import { marksOfHeading, takePrivateLines } from "../private-text.ts";
import { type Content, emptyContent, readEach, skip, type TextFile } from "../reading.ts";
import { isObject, parsed } from "./json-values.ts";
import { addOwnRow, refuseNewer } from "./own-rows.ts";

const HEADER = new RegExp(`^\\s*<!-- ${EXPORT_FORMAT} version=(\\d+) notes=(\\d+) -->`);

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
  const [, version, promised] = HEADER.exec(rest.slice(0, 50).find((line) => HEADER.test(line)) ?? "") ?? [];
  refuseNewer(version);
  const comments = new Map<number, string>();
  const said = rest.map((line, index) => {
    const details = line.lastIndexOf(DETAILS);
    if (details < 0) return line;
    // What is typed at the end of the line lands after the comment.
    const [comment, ...typed] = line.slice(details + DETAILS.length).split("-->");
    comments.set(index, comment);
    return line.slice(0, details) + typed.join("-->");
  });
  const isPrivate = takePrivateLines(said);
  let headings: string[] = [];
  const projects: (string | undefined)[] = [];
  await readEach(said, file.job, (whole, index) => {
    const line = whole.trim();
    const comment = comments.get(index);
    const [, { length: depth } = "", heading] = /^(#{1,6}) +(.*)/.exec(line) ?? [];
    if (depth > 0)
      headings = Array.from({ length: depth }, (_, at) =>
        at < depth - 1 ? (headings[at] ?? "") : unescapeMarkdown(heading),
      );
    projects[index] = headings[0];
    // The project is no part of a section.
    if (comment !== undefined || HEADER.test(line) || (depth === 1 && !marksOfHeading(heading).private))
      rest[index] = depth ? "#" : "";
    if (comment === undefined) return;
    const row = parsed(comment);
    if (!isObject(row))
      return skip(content, "the note's details are damaged or cut short. Export the file again.", index + 1);
    const marks = headings.filter((each) => each !== row.section && each !== row.project).map(marksOfHeading);
    if (isPrivate({ line: index + 1, last: index + 1 }) || marks.some((each) => each.private))
      row.private = true;
    if (marks.some(({ struck }) => struck)) row.status = "retracted";
    const escaped = line.replace(/^[-*+] /, "");
    addOwnRow(content, { ...row, text: unescapeMarkdown(escaped) }, index + 1, file.calendar, escaped);
  });
  if (comments.size < Number(promised)) {
    const last = file.lines.findLastIndex((line) => line.trim() !== "");
    const message = `The export counts ${promised} notes but holds ${comments.size}. If you did not edit it, it is truncated: export it again.`;
    content.skipped.push({ line: last + 1, message });
    // What is left of a note that was cut may be wrong, or private.
    rest[last] = "";
  }
  if (rest.every((line) => /^\s*(?:#.*)?$/.test(line))) return content;
  const added = await readRest({ ...file, name: "", path: "", lines: rest });
  for (const draft of added.drafts) {
    const project = projects[draft.line - 1];
    if (project && !marksOfHeading(project).private)
      draft.project = project === NO_PROJECT ? null : project.slice(0, 100);
    draft.section =
      draft.section?.replace(/^(?: › )?(?:Rules|Facts|In progress|Journal)(?: › |$)/, "") || undefined;
  }
  return {
    ...content,
    drafts: content.drafts.concat(added.drafts),
    skipped: content.skipped.concat(added.skipped.filter(({ line }) => !rest[line - 1].startsWith("#"))),
    question: added.question,
  };
}
