/** An action names the version that its screen showed. Another tab, device or agent may have moved on since. */
import { chainOf } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import type { State } from "../log/state/state.ts";

/** A note that was moved or dated anew is the same note. With `latest`, so is one that was reworded, or whose edit was undone. */
export function versionMeant(state: State, id: string, latest = false): Entry {
  let shown = latest ? state.get(id) : undefined;
  for (const seen = new Set(); shown?.standing.undone && !seen.has(shown); ) {
    seen.add(shown);
    shown = state.get(shown.standing.replaces[0] ?? "");
  }
  const entry = findNote(state, shown?.id ?? id);
  const newest = newestOf(state, entry);
  return latest || newest.text === entry.text ? newest : entry;
}

export function newestOf(state: State, entry: Entry): Entry {
  return (entry.replaced && chainOf(state, entry).findLast(({ replaced }) => !replaced)) || entry;
}

export function successorsOf(state: State, { id }: Entry): Entry[] {
  return state.listed(state.links.newerThan(id));
}
