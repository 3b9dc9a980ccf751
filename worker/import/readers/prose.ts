/** Text that is no table and no JSON. The parser loads when a file first needs it. */
import { linesOfText } from "../lines.ts";
import type { Content, FileNote, TextFile } from "../reading.ts";

export async function readMarkdown(file: TextFile): Promise<Content> {
  return (await import("../markdown/markdown.ts")).readMarkdown(file);
}

/** Adds the notes of a text that an account's export holds in one field. Each gets what `common` has and it lacks. */
export async function addField(
  content: Content,
  text: string,
  { line, ...common }: Partial<FileNote> & { line: number },
  job: TextFile["job"],
): Promise<void> {
  const lines = linesOfText(text.normalize("NFC"));
  const isReferred = common.shelf === "rule";
  const { drafts, skipped } = await readMarkdown({
    name: "",
    lines,
    calendar: {},
    fromChat: !isReferred,
    isReferred,
    job,
  });
  for (const draft of drafts) {
    const { at = common.at, section = common.section } = draft;
    content.drafts.push(Object.assign(draft, common, { line, at, section }));
  }
  for (const inner of skipped) content.skipped.push({ text: lines[inner.line - 1], ...inner, line });
}
