import type { Caller } from "../../agents/caller.ts";
import { handedIn } from "../../context/handoffs/handed.ts";
import { recordHandoff } from "../../context/handoffs/store.ts";
import { isTeams, type PlacedView, sourcesOf } from "../../context/place.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { Note } from "../../notes/note.ts";
import { presenter } from "../../notes/present.ts";
import type { Core } from "../core.ts";

/** `json` has the shape of the matching scripting call. */
export interface Told<Json> {
  text: string;
  json: Json;
}

export async function recordShown(
  { ledger }: Core,
  view: PlacedView,
  { agent, chat }: Caller,
  project: string | null,
  notes: Entry[],
): Promise<void> {
  if (!agent || notes.length === 0) return;
  await recordHandoff(ledger, agent, {
    kind: "answer",
    project,
    stamp: "",
    chat,
    ...handedIn(view, [{ text: "", notes }]),
  });
}

/** An agent is not told the ids of notes that it may not see, nor that its words repeat one. */
export function presenterFor(
  view: PlacedView,
  { agent }: Caller,
  reads: (entry: Entry) => boolean,
): (entry: Entry) => Note {
  const [own, teams] = sourcesOf(view).map((source) => presenter(source));
  const seen = (ids: string[]): string[] => ids.filter((id) => view.state.versionsOf(id).some(reads));
  return (entry) => {
    const note = (isTeams(view, entry) ? teams : own)(entry);
    return agent
      ? { ...note, replaces: seen(note.replaces), conflictsWith: seen(note.conflictsWith), held: undefined }
      : note;
  };
}
