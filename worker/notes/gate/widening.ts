/** No commit lets a note reach more agents than before, unless the person chose that for it. */

import { NOTEBOOK, type NoteRecord } from "../../log/format/records.ts";
import type { Author } from "../../log/ledger.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { listedNotes } from "../../log/state/timeline.ts";
import type { Writer } from "../../log/writer.ts";
import { audienceOf, GENERAL, type Hiding, heldFor, hidingOf } from "../audience.ts";
import { successorsOf } from "../versions.ts";
import { bareWords, hiddenTwins } from "./hidden-words.ts";
import { touchedBy, trialOf } from "./trial.ts";

export function keepHidden(writer: Writer, { agent }: Author): void {
  const { state, records, arrived } = writer;
  if (writer.restores) keepOnlyRules(writer);
  const hiddenWith = hiddenTwins(state);
  const notes = (writer.restores ? arrived.concat(records) : records).filter(
    (record): record is NoteRecord => record.type === "note",
  );
  const saidPrivately = new Set(
    notes.flatMap(({ attributes, text }) => (attributes.private ? bareWords(text) : [])),
  );
  const twinsOf = (note: Said): Entry[] => wordingsOf(note).flatMap(hiddenWith);
  const isSaidPrivately = (note: Said): boolean =>
    !writer.restores &&
    saidPrivately.size > 0 &&
    wordingsOf(note).some((text) => saidPrivately.has(bareWords(text)));
  const suspects = notes.filter(
    (note) => !state.get(note.id) && (agent || twinsOf(note).length > 0 || isSaidPrivately(note)),
  );
  const isHidden = (id: string): boolean => {
    const entry = state.get(id);
    return entry !== undefined && (hidingOf(entry) ?? heldFor(entry)) !== undefined;
  };
  // Spares the usual new version a fold of its whole chain.
  if (
    suspects.length === 0 &&
    records.every((record) => record.type === "note" && !record.attributes.replaces.some(isHidden))
  )
    return;
  const trial = trialOf(writer, [...touchedBy(writer), ...suspects]);
  const released = new Set<string>();
  for (const id of writer.released)
    if (!released.has(id)) for (const member of trial.links.chainOf(id)) released.add(member);

  for (const after of trial.entries) {
    if (!isListed(after) || hidingOf(after) || released.has(after.id)) continue;
    const before = state.get(after.id);
    const isNew = !before || !isListed(before);
    const earlier = earlierOf(state, trial, after, isNew ? undefined : before);
    const alike = earlier.filter(
      ({ text }) => text === after.text || bareWords(text) === bareWords(after.text),
    );
    // A move or a new date of words that agents have already hands nothing more out.
    const isFresh = isNew && !alike.some((entry) => !hidingOf(entry));
    const twins = isFresh || (before && isStruck(before) && !isStruck(after)) ? twinsOf(after) : [];
    const kept = earlier.map(hidingOf).filter((hiding) => hiding === "private" || hiding === "excluded");
    const repeated = [
      ...alike.filter(heldFor),
      ...twins.filter(({ id }) => !trial.get(id) || hidingOf(trial.get(id) as Entry)),
    ].map(hidingOf);
    if (isFresh && isSaidPrivately(after)) repeated.push("private");
    const hiding = strictest([...kept, ...(agent ? repeated.map((each) => each && "repeat") : repeated)]);
    // Lines from a backup passed this check where they were made.
    if (hiding && (!writer.restores || twins.length > 0)) hide(writer, after, hiding);
    else if (audienceOf(after) === "everyone" && widensScope(agent, isNew ? alike : [before, ...alike]))
      writer.exclude(after.lineId, "wider");
  }
}

type Said = Pick<Entry, "text" | "attributes">;

function wordingsOf({ text, attributes: { lead } }: Said): string[] {
  return lead && text.startsWith(lead) ? [text, text.slice(lead.length)] : [text];
}

function isStruck({ replaced, standing }: Entry): boolean {
  return replaced || standing.retracted;
}

/** Another notebook's choice of "all" was not about the general notes of this one. */
function keepOnlyRules(writer: Writer): void {
  const { state, arrived, now } = writer;
  if (listedNotes(state, null).filter(({ attributes }) => attributes.shelf !== "rule").length === 0) return;
  for (const mark of arrived) {
    if (mark.type !== "mark" || mark.id !== NOTEBOOK || mark.key !== GENERAL || mark.value !== "all")
      continue;
    const own = state.marks.get(NOTEBOOK, GENERAL, mark.of);
    if (own?.value !== "all" && (!own || own.written <= mark.written))
      writer.mark({
        target: NOTEBOOK,
        key: GENERAL,
        of: mark.of,
        value: "rules",
        at: Math.max(now, mark.written + 1),
      });
  }
}

/** What stood in the note's place before the commit: itself, what it newly replaces, or what had replaced it. */
function earlierOf(state: State, trial: State, after: Entry, before?: Entry): Entry[] {
  const older = state.listed(after.standing.replaces.filter((id) => !before?.standing.replaces.includes(id)));
  if (!before) return older;
  const isRevived = before.replaced && !after.replaced;
  const newer = isRevived ? successorsOf(state, after) : [];
  return [before, ...older, ...newer.filter(({ id }) => trial.get(id)?.standing.undone)];
}

/** A chat may give every project a rule that the person stated, but no note that fewer agents had. */
function widensScope(agent: Author["agent"], alike: Entry[]): boolean {
  const audiences = alike.map((entry) => (heldFor(entry) === "wider" ? "wider" : audienceOf(entry)));
  if (!agent || audiences.includes("everyone")) return false;
  return agent.onlyRules || audiences.includes("project") || audiences.includes("wider");
}

function strictest(hidings: (Hiding | undefined)[]): Hiding | undefined {
  return hidings.includes("private") ? "private" : hidings.find(Boolean);
}

function hide(writer: Writer, { lineId: target }: Entry, hiding: Hiding): void {
  if (hiding === "private") writer.mark({ target, key: "private", value: "yes" });
  else if (hiding === "excluded" || hiding === "newer") writer.exclude(target);
  else writer.exclude(target, hiding === "chain" || hiding === "ended" ? "repeat" : hiding);
}
