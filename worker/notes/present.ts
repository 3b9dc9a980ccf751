import { stampOf } from "../log/format/spell.ts";
import { conflictsOf } from "../log/state/chains.ts";
import { dayOf, type Entry, lastMet, STATE_LAST_KNOWN_AFTER, statusOf, timeOf } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { policyFinder } from "../salience/policy.ts";
import { occurrences, salience, tierOf } from "../salience/score.ts";
import { heldFor } from "./audience.ts";
import { isLesson, lessonProgress } from "./lessons.ts";
import type { Note } from "./note.ts";

const VIA_IN_WORDS: Record<string, string> = { chat: "a chat", paste: "pasted text" };

/** Turns entries into the notes that screens and scripts see. */
export function presenter(view: View): (entry: Entry) => Note {
  const { state, now } = view;
  const policyOf = policyFinder(state);
  return (entry) => {
    const { attributes, standing } = entry;
    const policy = policyOf(attributes.project);
    const score = salience(entry, policy, now);
    return {
      ...attributes,
      id: entry.id,
      text: entry.text,
      project: projectName(state, attributes.project),
      replaces: [...standing.replaces],
      status: statusOf(entry, now),
      conflictsWith: conflictsOf(view, entry).map(({ id }) => id),
      salience: score,
      tier: tierOf(score, policy),
      shortId: shortId(state, entry.id),
      written: stampOf(entry.line),
      time: timeOf(entry),
      day: dayOf(entry),
      occurrences: occurrences(entry),
      pinned: standing.pinned,
      excluded: standing.excluded,
      from: attributes.by ?? VIA_IN_WORDS[attributes.via ?? ""] ?? attributes.origin,
      held: heldFor(entry),
      checked: standing.checked,
      lastKnown: attributes.shelf === "state" && now - lastMet(entry) > STATE_LAST_KNOWN_AFTER,
      lesson: isLesson(entry) ? lessonProgress(entry, now) : undefined,
    };
  };
}
