/** A plan as a screen shows it. */

import type { Basis, Shelf } from "../log/format/records.ts";
import { type Entry, isCurrent } from "../log/state/entry.ts";
import { isKeyTaken, projectName } from "../log/state/projects.ts";
import { perVersion } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { nearest } from "../search/nearest.ts";
import type { Item } from "./item.ts";
import { fingerprintOf, type PlannedLine, type PlannedReply } from "./plan.ts";
import { mayName, type Sender } from "./sender.ts";
import type { Action } from "./step.ts";

/** Each costs a search. */
const MOST_WITH_NEAREST = 40;
const MOST_QUESTIONS = 20;

export interface DiffLine extends Pick<PlannedLine, "key" | "status" | "problem" | "item"> {
  /** For a `new` line, "Accept all" does the first. */
  actions: Action[];
  /** What accepting does. Undefined if the line is skipped. */
  chosen?: Action;
  targets: Note[];
  /** The ids of the notes that it strikes. */
  strikes: string[];
  /** What a new note may have made untrue. */
  nearest: Note[];
  /** Of the note that it writes. */
  writes?: { shelf: Shelf; basis?: Basis };
  inherits: string[];
  remarks: string[];
  /** It changes a note that every project has, though the reply is one project's. */
  reachesAll: boolean;
}

export interface DiffReply {
  project: string | null;
  isNewProject: boolean;
  problems: string[];
  lines: DiffLine[];
}

export interface Diff {
  /** As many as the first `rows` lines and problems take. */
  replies: DiffReply[];
  isCut: boolean;
  questions: Item[];
  counts: Record<
    "replies" | "lines" | "new" | "known" | "problems" | "offered" | "chosen" | "overruled" | "reachAll",
    number
  >;
  /** Pass it to `acceptReply`, which then does this or nothing. */
  fingerprint: string;
}

export async function diffOf(view: View, plan: PlannedReply[], rows: number): Promise<Diff> {
  const { state } = view;
  const all = plan.flatMap(({ lines }) => lines);
  const spokenFor = new Set(all.flatMap(({ item, targets }) => (item.ids.length > 0 ? targets : [])));
  const searched = new Set(all.filter(({ replacing }) => replacing).slice(0, MOST_WITH_NEAREST));
  const replies: DiffReply[] = [];
  let left = rows;
  for (const { sender, lines, problems } of plan) {
    if (left <= 0) break;
    const shown: DiffLine[] = [];
    for (const line of lines.slice(0, left)) {
      const near = searched.has(line) ? await nearestTo(view, sender, line.item.text) : [];
      const open = near.filter((entry) => !spokenFor.has(entry));
      shown.push(lineOf(view, sender, line, open));
    }
    replies.push({
      project: projectName(state, sender.project),
      isNewProject: sender.project !== null && !isKeyTaken(state, sender.project),
      problems: problems.slice(0, left).map(({ message }) => message),
      lines: shown,
    });
    left -= Math.max(1, lines.length, problems.length);
  }
  const count = (test: (line: PlannedLine) => unknown): number => all.filter(test).length;
  return {
    replies,
    isCut: left < 0 || replies.length < plan.length,
    questions: plan.flatMap(({ questions }) => questions).slice(0, MOST_QUESTIONS),
    counts: {
      replies: plan.length,
      lines: all.length,
      new: count(({ status }) => status === "new"),
      known: count(({ status }) => status === "known"),
      problems: count(({ problem }) => problem) + plan.flatMap(({ problems }) => problems).length,
      offered: count(({ status, options }) => status !== "known" && options.length > 0),
      chosen: count(({ chosen }) => chosen),
      overruled: count(({ status, chosen }) => (status === "new") !== (chosen !== undefined)),
      reachAll: plan.flatMap(({ sender, lines }) =>
        lines.filter((line) => line.chosen && reachesAll(sender, line)),
      ).length,
    },
    fingerprint: fingerprintOf(plan),
  };
}

/** Each tick asks for the diff again, and the model is slow. */
const found = perVersion(() => new Map<string, Entry[]>());

async function nearestTo(view: View, sender: Sender, text: string): Promise<Entry[]> {
  const byText = found(view.state);
  const key = JSON.stringify([sender.project, text]);
  const accepts = (entry: Entry): boolean => mayName(sender, entry);
  const reach = { project: sender.project, alsoWithoutProject: true, accepts };
  const near = byText.get(key) ?? (await nearest(view, text, reach));
  byText.set(key, near);
  return near.filter((entry) => isCurrent(entry, view.now));
}

function lineOf(view: View, sender: Sender, line: PlannedLine, near: Entry[]): DiffLine {
  const { key, status, problem, item, options, targets, chosen, replacing } = line;
  // A line that is unticked keeps its height, so that nothing moves under the pointer.
  const option = chosen ?? (status === "new" ? options[0] : undefined);
  const note = option?.notes?.[0];
  const present = presenter(view);
  return {
    ...{ key, status, problem, item },
    actions: options.map(({ action }) => action),
    chosen: chosen?.action,
    targets: targets.map(present),
    strikes: chosen?.strikes?.map(({ id }) => id) ?? [],
    nearest: [...new Set([...near, ...((replacing && chosen?.strikes) || [])])].map(present),
    writes: note && { shelf: note.shelf ?? "journal", basis: note.basis },
    inherits: option?.inherits ?? [],
    remarks: [line.remark, option?.remark].filter((remark): remark is string => Boolean(remark)),
    reachesAll: reachesAll(sender, line),
  };
}

function reachesAll({ project }: Sender, { chosen, status, options, item, targets }: PlannedLine): boolean {
  const option = chosen ?? (status === "new" ? options[0] : undefined);
  const confirms = option?.action === "signal" && item.basis === "stated" && item.keyword === "RULE";
  return (
    project !== null &&
    ((confirms ? targets : option?.strikes) ?? []).some(({ attributes }) => attributes.project === null)
  );
}
