import { indexWords, isStopWord, termOf } from "../language/terms.ts";
import { MAX_TEXT } from "../log/format/records.ts";
import { compareEntries, type Entry, isCurrent } from "../log/state/entry.ts";
import { withText } from "../log/state/lookup.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { sharingTerms, termCounts } from "../search/related.ts";
import { areDismissed } from "./cards.ts";
import { relationOf, type Verdict } from "./relation.ts";
import { type Statement, statementOf } from "./statement.ts";

const BY_TERMS = 24;
/** A change or a very short text may share no word with what it replaces, so the newest notes are read too. */
const NEWEST = 60;
/** Searched for beside the text, when it tells of a change that answers this verb. */
const WORDS_OF_VERB: Record<string, string> = { live: "lives based resides", employer: "works employed" };
const [POSTINGS_READ, FEWEST_WORDS] = [10_000, 3];
const MOST_SUGGESTIONS = 5;
const STATEMENTS_KEPT = 5000;

export interface Likeness extends Verdict {
  entry: Entry;
}

export interface Among {
  /** A project's key; undefined for all. */
  project?: string | null;
  includePrivate?: boolean;
}

/** The current notes that a new text seems to repeat or replace, the likeliest first. It only ever suggests. */
export async function findSimilar(view: View, text: string, among: Among = {}): Promise<Likeness[]> {
  const said = text.slice(0, 2 * MAX_TEXT).normalize("NFC");
  if (said.trim() === "") return [];
  const { project, includePrivate = false } = among;
  const accepts = (entry: Entry): boolean =>
    (project === undefined || entry.attributes.project === project) &&
    (includePrivate || !entry.attributes.private);
  const later = statementOf(said);
  const newest =
    later.changed || later.terms.length <= 2 ? listedNotes(view.state, project).slice(-NEWEST) : [];
  const query = await tellingWords(view, `${said} ${wordsAnswered(later)}`);
  const reach = { project, includePrivate, limit: BY_TERMS };
  const twins = withText(view.state, said).slice(-BY_TERMS);
  const near = new Set([...(await sharingTerms(view, query, reach)), ...twins, ...newest]);

  const found: Likeness[] = [];
  for (const entry of near) {
    if (!isCurrent(entry, view.now) || !accepts(entry)) continue;
    // The text may be that of a note whose suggestions were already turned down.
    if (entry.text !== said && twins.some((twin) => areDismissed(view.state, entry, twin))) continue;
    const verdict: Verdict | undefined =
      entry.text === said ? { relation: "repeats", strength: 1 } : relationOf(statementFor(entry), later);
    if (verdict) found.push({ entry, ...verdict });
  }
  found.sort((a, b) => b.strength - a.strength || compareEntries(b.entry, a.entry));
  return found.slice(0, MOST_SUGGESTIONS);
}

/** "Moved to Cork" answers "lives in Ghent", with which it shares no word. */
export function wordsAnswered({ tokens }: Statement): string {
  return tokens.map(({ role, key }) => (role === "switch" && WORDS_OF_VERB[key]) || "").join(" ");
}

/** The text's rarest words, as many as a fixed amount of reading pays for. In a small notebook that is all. */
async function tellingWords({ state }: View, text: string): Promise<string> {
  const countOf = await termCounts(state);
  const words = [...new Set(indexWords(text))]
    .filter((word) => !isStopWord(word))
    .map((word) => ({ word, count: countOf(termOf(word)) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => a.count - b.count);
  let read = 0;
  const affordable = words.filter(({ count }, at) => {
    read += count;
    return at < FEWEST_WORDS || read <= POSTINGS_READ;
  });
  return affordable.map(({ word }) => word).join(" ");
}

let statements = new WeakMap<Entry, Statement>();
let statementCount = 0;

/** Kept by entry, so that an erased note's words go with it. */
export function statementFor(entry: Entry): Statement {
  let statement = statements.get(entry);
  if (statement) return statement;
  if (++statementCount > STATEMENTS_KEPT) [statements, statementCount] = [new WeakMap(), 1];
  statement = statementOf(entry.text);
  statements.set(entry, statement);
  return statement;
}
