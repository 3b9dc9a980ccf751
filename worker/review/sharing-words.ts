/** The pairs of a project's notes that share rare words, found in one pass. */

import { inSlices, type Job } from "../jobs/slices.ts";
import { termsOf } from "../language/terms.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import { perState, type State } from "../log/state/state.ts";
import { statementFor, wordsAnswered } from "./similar.ts";

const NEWEST_READ = 20_000;
/** A longer note is no single statement. */
export const LONGEST_STATEMENT = 400;
const [HOLDERS_READ, PAIRS_FOR_EACH] = [16, 3];
/** The pairs of so many of the newest notes come first, however little they share. */
const RECENT = 60;

export interface Pair {
  earlier: Entry;
  later: Entry;
  /** Orders pairs, and is no probability. */
  likelihood: number;
}

const known = perState(() => ({ size: -1, pairs: [] as Pair[] }));
const terms = new WeakMap<Entry, string[]>();

export function termsIn(entry: Entry): string[] {
  if (!terms.has(entry)) terms.set(entry, [...new Set(termsOf(entry.text.slice(0, LONGEST_STATEMENT)))]);
  return terms.get(entry) as string[];
}

/** Those that share most come first. Struck notes are among them, so that answering a card leaves the list as it is. */
export async function pairsSharingWords(state: State, job: Job): Promise<Pair[]> {
  const size = state.entries.length;
  if (known(state).size === size) return known(state).pairs;
  const all = state.entries.filter((entry): entry is Entry => entry !== undefined && !entry.erased);
  const byProject = new Map<string | null, Entry[]>();
  for (const entry of all.sort(compareEntries)) {
    const { project } = entry.attributes;
    if (!byProject.get(project)?.push(entry)) byProject.set(project, [entry]);
  }
  const share = Math.min(1, NEWEST_READ / all.length);
  const found: Pair[][] = [];
  for (const notes of byProject.values())
    found.push(await pairsAmong(notes.slice(-Math.max(RECENT, share * notes.length)), job));
  const pairs = found.flat().sort((a, b) => b.likelihood - a.likelihood || compareEntries(b.later, a.later));
  Object.assign(known(state), { size, pairs });
  return pairs;
}

async function pairsAmong(notes: Entry[], job: Job): Promise<Pair[]> {
  const inSteps = (visit: (at: number) => void): Promise<void> =>
    inSlices(
      notes.length,
      (from, to) => {
        for (let at = from; at < to; at++) visit(at);
      },
      { job, step: "Comparing notes", size: 2000 },
    );
  const counts = new Map<string, number>();
  await inSteps((at) => {
    for (const term of termsIn(notes[at])) counts.set(term, (counts.get(term) ?? 0) + 1);
  });

  const holders = new Map<string, number[]>();
  const [weights, shared] = [new Float32Array(notes.length), new Float32Array(notes.length)];
  const pairs: Pair[] = [];
  await inSteps((at) => {
    const later = notes[at];
    const isRecent = at >= notes.length - RECENT;
    const answered =
      isRecent && later.text.length <= LONGEST_STATEMENT ? termsOf(wordsAnswered(statementFor(later))) : [];
    const met: number[] = [];
    for (const term of new Set([...termsIn(later), ...answered])) {
      const weight = Math.log(1 + notes.length / (counts.get(term) ?? Number.POSITIVE_INFINITY));
      const earlier = holders.get(term) ?? [];
      for (const other of earlier.slice(-HOLDERS_READ)) {
        if (shared[other] === 0 && weight > 0) met.push(other);
        shared[other] += weight;
      }
      earlier.push(at);
      holders.set(term, earlier);
      weights[at] += weight;
    }
    const overlap = (other: number): number => (2 * shared[other]) / (weights[other] + weights[at]);
    for (const other of best(met, overlap, isRecent ? 2 * PAIRS_FOR_EACH : PAIRS_FOR_EACH))
      pairs.push({ earlier: notes[other], later, likelihood: overlap(other) + Number(isRecent) });
    for (const other of met) shared[other] = 0;
  });
  return pairs;
}

/** Of equals, the newer. */
function best(places: number[], score: (place: number) => number, count: number): number[] {
  const order = (a: number, b: number): number => score(b) - score(a) || b - a;
  let kept: number[] = [];
  for (const place of places)
    if (kept.length < count || order(place, kept[count - 1]) < 0)
      kept = [...kept, place].sort(order).slice(0, count);
  return kept;
}
