/** The signs that a later statement makes an earlier one untrue. */
import { QUALITY } from "./lexicon.ts";
import { holds, within, without } from "./overlap.ts";
import { firstClause, isTerm, isVerb, phraseAt, type Statement } from "./statement.ts";
import type { Token } from "./words.ts";

/** The most terms by which two statements differ while their frame is still the same. */
const SLOT_SIZE = 4;

/** The terms of the earlier statement that the later one gave up: the old thing. */
export function oldThing(earlier: Statement, later: Statement): Token[] {
  const ended = within(earlier.terms, later.ended);
  const gone = without(earlier.value, later.terms);
  const names = [ended, gone, earlier.value].map((terms) => terms.filter(({ type }) => type === "name"));
  const isTarget = (token: Token): boolean => holds(targetOf(later), token) || holds(later.subject, token);
  const choices = [
    names[0],
    ended,
    names[1],
    later.changed ? names[2].filter((t) => !isTarget(t)) : [],
    gone,
  ];
  return choices.map((terms) => terms.filter((term) => !isVerb(term))).find(({ length }) => length > 0) ?? [];
}

/** "Set a new <the earlier subject> of <another number>": it happened, and still changes what is so. */
export function isNewRecord(
  { subject }: Statement,
  { tokens }: Statement,
  gone: Token[],
  come: Token[],
): boolean {
  const at = tokens.findIndex(({ plain }) => plain === "new");
  if (at < 0 || subject.length < 2 || without(subject, tokens).length > 0) return false;
  const isNumber = ({ type }: Token): boolean => type === "number";
  return within(phraseAt(tokens, at + 1), subject).length > 0 && gone.some(isNumber) && come.some(isNumber);
}

/** One says "not" of just what the other says. */
export function denies(earlier: Statement, later: Statement): boolean {
  if (earlier.negated === later.negated) return false;
  const [no, yes] = later.negated ? [later, earlier] : [earlier, later];
  const denied = firstClause(no.tokens).filter((token) => isTerm(token) && token.key !== "use");
  const sameSubject = earlier.subject.length > 0 === later.subject.length > 0 || !yes.verb || !no.verb;
  const isCentral =
    denied.length * 2 >= yes.terms.length || (no === later && denied.every(({ type }) => type === "name"));
  return sameSubject && denied.length > 0 && isCentral && without(denied, yes.terms).length === 0;
}

/** Each has a subject that the other does not name. */
export function isAboutAnother(earlier: Statement, later: Statement): boolean {
  const stranger = without(later.subject, earlier.terms).length > 0;
  const isOwn = /^(?:i|user)$/.test(later.tokens[0].plain) || later.tokens[1]?.plain === "user";
  if (isOwn && earlier.verb?.key === "live") return without(earlier.subject, later.terms).length > 0;
  if (earlier.subject.length === 0) return stranger && earlier.verb !== undefined && isVerb(earlier.verb);
  return stranger && without(earlier.subject, later.terms).length > 0;
}

export function endsIt(earlier: Statement, later: Statement): boolean {
  const [first, ...rest] = withoutWhen(later.ended);
  if (!first || earlier.negated || within(earlier.ended, later.ended).length > 0) return false;
  const opensWithVerb = rest.length > 0 && (isVerb(first) || first.plain.endsWith("ing"));
  const thing = opensWithVerb ? rest : [first, ...rest];
  const met = within(thing, earlier.terms);
  if (met.length === 0) return false;
  const isNamed = within(earlier.value, met).some(({ type }) => type === "name");
  // One shared word of a long note is chance.
  if (!isNamed && (met.length < thing.length || met.length * SLOT_SIZE < earlier.terms.length)) return false;
  // A liking outlives the thing liked, and so does a fact that only starts with the same word.
  if (earlier.verb?.key === "like" && first.key !== "like") return false;
  return within(met, earlier.value).length > 0 || without(earlier.subject, thing).length === 0;
}

