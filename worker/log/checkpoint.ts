/** The folded state and what was derived from it, as a cache. Whatever is wrong with it, the log is folded anew. */
import type { Zone } from "../language/day.ts";
import type { Cursor, Store } from "../platform/ports.ts";
import { fromBytes, toBytes } from "./flat/bytes.ts";
import { type SavedState, State } from "./state/state.ts";

export interface Checkpoint {
  state: State;
  /** The lines after it are not in the state. */
  cursor: Cursor;
}

export async function loadCheckpoint(
  store: Store,
  build: string,
  zone: Zone,
): Promise<Checkpoint | undefined> {
  try {
    const kept = await store.checkpoint();
    const saved = kept && (fromBytes(kept.bytes, build) as SavedState | undefined);
    return kept && saved && { state: new State(zone, undefined, saved), cursor: kept.cursor };
  } catch {
    return undefined;
  }
}

/** A failure, say on a full disk, costs the next opening time, and nothing else. */
export function saveCheckpoint(store: Store, build: string, { state, cursor }: Checkpoint): Promise<void> {
  const parts = toBytes(state.saved(), build);
  state.derived.unsavedWork = 0;
  return store.keepCheckpoint(parts, cursor).catch(() => {});
}
