/** Which new and changed lines start private, because they may descend from what the person kept from agents. */
import { tellingAmong } from "../../language/function-words.ts";
import { textHalf } from "../../log/format/ids.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { timelineOf } from "../../log/state/timeline.ts";
import { isPrivate } from "../../notes/audience.ts";
import { headingsOf } from "../../notes/condition.ts";
import { comparedWords, likeness, shareIn, sharersAmong } from "../likeness.ts";
import { erasedSections, mayHoldErased, wasErased } from "./erased.ts";
import { GONE, isGone, latestOf } from "./sources.ts";
import type { FilePlan, Step } from "./step.ts";
import { holds, isAboutAnother, wordingOf } from "./successors.ts";

export interface Past {
  plan: FilePlan;
  /** The file's source and those that it may be, and their notes. */
  sources: readonly string[];
  related: readonly Entry[];
  /** Those whose lines are still in the file. */
  held: ReadonlySet<string>;
}

/** What the files of an import hid. */
interface Hidden {
  notes: Entry[];
  hasErased: boolean;
  /** A hidden line has just left, and may have turned into any other. */
  isAstray: boolean;
}

export function addCautions(pasts: readonly Past[], state: State, anew = false): void {
  const steps = pasts.flatMap(({ plan }) => plan.steps);
  if (steps.length === 0) return;
  const successors = new Map(steps.flatMap((step) => step.replaces.map((entry) => [entry, step] as const)));
  const isHidden = (entry: Entry): boolean => latestOf(state, entry).some(isPrivate);
  const isLost = (entry: Entry): boolean => {
    const [old, words] = [entry.text, successors.get(entry)?.note.text ?? ""].map(comparedWords);
    return words.size < old.size && isHidden(entry);
  };
  const stillErased = new Set(
    steps.flatMap(({ change, note }) => (change === "erased" ? textHalf(note.id) : [])),
  );
  const owns = pasts.map((past): Hidden => {
    const { plan, related, held } = past;
    const erased = anew ? [] : erasedOf(past, state);
    const left = erased.filter((id) => !stillErased.has(textHalf(id)) && !state.marks.value(id, GONE));
    const own = ["", ...plan.source.names, ...plan.source.same];
    if (!plan.reading.incomplete)
      plan.erasedLeft = left.filter((id) => own.includes(state.marks.value(id, "from")));
    const notes = related.filter(isHidden);
    const hasLeft = notes.some((entry) => !held.has(entry.id) && !isGone(state, entry) && isLost(entry));
    return { notes, hasErased: erased.length > 0, isAstray: hasLeft || left.length > 0 };
  });
  const lost = pasts.flatMap(({ plan }) => plan.left.filter(isLost));
  const hasErased = pasts.some(({ plan }) => plan.erasedLeft.length > 0);
  const isLikePrivate = privateLikeness(state);
  for (const [index, past] of pasts.entries()) {
    const own = owns[index];
    const hidden = {
      notes: own.notes.concat(lost),
      hasErased: own.hasErased || hasErased,
      isAstray: own.isAstray || hasErased || lost.length > 0,
    };
    const why = own.notes.length > 0 || own.hasErased ? "source" : hidden.isAstray ? "moved" : undefined;
    const [mayHoldEnded, adds] = [endedTest(past, state, anew), additionsTest(hidden, state)];
    const cautionOf = (step: Step): Step["caution"] => {
      const { id, change, note, replaces, patch } = step;
      const { draft, text } = note;
      if (draft.private || change === "erased" || (change === "new" && draft.carried)) return undefined;
      if (change === "known" || change === "back") {
        // It may stand under a heading that was made of a hidden line.
        const entry = why && (patch?.section || patch?.title) ? state.get(id) : undefined;
        const isExposed = entry && !isPrivate(entry) && adds.hidden(headingsOf(draft), aboveOf(entry));
        return isExposed ? "heading" : undefined;
      }
      if (mayHoldEnded(step)) return "retracted";
      if (replaces.some(isHidden)) return undefined;
      const before = replaces.map((entry) => entry.text).join("\n");
      const headings = replaces.map(aboveOf).join(" ");
      const isPlain = (): boolean =>
        before !== "" &&
        adds.little(text, before) &&
        !adds.hidden(`${text} ${headingsOf(draft)}`, `${before} ${headings}`);
      if (why && !isPlain()) return why;
      const isAlike =
        (before === "" && note.isNearPrivate) || isLikePrivate(wordingOf(text, draft.lead).text, before);
      return isAlike ? "alike" : undefined;
    };
    for (const step of past.plan.steps) step.caution = cautionOf(step);
  }
}

/** An earlier release kept a file's title in the origin alone. */
function aboveOf({ attributes }: Entry): string {
  return `${headingsOf(attributes)} ${attributes.origin ?? ""}`;
}

