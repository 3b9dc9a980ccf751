import { MAX_TEXT } from "../log/format/records.ts";
import { type Entry, isCurrent } from "../log/state/entry.ts";
import { withText } from "../log/state/lookup.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isConfidential } from "../notes/audience.ts";
import { nearest } from "../search/nearest.ts";
import { areDismissed } from "./cards.ts";
import { type Relation, relationOf } from "./relation.ts";

const [COMPARED, MOST_SUGGESTIONS] = [20, 5];

/** The current notes that a new text seems to repeat or replace, the nearest first. It only ever suggests. */
export async function findSimilar(
  view: View,
  text: string,
  { project, includePrivate = false }: { project?: string | null; includePrivate?: boolean } = {},
): Promise<{ entry: Entry; relation: Relation }[]> {
  const twins = withText(view.state, text).slice(-COMPARED);
  // The text may be that of a note whose suggestions were already turned down.
  const isOpen = (entry: Entry): boolean =>
    (includePrivate || !isConfidential(entry)) &&
    !twins.some((twin) => areDismissed(view.state, entry, twin));
  const near = await nearest(view, text, { project, includePrivate, byWording: true, limit: COMPARED });
  // "Shortsighted" shares no word with "short-sighted".
  return (near.length > 0 ? near : listedNotes(view.state, project).slice(-COMPARED))
    .flatMap((entry) => {
      const relation =
        isCurrent(entry, view.now) && isOpen(entry) && relationOf(entry.text, text.slice(0, 2 * MAX_TEXT));
      return relation ? { entry, relation } : [];
    })
    .slice(0, MOST_SUGGESTIONS);
}
