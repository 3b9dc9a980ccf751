/** Derives ahead of time what the usual calls would otherwise derive from all notes on their first use. */

import { breathe } from "../jobs/slices.ts";
import { BUDGET } from "../language/budget.ts";
import { onTopic } from "../log/state/chains.ts";
import { shortId, withText } from "../log/state/lookup.ts";
import type { State } from "../log/state/state.ts";
import { tallies } from "../log/state/tallies.ts";
import { listedNotes, mortalNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import type { KeyValues } from "../platform/ports.ts";
import { pathIndexOf } from "../search/about.ts";
import { indexOf } from "../search/index/text-index.ts";

/** Each takes a pass over all notes for each of its lists. The others are prepared when they are used. */
const MOST_PROJECTS = 4;

export async function prepareSearching(state: State): Promise<void> {
  (await indexOf(state)).vocabulary.spellings.fileAll();
  const steps = [
    () => shortId(state, ""),
    () => withText(state, ""),
    () => onTopic(state, null, ""),
    ...largestProjects(state).map((project) => () => listedNotes(state, project)),
  ];
  for (const step of steps) {
    await breathe();
    step();
  }
}

export async function prepareContexts(view: View, cache: KeyValues): Promise<void> {
  const [{ buildContext }, { tokenCounter }] = await Promise.all([
    import("../context/context.ts"),
    import("../language/tokens.ts"),
  ]);
  await tokenCounter(cache);
  mortalNotes(view.state);
  pathIndexOf(view.state);
  for (const project of largestProjects(view.state))
    await buildContext(view, project, { tokens: BUDGET.usual });
}

function largestProjects(state: State): (string | null)[] {
  const bySize = [...tallies(state)].sort(([, a], [, b]) => b.listed - a.listed);
  return bySize.slice(0, MOST_PROJECTS).map(([key]) => key);
}
