/** A card as a screen shows it. */

import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { saidBy } from "../notes/edit.ts";
import { inheritedBy } from "../notes/inheritance.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Card } from "./card-types.ts";

export interface ReviewCard extends Omit<Card, "entries" | "request"> {
  notes: Note[];
  /** For each note: what it would take over by replacing the others, in a person's words. */
  inherits: string[][];
  /** How often agents and chats were given the first note lately. */
  given?: number;
  request?: { of: string; agent?: string; reason: string; project: string | null };
}

export function shown(view: View, { type, entries, request, ...rest }: Card): ReviewCard {
  const { state, now } = view;
  const [first] = entries;
  const inherits = entries.map((heir) => {
    const older =
      type === "conflict" || (type !== "unmerged" && heir !== first)
        ? entries.filter((entry) => entry !== heir)
        : [];
    return [...new Set(older.flatMap((entry) => inheritedBy([entry], saidBy(heir, entry), now)))];
  });
  return {
    ...rest,
    type,
    notes: entries.map(presenter(view)),
    inherits,
    request: request && {
      of: request.mark.of,
      agent: request.agent,
      reason: request.reason,
      project: projectName(state, request.project),
    },
  };
}