/** Without "in March" and "last month". */
function withoutWhen(terms: Token[]): Token[] {
  const last = terms.findIndex(({ plain }) => plain === "last");
  return (last < 0 ? terms : terms.slice(0, last)).filter(({ type }) => type !== "time");
}

export function changesIt(earlier: Statement, later: Statement, gone: Token[], come: Token[]): boolean {
  const { subject, verb, value } = earlier;
  const target = targetOf(later);
  const stays = target.length > 0 && without(target, earlier.terms).length === 0;
  if (stays || come.length === 0) return false;
  const sameSubject = without(subject, later.subject).length + without(later.subject, subject).length === 0;
  const answers =
    !(verb?.key === "employer" && verb.role === "switch") &&
    later.tokens.some(({ role, key }) => role === "switch" && key === verb?.key);
  if (answers && sameSubject && target.some(({ type, key }) => type === "name" || key > "\u0e00"))
    return true;

  const lost = within(value, gone);
  const typed = lost.some(({ type }) => type && come.some((term) => alike(type, term.type)));
  const named = within(subject, later.terms).length;
  const covered =
    named * 3 >= subject.length * 2 || (named > 0 && without(later.subject, subject).length === 0);
  if (subject.length > 0 && covered && lost.length > 0) {
    const otherVerb =
      verb &&
      later.verb &&
      isVerb(later.verb) &&
      later.verb.key !== verb.key &&
      (isVerb(verb) || later.verb.role === "many");
    const plainValue =
      verb?.role === "link" && lost.every(({ type, plain }) => !type && !QUALITY.test(plain));
    // "Staging" and "the staging database" are two things, when the second comes with a name of its own.
    const hasName = (terms: Token[]): boolean => terms.some(({ type }) => type === "name");
    const isNarrower = without(later.subject, earlier.terms).length > 0 && hasName(come) && !hasName(lost);
    const isBrief = lost.length <= SLOT_SIZE + 1 && come.length <= SLOT_SIZE + 1;
    if (!otherVerb && !isNarrower && isBrief && (typed || (plainValue && target.length > 0))) return true;
  }
  const names = value.filter(({ type }) => type === "name");
  // "Switching to B, A is too slow": the old choice is named, and is not where the change leads.
  const choice = names.length > 0 ? names : value;
  const leftBehind = without(without(later.terms, target), later.subject);
  const switches = later.tokens.some(({ role, key }) => role === "switch" && key !== "employer");
  const namesOldChoice = target.length > 0 && choice.length > 0 && without(choice, leftBehind).length === 0;
  if (verb?.key !== "like" && ((switches && namesOldChoice) || givesReason(later, names, come))) return true;
  const kept = earlier.terms.length - gone.length;
  return subject.length === 0 && typed && verb?.role !== "many" && kept > 0 && kept >= gone.length / 2;
}

/** "Now on B, A was slow": a change to a new name, and the old one only in the clause that says why. */
function givesReason({ tokens, subject }: Statement, old: Token[], come: Token[]): boolean {
  const opening = firstClause(tokens);
  const isChange = opening.some(({ role }) => role === "change" || role === "switch");
  const isNamed = within(opening, come).some(({ type }) => type === "name");
  const isReason = old.length > 0 && without(old, tokens.slice(opening.length)).length === 0;
  return subject.length === 0 && isChange && isNamed && isReason && within(old, opening).length === 0;
}

/** What a change leads to: the phrase after its "to". */
function targetOf({ tokens }: Statement): Token[] {
  const cue = tokens.findIndex(({ role }) => role === "switch" || role === "change");
  if (cue < 0) return [];
  const to = tokens.findIndex(
    ({ plain }, at) => at >= cue && /(?:^| )(?:to|into|with|nach|в|на)$/.test(plain),
  );
  return to >= 0 || tokens[cue].role === "switch" ? phraseAt(tokens, Math.max(to, cue) + 1) : [];
}