/** The ids of the source's erased notes. One that lacks a `from` mark shows only by its time that it came in with the others. */
function erasedOf({ plan: { steps }, sources, related }: Past, state: State): string[] {
  if (state.erasures.size === 0) return [];
  const known = state.all(steps.map(({ id, change, note }) => (change === "erased" ? note.id : id)));
  const times = new Set([...related, ...known].map(({ written }) => written));
  const carried = new Set(steps.map(({ note }) => note.draft.carried?.id));
  return state.erasures.stubs.flatMap(({ id, written }) => {
    const from = state.marks.value(id, "from");
    return carried.has(id) || (from ? sources.includes(from) : times.has(written)) ? id : [];
  });
}

/** Gives a test of whether a line may hold what the person retracted, corrected or erased. */
function endedTest({ related, held }: Past, state: State, anew: boolean): (step: Step) => boolean {
  const ended = sharersAmong(
    related
      .filter(
        (entry) =>
          (entry.standing.retracted || entry.replaced) && !isGone(state, entry) && !held.has(entry.id),
      )
      .map((entry) => ({ entry, ...wordingOf(entry.text, entry.attributes.lead) })),
  );
  const hadErased = erasedSections(state);
  return (step) => {
    const { text, section = "", project, draft } = step.note;
    if (related.length + state.erasures.size === 0) return false;
    const own = wordingOf(text, draft.lead);
    const isEnded = ended(own.words).some(
      (old) =>
        (holds(text, old) || shareIn(old.words, own.words) >= 0.9) &&
        !isAboutAnother(step, old.entry) &&
        !(draft.carried && latestOf(state, old.entry).some((head) => step.replaces.includes(head))),
    );
    if (isEnded || anew) return isEnded;
    // Its pieces stood under the same heading, with or without the title, or under those that it now holds.
    const isRecut = text.includes("\n") && !step.replaces.some((entry) => entry.text.includes("\n"));
    const headings = isRecut
      ? [section, section.replace(/^.*? › /, ""), ...(text.match(/^.{1,80}(?=:$)/gm) ?? [])]
      : [];
    return (
      mayHoldErased(state, own.text, draft.lead) || headings.some((heading) => hadErased(project, heading))
    );
  };
}

type Test = (now: string, before: string) => boolean;

/** Whether a text gains words of a hidden note, and whether it gains too few to hold one that has left. */
function additionsTest({ notes, hasErased, isAstray }: Hidden, state: State): { hidden: Test; little: Test } {
  const hiddenWords = new Set(
    notes.flatMap(({ text, attributes }) => [...wordingOf(text, attributes.lead).words]),
  );
  const added = (now: string, before: string): string[] => {
    const old = comparedWords(before);
    return [...comparedWords(now)].filter((word) => !old.has(word));
  };
  return {
    hidden(now, before) {
      const words = added(now, before);
      const pieces = hasErased ? now.split(" ").filter((word) => !before.includes(word)) : [];
      return (
        words.filter(tellingAmong(words)).some((word) => hiddenWords.has(word)) ||
        (hasErased && [...now.split(" › "), ...pieces.slice(0, 20)].some((each) => wasErased(state, each)))
      );
    },
    little(now, before) {
      const [{ length }, { size }] = [added(now, before), comparedWords(before)];
      return (
        !isAstray || length === 0 || (comparedWords(now).size <= size && length <= Math.max(1, size / 4))
      );
    },
  };
}

/** Gives a test of whether a text has newly come to resemble a private note of any source, or a line of one. */
function privateLikeness(state: State): Test {
  const { entries } = timelineOf(state, ["private"], (entry) => isListed(entry) && isPrivate(entry));
  if (entries.length === 0) return () => false;
  const piecesOf = (text: string): Set<string>[] => [
    comparedWords(text),
    ...(text.includes("\n") ? text.split("\n") : []).map(comparedWords).filter(({ size }) => size > 2),
  ];
  const sharers = sharersAmong(
    entries
      .slice()
      .flatMap(({ text, attributes }) => piecesOf(wordingOf(text, attributes.lead).text))
      .map((words) => ({ words })),
  );
  const isIn = (whole: Set<string>, part: Set<string>): boolean =>
    part.size > 2 && shareIn(whole, part) >= 0.8;
  const alikeOf = (text: string): unknown[] =>
    piecesOf(text).flatMap((words) =>
      sharers(words).filter(
        (note) => likeness(words, note.words) >= 0.6 || isIn(words, note.words) || isIn(note.words, words),
      ),
    );
  return (now, before) => {
    const earlier = new Set(alikeOf(before));
    return alikeOf(now).some((note) => !earlier.has(note));
  };
}
