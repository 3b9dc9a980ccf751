/** Turns pasted text into what it would change. The diff shows that plan, and the commit carries it out. */

import { fnv } from "../log/flat/fnv.ts";
import { hashOf } from "../log/format/ids.ts";
import { MAX_TEXT } from "../log/format/records.ts";
import { type Entry, isCurrent } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { findSecrets, secretRefusal } from "../notes/secrets.ts";
import { invalid } from "../refusal.ts";
import type { Problem, Report } from "../report.ts";
import { type Item, isQuestion, oneForEachId, writesNote } from "./item.ts";
import { addStep, replaceStep } from "./note-steps.ts";
import { dropStep, sameStep, summaryStep, whenStep } from "./other-steps.ts";
import { parseReplies, type Reply } from "./parse.ts";
import { Repeats } from "./repeats.ts";
import { joinReplacements } from "./replacements.ts";
import { type Destination, keepChoice, mayName, type Sender, senderOf } from "./sender.ts";
import { type Action, findTarget, type Option, type Planning, refused, type Step } from "./step.ts";

export interface PlannedLine extends Step {
  /** Derives from the line's words, so that a choice stays with them whatever else the text or the notebook holds. */
  key: string;
  item: Item;
  /** What will be done. Undefined if the line is skipped. */
  chosen?: Option;
}

export interface PlannedReply {
  sender: Sender;
  lines: PlannedLine[];
  /** SEARCH and ZOOM. */
  questions: Item[];
  /** Those of the reply as a whole. */
  problems: Problem[];
}

/** A list of ids lets a new note take the place of those notes. */
export type Choice = Action | "skip" | string[];
/** By a line's key. A line without a choice is treated as by "Accept all". */
export type Choices = Record<string, Choice | undefined>;

export interface Outcome extends Report {
  /** The lines that did something. */
  changes: number;
  /** Its SEARCH and ZOOM lines. */
  questions: number;
}

const NO_BLOCK =
  "The text holds no reply block. Ask the agent for one that starts with CARRYOVER and ends with END, and copy its whole answer.";
/** A reply is taken as a whole: what a line repeats or sums up depends on what the others strike. */
const TURNS: Partial<Record<Item["keyword"], number>> = { DROP: -2, REPLACE: -1, SUMMARY: 1 };

export function planReplies(
  view: View,
  text: string,
  destination: Destination,
  choices: Choices = {},
): PlannedReply[] {
  const paste = { view, claimed: new Set<string>(), said: new Map(), leaving: new Map() };
  const keyOf = keyMaker();
  const due: [Planning, PlannedLine][] = [];
  const plan = parseReplies(text).map((reply, place) => {
    const sender = senderOf(view.state, reply, place, destination);
    const all = sender.isRefused ? [] : reply.items;
    const items = joinReplacements(
      { view, sender },
      all.filter((item) => !isQuestion(item)).flatMap(oneForEachId),
    );
    const planning = {
      ...paste,
      sender,
      place,
      named: namedIn(view, sender, items),
      repeats: new Repeats(view, sender),
    };
    const lines = items.map((item) => ({ key: keyOf(reply, item), item }) as PlannedLine);
    for (const line of lines) due.push([planning, line]);
    const problems = [
      ...sender.problems.map((message) => ({ line: reply.line, message })),
      ...reply.problems,
    ];
    return { sender, lines, questions: all.filter(isQuestion), problems };
  });
  const turnOf = ({ item }: PlannedLine): number => TURNS[item.keyword] ?? 0;
  for (const [planning, line] of due.sort(([, a], [, b]) => turnOf(a) - turnOf(b))) {
    Object.assign(line, stepOf(planning, line.item));
    line.chosen = optionChosen(planning, line, choices[line.key]);
    const { action, strikes = [] } = line.chosen ?? {};
    for (const entry of strikes)
      if (!planning.leaving.has(entry))
        planning.leaving.set(entry, { action: action as Action, place: planning.place });
  }
  return plan;
}

