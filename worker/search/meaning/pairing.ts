/** Marks each note with the older one that it may outdate. near-pairs.ts reads the marks. */
import { breathe, type Job, UNWATCHED } from "../../jobs/slices.ts";
import { fnv } from "../../log/flat/fnv.ts";
import { compareEntries, type Entry, isCurrent } from "../../log/state/entry.ts";
import { mayReachAgents } from "../../notes/audience.ts";
import { CACHED } from "./vector-cache.ts";
import type { Vectors } from "./vectors.ts";

/** A pair stands in every context and is dealt in Review, so it must be nearer than an offer in the composer. */
const NEAR_ENOUGH = 0.4;

/** Hashes of the ids of the notes that were looked at. Losing them only costs another look. */
const looked = new WeakMap<Vectors, Set<number>>();

/** Looks at up to `most` notes that have a vector, newest first. Gives the number still to look at. */
export async function pairSome(vectors: Vectors, most: number, job: Job = UNWATCHED): Promise<number> {
  const { state } = vectors;
  const { ledger, platform } = vectors.cache.host;
  const { cache } = platform.store;
  const key = `${CACHED}${vectors.cache.model.id}/paired`;
  const stored = looked.has(vectors) ? undefined : await cache.get(key).catch(() => undefined);
  const done = looked.get(vectors) ?? new Set(stored instanceof Uint32Array ? stored : []);
  looked.set(vectors, done);
  const now = platform.clock.now();
  const isDue = (entry: Entry): boolean =>
    !done.has(fnv(entry.id)) && isCurrent(entry, now) && !state.marks.get(entry.id, "near");
  const due = [...state.entries].filter(isDue);
  if (due.length === 0) return 0;

  const turn = due.slice(-most);
  const marks: { target: string; key: string; value: string }[] = [];
  for (const later of turn) {
    const value = pairOf(later, vectors, now);
    if (value) marks.push({ target: later.id, key: "near", value });
    await breathe();
  }
  if (marks.length > 0) {
    await ledger.commit((writer) => {
      for (const mark of marks) if (!writer.state.marks.get(mark.target, "near")) writer.mark(mark);
    });
  }
  for (const { id } of turn) done.add(fnv(id));
  await cache.set(key, Uint32Array.from(done)).catch(() => {});
  job.progress("Comparing your notes", done.size, done.size + due.length - turn.length);
  return due.length - turn.length;
}

function pairOf(later: Entry, vectors: Vectors, now: number): string | undefined {
  const vector = vectors.of(later.seq);
  const { project, shelf } = later.attributes;
  const isShared = mayReachAgents(later);
  const mayBeOutdated = (seq: number): boolean => {
    const earlier = vectors.state.entries.at(seq);
    // Events do not outdate each other, and neither do notes that were written together.
    if (earlier?.attributes.project !== project || earlier.written === later.written) return false;
    if (shelf === "journal" && earlier.attributes.shelf === "journal") return false;
    // A note has one pair, which should not be lost on one that no context holds.
    return (
      compareEntries(earlier, later) < 0 && isCurrent(earlier, now) && (!isShared || mayReachAgents(earlier))
    );
  };
  const [near] = vector ? vectors.closest(vector, 1, mayBeOutdated) : [];
  const nearness = near && Math.min(1, vectors.nearness(near.cosine));
  if (!near || nearness < NEAR_ENOUGH) return undefined;
  return `${vectors.state.entries.at(near.seq)?.id},${Math.round(100 * nearness)}`;
}
