/** Pairs of notes that are about the same thing. A pair is a mark, so reading them needs no model. */
import { fnv } from "../../log/flat/fnv.ts";
import { withRoom } from "../../log/flat/growing.ts";
import type { Derived, NoteChanges } from "../../log/state/derived.ts";
import { compareEntries, type Entry, isCurrent } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";

export interface NearPair {
  earlier: Entry;
  later: Entry;
  /** From 0 to 1. */
  nearness: number;
}

/** By the later note's `seq`: a hash of the id in its mark, or 0. */
class Marked implements Derived<Int32Array> {
  hashes: Int32Array;

  constructor(
    private readonly state: State,
    saved?: Int32Array,
  ) {
    this.hashes = saved ?? new Int32Array(0);
    for (const record of saved ? [] : state.otherRecords())
      if (record.type === "mark" && record.key === "near") this.file(state.get(record.id));
  }

  follow({ added, changed }: NoteChanges): void {
    for (const entry of [...added, ...changed]) this.file(entry);
  }

  saved(): Int32Array {
    return this.hashes;
  }

  private file(entry?: Entry): void {
    const [id] = entry ? this.state.marks.value(entry.id, "near").split(",") : [];
    if (!entry || !id) return;
    this.hashes = withRoom(this.hashes, entry.seq + 1);
    this.hashes[entry.seq] = fnv(id);
  }
}

/**
 * The pairs of current notes that the person has not told apart, nearest first; all, or those of one earlier note.
 * A note is the `later` of one pair at most. Private notes are among them: the caller decides who may see what.
 */
export function nearPairs(view: View, earlier?: Entry): NearPair[] {
  const { state } = view;
  const { hashes } = state.derived.get("near", (saved?: Int32Array) => new Marked(state, saved));
  const seqs = earlier ? [] : [...hashes.keys()].filter((seq) => hashes[seq] !== 0);
  const hash = fnv(earlier?.id ?? "") | 0;
  for (let at = earlier ? hashes.indexOf(hash) : -1; at >= 0; at = hashes.indexOf(hash, at + 1))
    seqs.push(at);
  return seqs
    .flatMap((seq) => pairEndingIn(view, state.entries.at(seq)) ?? [])
    .filter((pair) => pair.earlier === (earlier ?? pair.earlier))
    .sort((a, b) => b.nearness - a.nearness || compareEntries(b.later, a.later));
}

export function pairEndingIn({ state, now }: View, later?: Entry): NearPair | undefined {
  const [id, percent] = later ? state.marks.value(later.id, "near").split(",") : [];
  const earlier = id ? state.get(id) : undefined;
  if (!later || !earlier || compareEntries(earlier, later) >= 0) return undefined;
  const isApart =
    state.marks.value(later.id, "dismissed", id) || state.marks.value(id, "dismissed", later.id);
  if (isApart || !isCurrent(later, now) || !isCurrent(earlier, now)) return undefined;
  return { earlier, later, nearness: Number(percent) / 100 || 0 };
}
