/** What the person chose for the lines of a preview, and what follows from that. */
import type { Choice } from "../../worker/import/plan/apply.ts";
import type { FilePreview, Group, PreviewLine } from "../../worker/import/plan/preview.ts";

/** Ids derive from the project, so a choice goes by the line's key. Only what it replaces holds for one project alone. */
export function choiceOf({ id, key }: PreviewLine, choices: Record<string, Choice>): Choice {
  return { ...choices[key], ...choices[id] };
}

/** As an import takes them: by id, and only for the lines that the preview shows. */
export function choicesById(files: FilePreview[], choices: Record<string, Choice>): Record<string, Choice> {
  const chosen = files
    .flatMap(({ lines }) => Object.values(lines).flat())
    .filter(({ id, key }) => choices[key] || choices[id]);
  return Object.fromEntries(chosen.map((line) => [line.id, choiceOf(line, choices)]));
}

/** Without those that are unticked. */
export function countOf(
  files: FilePreview[],
  choices: Record<string, Choice>,
  groups: Group[] = ["new", "changed", "back"],
): number {
  const counts = files.flatMap(({ counts, lines }) =>
    groups.map(
      (group) => counts[group] - lines[group].filter(({ key }) => choices[key]?.action === "omit").length,
    ),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Who will get a line's note, as things are chosen now. */
export function audienceOf(line: PreviewLine, choice: Choice): string {
  if ((choice.private ?? line.private) || line.struck || (line.secret && !choice.share))
    return "No agent gets it";
  const where = line.about ? `, at ${line.about.join(", ")}` : "";
  if (line.project !== null) return `For agents in ${line.project}${where}`;
  return (choice.shelf ?? line.shelf) === "rule" ? `For every agent${where}` : "For your chats";
}