/** The same frame, with another answer in a slot that holds one at a time. */
export function refillsSlot(earlier: Statement, later: Statement, gone: Token[], come: Token[]): boolean {
  const { verb } = earlier;
  const subjectGone = within(gone, earlier.subject).length;
  const subjectCome = within(come, later.subject).length;
  if (subjectGone > 0 && subjectCome > 0) return false;
  if (subjectGone + subjectCome > 0 && within(earlier.subject, later.subject).length < 2) return false;
  const [lost, won] = [without(gone, earlier.subject), without(come, later.subject)];
  if (lost.length === 0 || won.length === 0 || [lost[0], won[0]].some((t) => t === verb || t === later.verb))
    return false;

  const shared = within(earlier.terms, later.terms);
  if (lost.length + won.length > Math.max(SLOT_SIZE + 1, 1.5 * shared.length)) return false;
  const sameType = alike(lost[0].type, won[0].type);
  const measured = [...lost, ...won].every(({ type }) => type && type !== "name") && sameType;
  const inValue = ({ tokens, verb }: Statement, token: Token): boolean =>
    phraseAt(tokens, tokens.indexOf(verb as Token) + 1).includes(token);
  const isOtherMeans = lost.length + won.length <= 3 && isMeans(earlier, lost[0]) && isMeans(later, won[0]);
  if (!verb || verb.role === "change" || verb.role === "switch")
    return (measured || isOtherMeans) && earlier.terms[0].key === later.terms[0].key;
  if (verb.role === "many" && verb.key !== "have" && verb.key !== "use") return false;
  if (later.verb && isVerb(later.verb) && later.verb.key !== verb.key) return false;
  if (measured) return true;
  if (!later.verb || !inValue(earlier, lost[0]) || !inValue(later, won[0]))
    return verb.role === "link" && isOtherMeans;
  const framed = within(earlier.value, later.value).length > 0;
  const onlyValue = lost.every((t) => inValue(earlier, t)) || won.every((t) => inValue(later, t));
  if (verb.key === "have") return false;
  if (verb.key === "use") return onlyValue && (framed || later.changed);
  if (verb.key === "prefer") return onlyValue && (framed || sameType || lost.length + won.length === 2);
  if (verb.role === "one") return verb.key === "lead" || verb.key === "run" ? sameType : true;
  if (earlier.subject.length === 0)
    return onlyValue && (later.changed || (framed && lost.length === 1 && won.length === 1));
  // Under a one-word label, two plain phrases are two items of a list.
  if (verb.plain === ":")
    return framed || earlier.subject.length > 1 || [...lost, ...won].some(({ type }) => type);
  if (sameType) return true;
  // A time and a place answer different questions.
  if ([lost[0], won[0]].some(({ type }) => type && type !== "name")) return false;
  // One can be a doctor and a father.
  const isOneOfMany = ({ tokens, verb }: Statement): boolean =>
    /^an?$/.test(tokens[tokens.indexOf(verb as Token) + 1]?.plain);
  if (!framed && (isOneOfMany(earlier) || isOneOfMany(later))) return false;
  const describes = [lost[0], won[0]].some(({ type, plain }) => !type && QUALITY.test(plain));
  const isBareName = earlier.subject.length === 1 && earlier.tokens[0] === earlier.subject[0];
  return !describes && (!isBareName || lost.length + won.length <= (framed ? 3 : 2));
}

function isMeans({ tokens }: Statement, token: Token): boolean {
  return /^(?:with|via|through|using|by)$/.test(tokens[tokens.indexOf(token) - 1]?.plain);
}

/** Dates mix numbers and the names of days and months. */
function alike(a: string | undefined, b: string | undefined): boolean {
  const kind = (type?: string): string | undefined => (type === "time" ? "number" : type);
  return a !== undefined && kind(a) === kind(b);
}
