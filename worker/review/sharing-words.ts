/** The pairs of a project's notes that share rare words, found without a search for each. */

import { inSlices, type Job } from "../jobs/slices.ts";
import { termsOf } from "../language/terms.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import { perState, type State } from "../log/state/state.ts";
import { indexOf } from "../search/index/text-index.ts";
import { statementFor, wordsAnswered } from "./similar.ts";

const NEWEST_READ = 20_000;
/** A longer note is no single statement. */
export const LONGEST_STATEMENT = 400;
const WORDS_READ = 70;
const [HOLDERS_READ, PAIRS_FOR_EACH] = [12, 2];
/** So many of a project's newest notes get more pairs, in a list of their own that older ones cannot crowd. */
const [RECENT, PAIRS_FOR_RECENT] = [60, 6];

export interface Pair {
  earlier: Entry;
  later: Entry;
  /** Orders pairs, and is no probability. */
  likelihood: number;
}

type Lists = [recent: Pair[], older: Pair[]];

const known = perState(() => ({ size: -1, lists: [[], []] as Lists }));

/** Those that share most come first. Struck notes are among them, so that answering a card leaves the lists as they are. */
export async function pairsSharingWords(state: State, job: Job): Promise<Lists> {
  const size = state.entries.length;
  // Of this era: the lists may outlast an erasure, and must then not be kept.
  const kept = known(state);
  if (kept.size === size) return kept.lists;
  const all = [...state.entries].filter(({ erased }) => !erased);
  const byProject = new Map<string | null, Entry[]>();
  for (const entry of all.sort(compareEntries)) {
    const { project } = entry.attributes;
    if (!byProject.get(project)?.push(entry)) byProject.set(project, [entry]);
  }
  const share = Math.min(1, NEWEST_READ / all.length);
  const lists: Lists = [[], []];
  for (const notes of byProject.values())
    await addPairs(state, notes.slice(-Math.max(RECENT, share * notes.length)), lists, job);
  for (const pairs of lists)
    pairs.sort((a, b) => b.likelihood - a.likelihood || compareEntries(b.later, a.later));
  Object.assign(kept, { size, lists });
  return lists;
}

async function addPairs(state: State, notes: Entry[], [recent, older]: Lists, job: Job): Promise<void> {
  const isRecent = (at: number): boolean => at >= notes.length - RECENT;
  const inSteps = (visit: (at: number) => void): Promise<void> => {
    const slice = (from: number, to: number): void => {
      for (let at = from; at < to; at++) visit(at);
    };
    return inSlices(notes.length, slice, { job, step: "Comparing notes", size: 2000 });
  };
  // Its cache of words spares stemming them again.
  const { vocabulary } = await indexOf(state);
  const byTerm = new Map<number, number[]>();
  const termsAt: number[][][] = [];
  await inSteps((at) => {
    termsAt[at] = [];
    // Reading a note that was erased meanwhile would teach the index its words again.
    if (!state.entries.holds(notes[at].seq)) return;
    const { text } = notes[at];
    const terms = vocabulary.read(text).slice(0, WORDS_READ);
    if (isRecent(at) && text.length <= LONGEST_STATEMENT)
      for (const term of termsOf(wordsAnswered(statementFor(notes[at]))))
        terms.push(vocabulary.numberOf(term) ?? -1);
    for (const term of terms) {
      if (term < 0 || vocabulary.isStopTerm(term)) continue;
      if (!byTerm.has(term)) byTerm.set(term, []);
      const holders = byTerm.get(term) as number[];
      if (holders.at(-1) === at) continue;
      holders.push(at);
      termsAt[at].push(holders);
    }
  });

  const [weights, shared] = [new Float32Array(notes.length), new Float32Array(notes.length)];
  const passed = new Map<number[], number>();
  await inSteps((at) => {
    const met: number[] = [];
    for (const holders of termsAt[at]) {
      const weight = Math.log(1 + notes.length / holders.length);
      const own = passed.get(holders) ?? 0;
      passed.set(holders, own + 1);
      weights[at] += weight;
      for (let i = Math.max(0, own - HOLDERS_READ); i < own; i++) {
        if (shared[holders[i]] === 0) met.push(holders[i]);
        shared[holders[i]] += weight;
      }
    }
    for (const other of met) shared[other] *= 2 / (weights[other] + weights[at]);
    for (
      let left = Math.min(met.length, isRecent(at) ? PAIRS_FOR_RECENT : PAIRS_FOR_EACH);
      left > 0;
      left--
    ) {
      let best = met[0];
      for (const other of met) if ((shared[other] - shared[best] || other - best) > 0) best = other;
      (isRecent(at) ? recent : older).push({
        earlier: notes[best],
        later: notes[at],
        likelihood: shared[best],
      });
      shared[best] = 0;
    }
    for (const other of met) shared[other] = 0;
  });
}