/** Equal for two plans that make the same changes. */
export function fingerprintOf(plan: PlannedReply[]): string {
  const effects = plan.flatMap(({ lines }) =>
    lines.flatMap(({ key, chosen, targets }) => {
      if (!chosen) return [];
      const ids = [...targets, ...(chosen.strikes ?? [])].map(({ id }) => id);
      return JSON.stringify([key, chosen.action, chosen.notes, chosen.inherits, ids]);
    }),
  );
  return hashOf(effects, 12);
}

/** With the `fingerprint` of a plan that the person saw, it does that or nothing. */
export function applyPlan(writer: Writer, plan: PlannedReply[], fingerprint?: string): Outcome {
  if (fingerprint && fingerprintOf(plan) !== fingerprint)
    throw invalid(
      "Your notes changed while this reply was open, so nothing was accepted. Look at it again, and accept.",
    );
  for (const { sender, lines } of plan) if (lines.some(({ chosen }) => chosen)) keepChoice(writer, sender);
  const problems: Problem[] =
    plan.length === 0 ? [{ message: NO_BLOCK }] : plan.flatMap((reply) => reply.problems);
  const questions = plan.flatMap((reply) => reply.questions).length;
  const outcome = { added: 0, known: 0, changes: 0, questions, problems };
  for (const { chosen, status, problem, item, known = 0 } of plan.flatMap(({ lines }) => lines)) {
    chosen?.write(writer);
    outcome.added += chosen?.notes?.length ?? 0;
    outcome.known += chosen?.notes ? 0 : known;
    outcome.changes += chosen ? 1 : 0;
    const isOverruled = chosen && status !== "new";
    if (problem && !isOverruled) problems.push({ line: item.line, message: problem });
  }
  problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return outcome;
}

function optionChosen({ view, sender }: Planning, step: Step, choice?: Choice): Option | undefined {
  if (choice === "skip") return undefined;
  const usual = step.status === "new" ? step.options[0] : undefined;
  if (!Array.isArray(choice)) return step.options.find(({ action }) => action === choice) ?? usual;
  const picked = view.state
    .all(choice)
    .filter((entry) => isCurrent(entry, view.now) && mayName(sender, entry));
  return (picked.length > 0 && step.replacing?.(picked)) || usual;
}

function keyMaker(): (reply: Reply, item: Item) => string {
  const counts = new Map<number, number>();
  return ({ project, stamp }, { keyword, ids, basis, text }) => {
    const hash = fnv(JSON.stringify([project, stamp, keyword, ids, basis, text]));
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}.${counts.get(hash)}`;
  };
}

function namedIn(view: View, sender: Sender, items: Item[]): Planning["named"] {
  const by = (keyword: Item["keyword"]): Set<Entry> => {
    const ids = items.flatMap((item) => (item.keyword === keyword ? item.ids : []));
    return new Set(
      ids.map((id) => findTarget({ view, sender }, id)).filter((found) => typeof found !== "string"),
    );
  };
  return { REPLACE: by("REPLACE"), SAME: by("SAME") };
}

function stepOf(planning: Planning, item: Item): Step {
  const { keyword, ids, text, when = keyword === "WHEN" ? text : "" } = item;
  // A person's secret in a note is held back for their answer. Nothing could hold back a summary.
  const [secret] = planning.sender.agent || keyword === "SUMMARY" ? findSecrets(`${text}\n${when}`) : [];
  if (secret) return refused(secretRefusal(secret).message);
  if (when.length > MAX_TEXT)
    return refused(`This WHEN is longer than ${MAX_TEXT} characters. Ask for a few words.`);
  if (keyword === "SUMMARY") return summaryStep(planning, item);
  let [id] = ids;
  if (writesNote(keyword)) {
    const step = keyword === "REPLACE" ? replaceStep(planning, item) : addStep(planning, item);
    // A line that repeats a note may still be the first to say when it matters.
    const [twin] = step.status === "known" ? step.targets : [];
    if (!when || !twin || twin.attributes.when || !isCurrent(twin, planning.view.now)) return step;
    id = twin.id;
  }
  if (!id) return refused(`This ${keyword} names no id, so the note that it means is unknown.`);
  const target = findTarget(planning, id);
  if (typeof target === "string") return refused(target);
  if (keyword === "DROP") return dropStep(planning, id, target, text);
  return keyword === "SAME" ? sameStep(planning, id, target) : whenStep(planning, id, target, when);
}
