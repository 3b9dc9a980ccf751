/** A card as a screen shows it. */

import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { saidBy } from "../notes/edit.ts";
import { inheritedBy } from "../notes/inheritance.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { policyOf } from "../salience/policy.ts";
import { forgottenAt } from "../salience/score.ts";
import type { Card, CardType } from "./card-types.ts";

const STRIKING: CardType[] = ["replacement", "mention", "request"];

export interface ReviewCard {
  type: CardType;
  /** A conflict's rivals, oldest first. Otherwise the note in doubt, then any note that puts it in doubt. */
  notes: Note[];
  /** For each note: what it would take over by replacing the others, in a person's words. */
  inherits: string[][];
  /** For a note that is fading: when it is, or was, forgotten. */
  fadesAt?: number;
  request?: { of: string; agent?: string; reason: string; project: string | null };
}

export function shown(view: View, { type, entries, request }: Card): ReviewCard {
  const { state, now } = view;
  const [first] = entries;
  const inherits = entries.map((heir) => {
    const older =
      type === "conflict" || (STRIKING.includes(type) && heir !== first)
        ? entries.filter((entry) => entry !== heir)
        : [];
    return [...new Set(older.flatMap((entry) => inheritedBy([entry], saidBy(heir, entry), now)))];
  });
  return {
    type,
    notes: entries.map(presenter(view)),
    inherits,
    fadesAt: type === "fading" ? forgottenAt(first, policyOf(state, first.attributes.project)) : undefined,
    request: request && {
      of: request.mark.of,
      agent: request.agent,
      reason: request.reason,
      project: projectName(state, request.project),
    },
  };
}
