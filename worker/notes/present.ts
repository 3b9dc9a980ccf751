import { replyId } from "../log/format/ids.ts";
import { stampOf } from "../log/format/spell.ts";
import { conflictsOf } from "../log/state/chains.ts";
import { dayOf, type Entry, lastMet, STATE_LAST_KNOWN_AFTER, statusOf, timeOf } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { policyFinder } from "../salience/policy.ts";
import { occurrences, salience, tierOf } from "../salience/score.ts";
import type { Note } from "./note.ts";
import { isPasted } from "./pasted.ts";
import { heldFor, isLesson, lessonProgress } from "./visibility.ts";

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
      from: attributes.by ?? (isFromChat(state, entry) ? "a chat" : originInWords(attributes.origin)),
      held: heldFor(entry),
      checked: standing.checked,
      lastKnown: attributes.shelf === "state" && now - lastMet(entry) > STATE_LAST_KNOWN_AFTER,
      lesson: isLesson(entry) ? lessonProgress(entry, now) : undefined,
    };
  };
}

function originInWords(origin?: string): string | undefined {
  return origin && isPasted(origin) ? "pasted text" : origin;
}

/** A pasted reply leaves its stamp as the origin, which edits keep. Its derived id tells that from a typed origin. */
function isFromChat(state: State, { id, attributes: { origin } }: Entry): boolean {
  if (!origin || !/^(?:[0-9a-z]{3}|reply)$/.test(origin)) return false;
  const stamp = origin === "reply" ? "" : origin;
  return state.links.chainOf(id).some((member) => {
    const { text, attributes } = state.get(member) ?? {};
    return (
      text &&
      attributes?.origin === origin &&
      member === replyId(text, attributes.project, stamp, attributes.replaces)
    );
  });
}
