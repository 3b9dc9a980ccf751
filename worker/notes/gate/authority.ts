/** What an agent may not change by itself becomes a request: the old note stays in force, and the new text waits. */

import { MARKED_ATTRIBUTES } from "../../log/format/attributes.ts";
import { type LogRecord, NOTEBOOK } from "../../log/format/records.ts";
import type { Author } from "../../log/ledger.ts";
import { type Entry, expiryOf, isCurrent, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { Writer } from "../../log/writer.ts";
import { invalid } from "../../refusal.ts";
import { audienceOf, GENERAL, heldFor, isShareable } from "../audience.ts";
import { isCandidate, isGuess } from "../lessons.ts";
import { request, WAITING } from "../requests.ts";
import { successorsOf } from "../versions.ts";
import { touchedBy, trialOf } from "./trial.ts";

type Agent = NonNullable<Author["agent"]>;

export function checkAuthority(writer: Writer, author: Author): void {
  const { agent, isReply } = author;
  // The person's own word may replace anything.
  if (!agent && !isReply && writer.records.every((record) => record.type === "note" && !isGuess(record)))
    return;
  const touched = touchedBy(writer);
  const trial = trialOf(writer, touched);
  const project = agent?.project ?? null;
  for (const before of touched) {
    const after = trial.get(before.id) ?? before;
    const successors = after.replaced && !before.replaced ? successorsOf(trial, before) : [];
    const isBeyond = agent !== undefined && isBeyondScope(before, agent);
    const isInForce = isCurrent(before, writer.now);
    if (isInForce && (isBeyond || isOverruled(writer, author, before, after, successors))) {
      for (const newer of successors) letWait(writer, newer, project);
      askForMarks(writer, before, after, project);
    } else if (isBeyond) drop(writer, ({ id }) => id === before.lineId);
  }
  if (
    agent &&
    (writer.arrived.length > 0 || writer.records.some((record) => isForeign(writer, agent, record)))
  )
    throw invalid("An agent changes only the project that it works in. Ask the person to make this change.");
}

/**
 * Notes without a project hold for other projects too. A coding agent without a project may only have lost its
 * folder, so there it changes nothing but its own, and no rule that every project gets.
 */
function isBeyondScope(entry: Entry, { name, project, onlyRules }: Agent): boolean {
  if (entry.attributes.project !== project) return true;
  return project === null && onlyRules && (entry.attributes.by !== name || audienceOf(entry) === "everyone");
}

/** Whether the person's word would give way to an agent's, or a rule in force to one that is only proposed. */
function isOverruled(
  { now, state }: Writer,
  { agent, isReply }: Author,
  before: Entry,
  after: Entry,
  successors: Entry[],
): boolean {
  const isRule = before.attributes.shelf === "rule" && isShareable(before, now) && !heldFor(before);
  const isPersons = isRule
    ? !isGuess(before) || before.standing.confirmed
    : before.attributes.basis === "stated";
  const holds = (entry: Entry): boolean =>
    isShareable(entry, now) &&
    (!isRule || entry.attributes.shelf === "rule") &&
    expiryOf(entry) >= expiryOf(before) &&
    // A rule with a scope waits for such a file.
    String(entry.attributes.about) === String(before.attributes.about);
  if (successors.length === 0)
    return (
      agent !== undefined &&
      isPersons &&
      (isRule ? !holds(after) || isGuess(after) !== isGuess(before) : isGuess(after))
    );
  if (agent && isRule && isPersons)
    return !successors.some((newer) => newer.attributes.basis === "stated" && isShareable(newer, now));
  // The person may link any two notes that they have.
  if (!agent && successors.some(({ id }) => state.get(id)?.standing.undone === false)) return false;
  if (isRule && successors.every(isCandidate)) return true;
  return (agent !== undefined || isReply === true) && isPersons && successors.every(isGuess);
}

/** With all that it would replace, since that happens as one or not at all. */
function letWait(writer: Writer, newer: Entry, project: string | null): void {
  const { state } = writer;
  const known = state.get(newer.id);
  const replaced = known && isListed(known) ? known.standing.replaces : [];
  // A note of the person's, or one that stands for older versions, goes on standing.
  if (known && isListed(known) && (known.attributes.by !== writer.by || !writer.by || replaced.length > 0))
    drop(writer, (record) => record.id === newer.id && record.type === "mark");
  else writer.mark({ target: newer.lineId, key: "undone", value: WAITING });
  for (const id of newer.standing.replaces) {
    const older = state.get(id);
    if (older && !replaced.includes(id)) request(writer, older, { newer: newer.id, project });
  }
}

/** Marks on the note become a request to retract it, or a new version that waits. */
function askForMarks(writer: Writer, before: Entry, after: Entry, project: string | null): void {
  const isAsked = (record: LogRecord): boolean => record.type === "mark" && record.key === "request";
  const dropped = drop(writer, (record) => record.id === before.lineId && !isAsked(record));
  if (after.standing.retracted || after.standing.undone) {
    request(writer, before, { reason: dropped.find(({ text }) => text)?.text, project });
  } else if (
    MARKED_ATTRIBUTES.some(
      ([name]) => name !== "stays" && String(before.attributes[name]) !== String(after.attributes[name]),
    )
  ) {
    const { id } = writer.note({
      ...after.attributes,
      text: after.text,
      topic: undefined,
      replaces: [before.id],
    });
    writer.mark({ target: id, key: "undone", value: WAITING });
    request(writer, before, { newer: id, project });
  }
}

function drop(writer: Writer, goes: (record: LogRecord) => boolean): LogRecord[] {
  const dropped = writer.records.filter(goes);
  writer.records = writer.records.filter((record) => !goes(record));
  return dropped;
}

/** What no request could stand for: another project's new note or summary, its share of the general notes, an erasure. */
function isForeign({ state, records }: Writer, agent: Agent, record: LogRecord): boolean {
  if (record.type === "summary") return record.project !== agent.project;
  if (record.type === "note") {
    const waits = records.some(
      (mark) => mark.id === record.id && mark.type === "mark" && mark.value === WAITING,
    );
    return record.attributes.project !== agent.project && !waits;
  }
  if (record.type !== "mark") return record.type === "erased";
  return record.id === NOTEBOOK ? record.key === GENERAL : isForeignSummary(state, agent, record.id);
}

function isForeignSummary(state: State, agent: Agent, id: string): boolean {
  return state.summaries.some((summary) => summary.id === id && summary.project !== agent.project);
}
