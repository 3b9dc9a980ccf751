/** A plan as a screen shows it. */

import type { Basis, Shelf } from "../log/format/records.ts";
import { isKeyTaken, projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Item } from "./item.ts";
import type { PlannedLine, PlannedReply } from "./plan.ts";
import type { Action } from "./step.ts";

export interface DiffLine extends Pick<PlannedLine, "key" | "status" | "problem" | "remark"> {
  item: Item;
  /** For a `new` line, "Accept all" does the first. */
  actions: Action[];
  targets: Note[];
  /** Of the note that it would write. */
  writes?: { shelf: Shelf; basis?: Basis; project: string | null };
}

export interface ReplyDiff extends Pick<PlannedReply, "questions" | "problems"> {
  project: string | null;
  isNewProject: boolean;
  lines: DiffLine[];
}

export function diffOf(view: View, plan: PlannedReply[]): ReplyDiff[] {
  const { state } = view;
  const present = presenter(view);
  return plan.map(({ sender, lines, questions, problems }) => ({
    project: projectName(state, sender.project),
    isNewProject: sender.project !== null && !isKeyTaken(state, sender.project),
    questions,
    problems,
    lines: lines.map(({ key, status, problem, remark, item, options, targets }) => {
      const note = options[0]?.notes[0];
      return {
        ...{ key, status, problem, remark, item },
        actions: options.map(({ action }) => action),
        targets: targets.map(present),
        writes: note && {
          shelf: note.shelf ?? "journal",
          basis: note.basis,
          project: projectName(state, note.project ?? null),
        },
      };
    }),
  }));
}
