/** What replies and linked folders use until they read handoffs/store.ts. */
import { perState, type State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import type { Handed, Handoff } from "./handoffs/handed.ts";
import { markCopy, markedHandoffs } from "./handoffs/marks.ts";

export { type Handed, handedBlock } from "./handoffs/handed.ts";
export { changedSinceHandoff } from "./handoffs/since.ts";

const unrecorded = perState((): Handed[] => []);

export function recordHandoff(writer: Writer, handed: Handed): void {
  markCopy(writer, handed);
}

export function handoffsOf(state: State): readonly Handoff[] {
  return markedHandoffs(state);
}

export function rememberUnrecorded(state: State, handed: Handed): void {
  unrecorded(state.present ?? state).unshift(handed);
}

export function handoffByStamp(state: State, stamp: string, project?: string | null): Handed | undefined {
  return [...unrecorded(state), ...handoffsOf(state)].find(
    (handed) => handed.stamp === stamp && (project === undefined || handed.project === project),
  );
}
