/** What the person chose for the lines of a preview, and what follows from that. */
import type { Choice } from "../../worker/import/plan/apply.ts";
import type { FilePreview, PreviewLine } from "../../worker/import/plan/preview.ts";

export function countOf(files: FilePreview[], choices: Record<string, Choice>): number {
  const coming = files.flatMap(({ lines }) => [...lines.new, ...lines.changed, ...lines.back]);
  const leftOut = coming.filter(({ id }) => choices[id]?.action === "omit");
  return (
    files.reduce((sum, { counts }) => sum + counts.new + counts.changed + counts.back, 0) - leftOut.length
  );
}

/** Ids derive from the project. What was said of a line's own words, such as Private, holds under its new id too. */
export function carriedOver(
  choices: Record<string, Choice>,
  before: FilePreview[],
  after: FilePreview[],
): Record<string, Choice> {
  const idsByText = (files: FilePreview[]): Map<string, string> =>
    new Map(
      files.flatMap(({ name, lines }) =>
        [...lines.new, ...lines.changed, ...lines.back].map(({ id, line, text }) => [
          `${name} ${line} ${text}`,
          id,
        ]),
      ),
    );
  const [old, next] = [idsByText(before), { ...choices }];
  for (const [text, id] of idsByText(after)) {
    const choice = choices[old.get(text) ?? ""];
    if (choice && old.get(text) !== id) next[id] = { ...choice, replaces: undefined };
  }
  return next;
}

/** How many notes that are here already take what their file now says of them. */
export function updatesOf(files: FilePreview[], choices: Record<string, Choice>): number {
  const leftOut = files
    .flatMap(({ lines }) => lines.updated)
    .filter(({ id }) => choices[id]?.action === "omit");
  return files.reduce((sum, { updated }) => sum + updated, 0) - leftOut.length;
}

/** Who will get a line's note, as things are chosen now. */
export function audienceOf(line: PreviewLine, choice: Choice): string {
  if ((choice.private ?? line.private) || line.struck || (line.secret && !choice.share))
    return "No agent gets it";
  const where = line.about ? `, at ${line.about.join(", ")}` : "";
  if (line.project !== null) return `For agents in ${line.project}${where}`;
  return (choice.shelf ?? line.shelf) === "rule" ? `For every agent${where}` : "For your chats";
}
