/** The shape of a sentence: what it is about, what it says of that, and whether it tells of a change. */
import { IRREGULAR_PAST, LIST_LABELS, OCCASIONS, type Role, TASK_LABELS } from "./lexicon.ts";
import { lettersOf, type Token, tokensOf } from "./words.ts";

export interface Statement {
  text: string;
  tokens: Token[];
  /** Equal for two texts that differ only in case, spacing, punctuation, articles or naming the person. */
  letters: string;
  /** The words that carry its meaning, known verbs among them. */
  terms: Token[];
  /** Empty where it is about the person, or has no known verb to tell by. */
  subject: Token[];
  /** A link, a known verb or a word of change. */
  verb?: Token;
  /** The terms after the verb; all of them if there is none. */
  value: Token[];
  negated: boolean;
  /** It tells of something that happened, which no later note makes untrue. */
  event: boolean;
  task: boolean;
  asks: boolean;
  adds: boolean;
  changed: boolean;
  /** What it says is over, or lost to something else. */
  ended: Token[];
}

const CHANGES: Role[] = ["change", "switch", "end", "instead"];
const PREDICATES: Role[] = ["link", "one", "many", "past", "change", "switch", "end"];
/** Words of change that are no verbs, and so do not end a subject. */
const ADVERBS = /^(?:new|actually|again|нов)/;

/** These stand in for a verb, but not at the end of a clause. */
const NOW = /^(?:now|nowadays|these days|from now on)$/;

export function isTerm({ role, key }: Token): boolean {
  return role === "term" || isVerb({ role }) ? key !== "have" : false;
}

export function isVerb({ role }: Pick<Token, "role">): boolean {
  return role === "one" || role === "many";
}

export function statementOf(text: string): Statement {
  const said = text.replace(LIST_LABELS, "").replace(TASK_LABELS, "");
  const tokens = tokensOf(said);
  const at = verbAt(tokens);
  const verb = tokens[at] as Token | undefined;
  const before = tokens.slice(0, Math.max(0, at)).filter(isTerm);
  // "My new manager" is a change; "Jo met new people" is none.
  const firstTerm = tokens.findIndex(({ role }) => role === "term");
  const ended = endedIn(tokens);
  const changed =
    ended.length > 0 ||
    tokens.some(({ role, plain }, i) => CHANGES.includes(role) && (plain !== "new" || i < firstTerm));
  return {
    text,
    tokens,
    letters: lettersOf(text),
    terms: tokens.filter(isTerm),
    subject: before.length === 0 && verb ? thingChanged(tokens, at) : before,
    verb,
    value: tokens.slice(at + 1).filter(isTerm),
    negated: firstClause(tokens).some(({ role, negated }) => role === "not" || role === "end" || negated),
    event: changed ? isCountedDeed(tokens) : OCCASIONS.test(said) || isPast(tokens),
    task: TASK_LABELS.test(text),
    asks: /[?？]!?$/.test(text.trimEnd()),
    // "Too slow" adds nothing.
    adds: tokens.some(({ role, plain }, i) => role === "also" && (plain !== "too" || !isGoingOn(tokens, i))),
    changed,
    ended,
  };
}

/** The terms from a place up to the next preposition or pause. */
export function phraseAt(tokens: Token[], from: number): Token[] {
  const phrase: Token[] = [];
  for (const token of tokens.slice(from)) {
    if (isTerm(token)) phrase.push(token);
    else if (token.role === "pause" && phrase.length === 0) break;
    else if (phrase.length > 0 && token.role !== "filler" && token.role !== "definite") break;
  }
  return phrase;
}

export function firstClause(tokens: Token[]): Token[] {
  const pause = tokens.findIndex(({ plain }) => /^(?:,|but|because|since)$/.test(plain));
  return pause < 0 ? tokens : tokens.slice(0, pause);
}

function isGoingOn(tokens: Token[], at: number): boolean {
  return at + 1 < tokens.length && tokens[at + 1].role !== "pause";
}

function verbAt(tokens: Token[]): number {
  const label = tokens.findIndex(({ plain }) => plain === ":");
  if (label > 0) return label;
  let at = tokens.findIndex(
    ({ role, plain }, i) =>
      PREDICATES.includes(role) && !ADVERBS.test(plain) && (!NOW.test(plain) || isGoingOn(tokens, i)),
  );
  // "Longest run is 14 km": a verb's spelling that a link follows was a noun.
  const link = firstClause(tokens).findIndex(({ plain }) => /^(?:is|are|は|是)$/.test(plain));
  if (at > 0 && link > at && isVerb(tokens[at]) && (tokens[0].role !== "self" || tokens[link].plain === "是"))
    at = link;
  // "is now hosted": the last of a run of verbs says the most.
  for (let next = at + 1; at >= 0 && next < tokens.length && !isTerm(tokens[at]); next++) {
    const { role, plain } = tokens[next];
    if (role === "term" || role === "preposition" || role === "pause" || role === "definite") break;
    if (PREDICATES.includes(role) && !ADVERBS.test(plain) && !(plain === "now" && at < next)) at = next;
  }
  return at;
}

/** In "Raised the limit to 9", the limit. */
function thingChanged(tokens: Token[], at: number): Token[] {
  if (tokens[at].role !== "change" && tokens[at].role !== "switch") return [];
  const end = tokens.findIndex(({ role }, i) => i > at && (role === "preposition" || role === "pause"));
  // In "Adopting X, …", X is where the change leads.
  if (tokens[at].role === "switch" && tokens[end]?.role === "pause") return [];
  return end < 0 || / |now/.test(tokens[at].plain) ? [] : tokens.slice(at + 1, end).filter(isTerm);
}

function endedIn(tokens: Token[]): Token[] {
  const changes = tokens.some(({ role }) => role === "switch" || role === "change");
  for (const [at, { role, plain }] of tokens.entries()) {
    const contrasts = plain === "not" && tokens[at - 1]?.role === "pause";
    if (role === "instead" || contrasts || (changes && plain === "from")) return phraseAt(tokens, at + 1);
    if (role !== "end") continue;
    const passive = ["link", "past"].includes(tokens[at - 1]?.role) && !/ |ing$/.test(plain);
    const object = passive || tokens[at + 1]?.plain === "by" ? [] : phraseAt(tokens, at + 1);
    if (object.length > 0) return object;
    const clause = tokens.slice(0, at);
    return clause.slice(clause.findLastIndex((token) => token.role === "not") + 1).filter(isTerm);
  }
  return [];
}

/** "Removed 32 unused styles" tells of work that was done, whatever its verb says of change. */
function isCountedDeed([verb, count, thing]: Token[]): boolean {
  return verb.plain.endsWith("ed") && count?.type === "number" && thing?.role === "term";
}

function isPast(tokens: Token[]): boolean {
  if (tokens.some(({ plain }) => plain === "born")) return false;
  if (tokens.some(({ role }) => role === "past")) return true;
  const clause = firstClause(tokens);
  if (clause.some(({ role }) => role === "link")) return false;
  for (const { role, plain, key, type } of clause) {
    if (type || (role !== "term" && !isVerb({ role }))) continue;
    const stands = role === "one" && /^(?:based|employed|married|hosted|located|stored|assigned)/.test(plain);
    if (!stands && (IRREGULAR_PAST.has(plain) || /^\w{2,}[^e]ed\b|^[а-я]{2,}[аеиоя]л[аи]?$/.test(plain)))
      return true;
    if (role !== "term" || (plain.endsWith("s") && key !== plain && clause[0].plain === plain)) return false;
  }
  return false;
}
