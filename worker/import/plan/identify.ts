/** Gives each draft its id, so that the same file adds nothing twice, on any device. */

import { inSlices, type Job } from "../../jobs/slices.ts";
import { type ImportedIdentity, importedId } from "../../log/format/ids.ts";
import { projectKey } from "../../log/state/projects.ts";
import type { State } from "../../log/state/state.ts";
import type { FileNote, Reading } from "../reading.ts";

export interface Identified extends ImportedIdentity {
  id: string;
  draft: FileNote;
  /** Only what differs from today's reading. */
  formers?: Former[];
}

/** What release 1 made of a line. An empty `at` stands for no date, and a missing one for any. */
export interface Former extends Pick<FileNote, "text" | "at" | "section"> {
  id: string;
  /** Today's note takes its place, and is not just a part of it. */
  isHeir: boolean;
  /** Today's note is a piece of it, and may be of others too. */
  isWhole?: boolean;
}

export interface IdentifiedFile {
  reading: Reading;
  notes: Identified[];
  /** What release 1 read in it, and is no current note today. */
  dropped?: FileNote[];
}

/** `project` is a name. A note's own project beats it. */
export async function identify(
  reading: Reading,
  state: State,
  project: string | null,
  job: Job,
): Promise<IdentifiedFile> {
  const notes: Identified[] = [];
  const repeats = new Map<string, number>();
  const keys = new Map<string | null, string | null>();
  const work = (from: number, to: number): void => {
    for (const draft of reading.drafts.slice(from, to)) {
      const name = draft.project === undefined ? (reading.project ?? project) : draft.project;
      if (!keys.has(name)) keys.set(name, projectKey(state, name));
      const { at, section, carried } = draft;
      const identity = {
        text: draft.text.normalize("NFC"),
        at,
        section,
        project: keys.get(name) ?? null,
        repeat: 0,
      };
      const first = carried?.id ?? importedId(identity);
      identity.repeat = repeats.get(first) ?? 0;
      repeats.set(first, identity.repeat + 1);
      const id = carried || identity.repeat === 0 ? first : importedId(identity);
      notes.push({ ...identity, id, draft });
    }
  };
  await inSlices(reading.drafts.length, work, { job, step: "Comparing" });
  return { reading, notes };
}
