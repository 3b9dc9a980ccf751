/** What a change under Details does to who gets a note: said before it is saved, and after. */
import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import { quoted } from "../ui/format.ts";

type Placement = Pick<Note, "project" | "shelf" | "private">;

/** Undefined unless more agents would get the note than do now. */
export function widerReach(before: Placement, after: Placement): string | undefined {
  if (after.private) return undefined;
  const isEverywhere = ({ project, shelf }: Placement): boolean => project === null && shelf === "rule";
  if (isEverywhere(after) && (before.private || !isEverywhere(before)))
    return "As a rule without a project, it will reach every agent, in every project.";
  if (after.project === null && before.project !== null)
    return "Without a project, it will reach your chats, and the projects that get all such notes.";
  return before.private ? "It will no longer be private, so agents will get it." : undefined;
}

/** Undo repeats this, so it names a lone change of project or privacy. */
export function savedInWords(
  note: Placement & Pick<Note, "text">,
  details: NotePatch,
  project = details.project,
): string {
  const words = quoted(note.text);
  const isLone = Object.keys(details).length === 1;
  if (isLone && project !== undefined && project !== note.project)
    return `Moved ${words} ${project === null ? "out of its project" : `to ${quoted(project)}`}.`;
  if (isLone && details.private !== undefined && details.private !== note.private)
    return details.private ? `Made ${words} private.` : `${words} is no longer private.`;
  return `Saved the details of ${words}.`;
}
