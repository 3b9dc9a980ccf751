/** What did not fit, and the last line, which says so. */

import { plural } from "../language/plural.ts";
import { isStopWord, termOf } from "../language/terms.ts";
import { foldedWords, isUnspaced } from "../language/words.ts";
import { compareText } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import { coverAround } from "../tree/cover.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { isIn } from "../tree/tree.ts";
import type { ContextDraft } from "./draft.ts";
import { isTeams } from "./place.ts";
import { type ListName, type Pool, RULES, SHELVED } from "./pool.ts";

const SAMPLE = 60;
const [MOST_TOPICS, READ_FOR_TOPICS] = [4, 20];
const TOPIC = /^\p{L}[\p{L}\p{M}]{3,17}$/u;
/** The gate holds secrets back, but the person may have let one through. */
const MAY_HOLD_KEY = /\S{20}|@/;
export const ADVICE = {
  inChat: "If you need one, ask me to search; don't guess.",
  withTools: "If you need one, use recall or zoom; don't guess.",
};

export interface LeftOut {
  /** Shareable notes that are neither printed nor under a summary. */
  count: number;
  rules: number;
  /** Those of `rules` that the person typed, stated or confirmed. They go first, so they alone do not fit. */
  ownRules: number;
  oldTasks: number;
  /** Pinned notes that are not printed whole. */
  pinned: number;
  /** Those under a summary. */
  summarised: number;
  /** The first of `count`, most wanted first. */
  sample: Entry[];
}

export function leftOutOf(draft: ContextDraft, pool: Pool, onlyRules = false): LeftOut {
  const isOfPool = (entry: Entry): boolean => !isTeams(draft.view, entry) && !entry.replaced;
  const lacking = (names: ListName[]): Entry[] =>
    [...pool.bySalience(names)].filter((entry) => !draft.has(entry));
  const [ownRules, oldTasks] = [lacking(["rules"]).length, lacking(["state"]).filter(pool.isOldTask).length];
  const printed = [...draft.printed, ...draft.skipped].filter(isOfPool);
  const rules = pool.count(RULES) - printed.filter(({ attributes }) => attributes.shelf === "rule").length;
  if (onlyRules) return { count: rules, rules, ownRules, oldTasks: 0, pinned: 0, summarised: 0, sample: [] };
  let summarised = 0;
  const lists: Iterable<Entry>[] = SHELVED.map((name) => pool.bySalience([name]));
  for (const project of pool.journals) {
    const journal = summarisedOf(draft.view, project);
    const spans = draft.blocks.filter(({ tree }) => tree.project === project).map(({ span }) => span);
    const isCovered = (at: number): boolean => spans.some((span) => isIn(span, at));
    const gaps = coverAround([journal.whole], spans).filter(({ start }) => !isCovered(start));
    summarised += spans.reduce((sum, span) => sum + journal.count(span), 0);
    summarised -= printed
      .map((entry) => journal.positionOf(entry))
      .filter((at) => isCovered(at) && journal.has(at)).length;
    lists.push(...gaps.reverse().map((gap) => journal.best(gap)));
  }
  const sample: Entry[] = [];
  for (const list of lists) {
    for (const entry of list) {
      if (sample.length === SAMPLE) break;
      if (!draft.printed.has(entry) && !draft.skipped.has(entry)) sample.push(entry);
    }
  }
  const pinned = pool.count(["pinned"]) - printed.filter(({ standing }) => standing.pinned).length;
  const count = pool.size - printed.length - summarised;
  return { count, rules, ownRules, oldTasks, pinned, summarised, sample };
}

/** The ways to say it, longest first. None if nothing was left out. */
export function lastLines(leftOut: LeftOut, body: string, advice: string): string[] {
  const { count, summarised, sample } = leftOut;
  if (count === 0) return summarised > 0 ? [`Left out: details of the summarised notes. ${advice}`] : [];
  const topics = topicsOf(sample, body);
  return Array.from({ length: topics.length + 1 }, (_, dropped) =>
    lastLine(leftOut, topics.slice(0, topics.length - dropped), advice),
  );
}

export function lastLine(
  { count, rules, ownRules, oldTasks }: Pick<LeftOut, "count" | "rules" | "ownRules" | "oldTasks">,
  topics: string[],
  advice: string,
): string {
  const among = [rules > 0 && plural(rules, "rule"), oldTasks > 0 && plural(oldTasks, "old open task")]
    .filter(Boolean)
    .join(" and ");
  const about = topics.length > 0 ? ` (${topics.join(", ")})` : "";
  const tight = ownRules > 0 ? " My own rules alone do not fit." : "";
  return `Left out: ${plural(count, "note")}${among && `, including ${among}`}${about}.${tight} ${advice}`;
}

/** Words to search for: common among the left-out notes, and not yet in the text. */
function topicsOf(sample: Entry[], body: string): string[] {
  const said = body.toLowerCase();
  const topics = new Map<string, { word: string; notes: number }>();
  for (const { text } of sample.slice(0, READ_FOR_TOPICS)) {
    if (MAY_HOLD_KEY.test(text)) continue;
    for (const word of new Set(foldedWords(text))) {
      const term = termOf(word);
      if (!TOPIC.test(word) || isUnspaced(word) || isStopWord(word) || said.includes(term.slice(0, -1)))
        continue;
      topics.set(term, { word: topics.get(term)?.word ?? word, notes: 1 + (topics.get(term)?.notes ?? 0) });
    }
  }
  return [...topics.values()]
    .sort((a, b) => b.notes - a.notes || b.word.length - a.word.length || compareText(a.word, b.word))
    .slice(0, MOST_TOPICS)
    .map(({ word }) => word);
}
