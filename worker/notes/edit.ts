/** Changing a note that is written. */
import { attributesWhere } from "../log/format/attributes.ts";
import { variantId } from "../log/format/ids.ts";
import { stampOf } from "../log/format/spell.ts";
import { chainOf } from "../log/state/chains.ts";
import { type Entry, expiryOf, lastMet, timeOf } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import { retractionsOf } from "../log/state/marks.ts";
import type { Writer } from "../log/writer.ts";
import { invalid } from "../refusal.ts";
import { IMPORTANCE_WEIGHTS } from "../salience/score.ts";
import { isPrivate } from "./audience.ts";
import { type Draft, inherit } from "./inheritance.ts";
import { isCandidate, isGuess } from "./lessons.ts";
import { keepOpen, markAttributes } from "./marking.ts";
import { writeNote } from "./write.ts";

/** Only what is named changes, and null clears it. `project` is a key. */
export type Patch = Partial<Omit<Draft, "id" | "n" | "by" | "via" | "imported" | "stays">> & {
  retracted?: boolean;
  /** The person found it still true, now. */
  checked?: boolean;
};

const CHANGING = attributesWhere(({ inherited, fixed }) => inherited && !fixed);

/** Gives the id that the note has now: a new text, date or project makes a new note that replaces it. */
export function editNote(
  writer: Writer,
  entry: Entry,
  { retracted, checked, replaces, ...patch }: Patch,
): string {
  const { attributes, standing } = entry;
  const differs = (key: "at" | "project"): boolean =>
    patch[key] !== undefined && patch[key] !== (attributes[key] ?? null);
  const text = patch.text ?? entry.text;
  const [reworded, redated] = [text !== entry.text, differs("at")];
  const joinsJournal =
    patch.shelf !== undefined && (patch.shelf ?? "journal") === "journal" && !entry.inJournal;
  const isNew = reworded || redated || joinsJournal || differs("project");
  if (replaces) relink(writer, entry, replaces);
  if (patch.private && !isPrivate(entry)) hideCopies(writer, entry, isNew);
  // Only a change of it is a choice: a form also passes a box that was never ticked.
  const unhides = patch.private !== undefined && !patch.private && isPrivate(entry);
  if (unhides || (patch.excluded === false && standing.excluded)) writer.released.add(entry.id);

  if (!isNew) {
    markAttributes(writer, entry, patch);
    if (retracted && !standing.retracted) retractNote(writer, entry);
    if (retracted === false)
      for (const of of retractionsOf(writer.state.marks, entry.lineId, entry.text))
        writer.mark({ target: entry.lineId, key: "retracted", of, value: "no" });
    if (checked) stillTrue(writer, entry);
    return entry.id;
  }
  if (!reworded && entry.replaced) {
    throw invalid(
      "This version was replaced, and a copy of it elsewhere would read as true again. Change the current version instead.",
    );
  }
  // An event stays on its day however it is worded; a rule or a fact holds from when it was last put.
  const renews = reworded && expiryOf(entry) > writer.now;
  const keepsTime = !redated && (!renews || attributes.shelf === "journal");
  const saysBasis = patch.basis !== undefined && patch.basis !== (attributes.basis ?? null);
  const { id } = writeNote(writer, {
    ...patch,
    private: unhides ? false : patch.private || undefined,
    text,
    replaces: [entry.id],
    at: keepsTime ? timeOf(entry) : redated ? patch.at : undefined,
    until: patch.until === undefined ? attributes.until : patch.until,
    basis: saysBasis ? patch.basis : reworded ? "stated" : attributes.basis,
    origin: patch.origin === undefined ? attributes.origin : patch.origin,
    via: attributes.via,
    // The same words were found in the same checkout.
    ...(!reworded && {
      commit: attributes.commit,
      uncommitted: attributes.uncommitted,
      branch: attributes.branch,
    }),
    imported: attributes.imported && keepsTime,
    stays:
      attributes.stays ||
      (attributes.shelf === "state" && !renews && !redated && !checked ? false : undefined),
  });
  if (retracted ?? standing.retracted) writer.mark({ target: id, key: "retracted", value: "yes" });
  const lastChecked = checked ? writer.stamp : !reworded && lastCheck(entry);
  if (lastChecked) writer.mark({ target: id, key: "checked", value: lastChecked });
  return id;
}

