/** A copy on a screen leaves a mark on the notebook, by which another device takes the reply. */

import { hashOf } from "../../log/format/ids.ts";
import { NOTEBOOK } from "../../log/format/records.ts";
import { stampOf } from "../../log/format/spell.ts";
import type { Entry } from "../../log/state/entry.ts";
import { projectKeys } from "../../log/state/projects.ts";
import type { State } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";
import type { Writer } from "../../log/writer.ts";
import { fingerprintOf } from "../../tree/ranking.ts";
import { summarisedOf } from "../../tree/summarised.ts";
import type { Handed, Handoff } from "./handed.ts";

const KEY = "handoff";
const HALF = 4;

/** Gives the time of the copy. */
export function markCopy(writer: Writer, { kind, project, stamp }: Handed): number {
  // An answer goes under the stamp of the text that was asked about, whose mark must keep its time.
  if (kind === "answer") return writer.now;
  // A text of the past holds notes that are hidden today, so its hash must never agree.
  const hidden = kind === "past" ? "-".repeat(HALF) : hiddenHash(writer, project);
  return writer.mark({ target: NOTEBOOK, key: KEY, of: stamp, value: hashOf([project], HALF) + hidden })
    .written;
}

/** Names the journal notes that no summary in the project's context may speak of. */
export function hiddenHash(
  view: Omit<View, "day">,
  project: string | null,
  counts: (entry: Entry) => boolean = () => true,
): string {
  const hidden = [...new Set([project, null])].flatMap((key) => {
    const summarised = summarisedOf(view, key);
    return summarised.notes.filter((entry, at) => !summarised.has(at) && counts(entry));
  });
  return hashOf([fingerprintOf(hidden)], HALF);
}

/** In no order. */
export function markedHandoffs(state: State): readonly Handoff[] {
  const marks = [...state.marks.all(NOTEBOOK, KEY).values()];
  const projects = new Map([...projectKeys(state), null].map((key) => [hashOf([key], HALF), key]));
  return marks.flatMap(({ of: stamp, value, line, written }): Handoff[] => {
    const [project, hiddenHash] = [projects.get(value.slice(0, HALF)), value.slice(HALF)];
    if (project === undefined) return [];
    return [
      { kind: "context", project, stamp, at: stampOf(line), written, notes: [], blocks: [], hiddenHash },
    ];
  });
}
