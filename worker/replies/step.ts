/** What one line of a reply comes to, and how the notes that it names are found. */

import { hashOf, replyId } from "../log/format/ids.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { withIdPrefix } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import type { Version } from "../notes/inheritance.ts";
import { isCandidate } from "../notes/lessons.ts";
import type { Repeats } from "./repeats.ts";
import { mayName, type Sender } from "./sender.ts";

export const ACTIONS = [
  "add",
  "replace",
  "replace-newer",
  "drop",
  "signal",
  "annotate",
  "summarise",
] as const;
export type Action = (typeof ACTIONS)[number];

/** One thing that the person can do with a line. */
export interface Option {
  action: Action;
  /** The notes that it adds, as they will be written. */
  notes?: Version[];
  /** What they take over from older versions, in a person's words. */
  inherits?: string[];
  /** The notes that it replaces or retracts. */
  strikes?: Entry[];
  remark?: string;
  write(writer: Writer): void;
}

export interface Step {
  /** "Accept all" does the first option of a `new` step. The others are passed over, though they may offer something. */
  status: "new" | "known" | "refused";
  options: Option[];
  /** For a new note: the same, in the place of notes that the person picked. */
  replacing?(older: Entry[]): Option;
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
  /** The reply's place in the paste. */
  place: number;
  /** The notes that its lines name, by keyword. */
  named: Record<"REPLACE" | "SAME", Set<Entry>>;
  /** What other lines of the paste do, so that nothing is done twice. */
  claimed: Set<string>;
  /** The texts that they add, by project and plain words. */
  said: Map<string, string[]>;
  /** The notes that other lines of the paste strike, with the place of the reply that does. */
  leaving: Map<Entry, { action: Action; place: number }>;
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
export function findTarget({ view, sender }: Pick<Planning, "view" | "sender">, id: string): Entry | string {
  const all = withIdPrefix(view.state, id);
  const inReach = all.filter((entry) => mayName(sender, entry));
  // A note written since may share the prefix that was unique when the agent read it.
  const given = inReach.filter((entry) => sender.given?.has(entry.id));
  const found = given.length > 0 ? given : inReach.length > 1 ? inReach.filter(isListed) : inReach;
  if (found.length > 1)
    return `The id “${id}” is ambiguous: ${found.length} notes start with it. Ask the agent again with a fresh context, or edit the note yourself.`;
  if (found.length === 1)
    return isListed(found[0]) ? found[0] : `The id “${id}” is unknown now: its note was erased or undone.`;
  if (!sender.agent && all.some(isListed))
    return `The id “${id}” belongs to another project. A reply changes only its own project's notes.`;
  return `The id “${id}” is unknown: no note has it. Compare it with the context that the agent was given.`;
}

/** One signal for each stamp, and a note's writing is that of its own. Undefined if this stamp has had its one. */
export function signalFor(planning: Planning, entry: Entry): Option | undefined {
  const { origin, stamp, agent } = planning.sender;
  const { attributes, standing } = entry;
  const once = hashOf(agent ? ["reply", origin, stamp] : ["reply", origin], 8);
  const hasCounted = agent
    ? standing.signals.some((signal) => signal.once === once) ||
      entry.id === replyId(entry.text, attributes.project, stamp, attributes.replaces)
    : standing.signals.some(({ text }) => text === origin) || attributes.origin === origin;
  if (hasCounted || !claim(planning, "signal", entry.id, once)) return undefined;
  return {
    action: "signal",
    remark: isCandidate(entry)
      ? "It came up once more, on its way to becoming a rule."
      : "Confirmed once more.",
    write: (writer) => void writer.signal(entry, { origin, once }),
  };
}