/** The reason stands in the mark's text, where erasing finds it. */
export function retractNote(writer: Writer, { lineId, text }: Entry, reason?: string): void {
  // Where a hand-edited export put two texts under one id, retracting one must leave the other.
  const of = writer.state.versionsOf(lineId).length > 1 ? variantId(lineId, text) : "";
  writer.mark({ target: lineId, key: "retracted", of, value: "yes", text: reason });
}

export function stillTrue(writer: Writer, entry: Entry): void {
  writer.mark({ target: entry.lineId, key: "checked", value: writer.stamp });
  keepOpen(writer, entry);
}

/** A note that is already written takes another's place, and inherits what it does not say itself. */
export function succeed(writer: Writer, older: Entry, newer: Entry): void {
  const version = inherit([older], saidBy(newer, older), writer.now);
  // A rule in force must not give way to one that has yet to earn its place.
  const isInForce = older.attributes.shelf === "rule" && !isCandidate(older);
  const confirmed = version.confirmed || (isInForce && isGuess(newer)) || undefined;
  markAttributes(writer, newer, { ...version, confirmed });
  writer.link(newer.id, older.id);
}

/** A written note as the draft of another's new version: a default counts as left unsaid. */
export function saidBy({ text, attributes, standing }: Entry, older: Entry): Draft {
  const { shelf, importance, basis } = attributes;
  const gives = ["rule", "fact"].includes(older.attributes.shelf) && ["journal", "state"].includes(shelf);
  const isWeightier = IMPORTANCE_WEIGHTS[older.attributes.importance] > IMPORTANCE_WEIGHTS[importance];
  return {
    ...Object.fromEntries(CHANGING.map(([name]) => [name, attributes[name] || undefined])),
    text,
    shelf: gives ? undefined : shelf,
    importance: importance === "normal" && isWeightier ? undefined : importance,
    basis: basis ?? null,
    pinned: standing.pinned || undefined,
    excluded: standing.excluded || undefined,
  };
}

/** The person's word on a note that was held back. */
export function answerHeld(writer: Writer, entry: Entry, answer: "private" | "share"): void {
  if (answer === "private") return void editNote(writer, entry, { private: true });
  writer.released.add(entry.id);
  writer.markOnChain({ target: entry.lineId, key: "excluded", value: "no" });
}

/** Signals stay with the old note, and a task that they kept alive must not expire by moving. */
function lastCheck(entry: Entry): string | undefined {
  const signal = entry.standing.signals.at(-1);
  const keptAlive = entry.attributes.shelf === "state" && signal?.written === lastMet(entry);
  return keptAlive ? stampOf(signal.line) : entry.standing.checked;
}

/** A move leaves the same words behind in the chain, and they are just as private. */
function hideCopies(writer: Writer, entry: Entry, itselfToo: boolean): void {
  const copies = chainOf(writer.state, entry).filter(
    (version) => version.text === entry.text && (version !== entry || itselfToo) && !isPrivate(version),
  );
  const at = writer.afterChains([entry.id]);
  for (const { lineId: target } of copies) writer.mark({ target, key: "private", value: "yes", at });
}

/** `replaces` is all that it replaces from now on. */
function relink(writer: Writer, entry: Entry, replaces: readonly string[]): void {
  const { id, standing } = entry;
  const added = replaces
    .filter((older) => !standing.replaces.includes(older))
    .map((older) => findNote(writer.state, older));
  for (const older of added)
    if (older !== entry && !standing.replaces.includes(older.id)) succeed(writer, older, entry);
  for (const of of standing.replaces)
    if (!replaces.includes(of) && !added.some((older) => older.id === of))
      writer.mark({ target: id, key: "link", of, value: "no" });
}
