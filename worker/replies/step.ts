/** What one line of a reply comes to, and how the notes that it names are found. */

import { hashOf } from "../log/format/ids.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { withIdPrefix } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import type { NoteToWrite, Writer } from "../log/writer.ts";
import { isCandidate } from "../notes/visibility.ts";
import type { Repeats } from "./repeats.ts";
import { isInReach, type Sender } from "./sender.ts";

export type Action = "add" | "replace" | "replace-newer" | "drop" | "signal" | "summarise";

/** One thing that the person can do with a line. */
export interface Option {
  action: Action;
  /** The notes that it adds. */
  notes: NoteToWrite[];
  write(writer: Writer): void;
}

export interface Step {
  /** `new` is done by "Accept all". The others are passed over, though they may offer something. */
  status: "new" | "known" | "refused";
  options: Option[];
  /** For a new note: the same, in the place of a note that the person picked. */
  replacing?(old: Entry): Option;
  /** The notes that the line names or repeats. */
  targets: Entry[];
  /** How many notes it names or repeats that the notebook already holds. */
  known?: number;
  /** Goes into the report. */
  problem?: string;
  /** For the diff alone. */
  remark?: string;
}

export interface Planning {
  view: View;
  sender: Sender;
  repeats: Repeats;
  /** What earlier lines of the same paste do, so that nothing is done twice. */
  claimed: Set<string>;
}

export function refused(problem: string, targets: Entry[] = [], options: Option[] = []): Step {
  return { status: "refused", options, targets, problem };
}

export function known(remark: string, targets: Entry[] = [], options: Option[] = []): Step {
  return { status: "known", options, targets, known: 1, remark };
}

/** True the first time. */
export function claim({ claimed }: Planning, ...what: (string | null)[]): boolean {
  const size = claimed.size;
  return claimed.add(JSON.stringify(what)).size > size;
}

/** The note that an agent means by an id, or why there is none. */
export function findTarget({ view, sender }: Planning, id: string): Entry | string {
  const all = withIdPrefix(view.state, id);
  const inReach = all.filter((entry) => isInReach(sender.project, entry));
  // A note written since may share the prefix that was unique when the agent read it.
  const given = inReach.filter((entry) => sender.given.has(entry.id));
  const found = given.length > 0 ? given : inReach.length > 1 ? inReach.filter(isListed) : inReach;
  if (found.length > 1)
    return `The id “${id}” is ambiguous: ${found.length} notes start with it. Ask the agent again with a fresh context, or edit the note yourself.`;
  if (found.length === 1)
    return isListed(found[0]) ? found[0] : `The id “${id}” is unknown now: its note was erased or undone.`;
  if (all.some(isListed))
    return `The id “${id}” belongs to another project. A reply changes only its own project's notes.`;
  return `The id “${id}” is unknown: no note has it. Compare it with the context that the agent was given.`;
}

/** One signal for each origin, and a note's writing is that of its own. Undefined if this origin has had its one. */
export function signalFor(planning: Planning, entry: Entry): Option | undefined {
  const { origin } = planning.sender;
  const { attributes, standing } = entry;
  if (standing.signals.some(({ text }) => text === origin)) return undefined;
  if (attributes.origin === origin || !claim(planning, "signal", entry.id, origin)) return undefined;
  const once = hashOf(["reply", origin], 8);
  return { action: "signal", notes: [], write: (writer) => void writer.signal(entry, { origin, once }) };
}

export function signalRemark(entry: Entry): string {
  return isCandidate(entry) ? "One more signal toward becoming a rule." : "Confirmed once more.";
}
