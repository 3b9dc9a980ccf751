/** Text that is no table and no JSON: a diary's dated lines, or Markdown. */
import { linesOfText } from "../lines.ts";
import { FrontMatter } from "../markdown/front-matter.ts";
import { readWithPrivateText } from "../private-text.ts";
import type { Content, FileNote, TextFile } from "../reading.ts";
import { isDatedLines, readDatedLines } from "./dated-lines.ts";

export function readProse(file: TextFile): Promise<Content> {
  const matter = new FrontMatter(file.asRelease1 ? [] : file.lines);
  return matter.last === 0 && !matter.isPrivate && isDatedLines(file)
    ? readWithPrivateText(file, readDatedLines)
    : readMarkdown(file);
}

export async function readMarkdown(file: TextFile): Promise<Content> {
  return readWithPrivateText(file, (await import("../markdown/markdown.ts")).readMarkdown);
}

/** Adds the notes of a text that an account's export holds in one field. Each gets what `common` has and it lacks. */
export async function addField(
  content: Content,
  text: string,
  { line, ...common }: Partial<FileNote> & { line: number },
  job: TextFile["job"],
): Promise<void> {
  const lines = linesOfText(text.normalize("NFC"));
  const { drafts, skipped } = await readMarkdown({ name: "", lines, calendar: {}, fromChat: true, job });
  for (const draft of drafts) {
    const { at = common.at, section = common.section } = draft;
    content.drafts.push(Object.assign(draft, common, { line, at, section }));
  }
  for (const inner of skipped) content.skipped.push({ text: lines[inner.line - 1], ...inner, line });
}
