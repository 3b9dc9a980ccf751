import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import type { Reach } from "./query/matches.ts";
import { sharingTerms } from "./related.ts";

/** The current notes that a text seems to be about, nearest first; none if it is on a new subject. */
export function nearest(
  view: View,
  text: string,
  { limit = 3, ...reach }: Reach & { limit?: number },
): Promise<Entry[]> {
  return sharingTerms(view, text, { ...reach, limit });
}
