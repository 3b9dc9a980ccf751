/** Changing a note that is written, and taking changes back. */

import { variantId } from "../log/format/ids.ts";
import type { Attributes } from "../log/format/records.ts";
import { stampOf } from "../log/format/spell.ts";
import { chainOf } from "../log/state/chains.ts";
import { type Entry, lastMet, timeOf } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import { retractionsOf, WORDED_KEYS } from "../log/state/marks.ts";
import { projectKey } from "../log/state/projects.ts";
import { marksOfReversal } from "../log/undo.ts";
import type { Writer } from "../log/writer.ts";
import type { NewNote } from "../notes/note.ts";
import { isCandidate, isLesson } from "../notes/visibility.ts";
import { refusal } from "../refusal.ts";
import { checkedAttributes, checkedFlag, checkedText, invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";
import type { Carryover } from "./scripting.ts";

const FLAGS = ["retracted", "pinned", "excluded", "confirmed"] as const;
const VALUED_KEYS = ["shelf", "kind", "importance", "basis", "until", "private"] as const;

/** Only what is named changes. Null or an empty string clears an attribute. */
export type NotePatch = { [Key in Exclude<keyof NewNote, "replaces">]?: NewNote[Key] | null } & {
  [Flag in (typeof FLAGS)[number]]?: boolean;
} & {
  /** All that it replaces from now on. */
  replaces?: string[];
  /** The person found it still true, now. */
  checked?: true;
};

export interface EditCalls extends Pick<Carryover, "retract"> {
  /** Gives the id that the note has now: a new text, date or project makes a new note that replaces it. */
  edit(id: string, patch: NotePatch): Promise<Undoable<string>>;
  undo(undo: number): Promise<void>;
}

export function editCalls(core: Core): EditCalls {
  const edit: EditCalls["edit"] = (id, patch) =>
    core.act((writer) => editNote(writer, findNote(writer.state, id), patch));
  return {
    edit,
    retract: async (id) => void (await edit(id, { retracted: true })),
    async undo(undo) {
      const reversal = core.reversal(undo);
      if (!reversal)
        throw refusal("NotFound", "That change is too long ago to undo. Edit or retract the note instead.");
      await core.ledger.commit((writer) => {
        for (const mark of marksOfReversal(reversal)) writer.mark(mark);
      });
    },
  };
}

function editNote(writer: Writer, entry: Entry, patch: NotePatch): string {
  const { attributes, standing } = entry;
  const next = patched(attributes, patch);
  const text = patch.text === undefined ? entry.text : checkedText(patch.text);
  const project =
    patch.project === undefined ? attributes.project : projectKey(writer.state, patch.project || null);
  const joinsJournal = (next.shelf ?? "journal") === "journal" && !entry.inJournal;
  const [reworded, redated] = [text !== entry.text, next.at !== attributes.at];
  if (patch.replaces) relink(writer, entry, patch.replaces);

  const isNew = reworded || redated || joinsJournal || project !== attributes.project;
  let { id, lineId } = entry;
  if (isNew && !reworded && entry.replaced) {
    throw invalid(
      "This version was replaced, and a copy with another project, date or shelf would read as true again. Change the current version instead.",
    );
  }
  if (isNew) {
    // New words are the person's own and date from now; a note that only moves keeps its time.
    const at = redated ? next.at : reworded ? undefined : timeOf(entry);
    const basis = reworded && next.basis === attributes.basis ? "stated" : next.basis;
    const imported = attributes.imported && !reworded && !redated;
    // A source that quotes the old words would keep them after their note is erased.
    const source = reworded && !patch.source && next.source?.includes(entry.text) ? undefined : next.source;
    id = writer.note({ ...next, text, project, at, basis, imported, source, replaces: [entry.id] }).id;
    lineId = id;
  } else markAttributes(writer, entry, next);

  if (next.private && !attributes.private) hideCopies(writer, entry, isNew);

  const carried = {
    ...standing,
    retracted: standing.retracted && !reworded,
    // The new line lacks the attribute that must be understood, so a mark has to keep it from agents.
    excluded: standing.excluded || (isNew && attributes.withheld),
    // Signals stay with the old note, and a lesson must not have to earn its place twice.
    confirmed: standing.confirmed || (isNew && isLesson(entry) && !isCandidate(entry)),
  };
  for (const key of FLAGS) {
    const wanted = checkedFlag(key, patch[key] ?? carried[key]);
    if (wanted === (!isNew && standing[key])) continue;
    const scopes = key === "retracted" && !isNew ? retractionScopes(writer, entry, wanted) : [""];
    for (const of of scopes) writer.mark({ target: lineId, key, of, value: wanted ? "yes" : "no" });
  }
  const checked = patch.checked ? writer.stamp : isNew && !reworded && lastCheck(entry);
  if (checked) writer.mark({ target: lineId, key: "checked", value: checked });
  return id;
}

/** Only the patch is checked: what a log from elsewhere holds must not stand in the way of retracting it. */
function patched(attributes: Attributes, patch: NotePatch): ReturnType<typeof checkedAttributes> {
  const given = checkedAttributes(patch);
  const keys = Object.keys(given) as (keyof typeof given)[];
  return Object.fromEntries(keys.map((key) => [key, (patch[key] === undefined ? attributes : given)[key]]));
}

/** Signals stay with the old note, and a state that they kept alive must not expire by moving. */
function lastCheck(entry: Entry): string | undefined {
  const signal = entry.standing.signals.at(-1);
  const keptAlive = entry.attributes.shelf === "state" && signal?.written === lastMet(entry);
  return keptAlive ? stampOf(signal.line) : entry.standing.checked;
}

/** Where a hand-edited export put two texts under one id, retracting one must leave the other. */
function retractionScopes({ state }: Writer, { lineId, text }: Entry, retracts: boolean): string[] {
  if (!retracts) return retractionsOf(state.marks, lineId, text);
  return [state.versionsOf(lineId).length > 1 ? variantId(lineId, text) : ""];
}

/** A move leaves the same words behind in the chain, and they are just as private. */
function hideCopies(writer: Writer, entry: Entry, itselfToo: boolean): void {
  for (const version of chainOf(writer.state, entry)) {
    if (version.text !== entry.text || version.attributes.private || (version === entry && !itselfToo))
      continue;
    writer.mark({ target: version.lineId, key: "private", value: "yes" });
  }
}

function markAttributes(
  writer: Writer,
  { lineId: target, attributes }: Entry,
  next: ReturnType<typeof checkedAttributes>,
): void {
  const cleared = {
    shelf: "journal",
    kind: "observation",
    importance: "normal",
    basis: "none",
    until: "none",
    private: false,
  };
  for (const key of VALUED_KEYS) {
    const value = next[key] ?? cleared[key];
    if (value === (attributes[key] ?? cleared[key])) continue;
    writer.mark({ target, key, value: value === true ? "yes" : value || "no" });
  }
  for (const key of WORDED_KEYS) {
    if (next[key] !== attributes[key]) writer.mark({ target, key, value: "yes", text: next[key] });
  }
}

function relink(writer: Writer, { id, standing }: Entry, replaces: string[]): void {
  const wanted = replaces.map((older) =>
    standing.replaces.includes(older) ? older : findNote(writer.state, older).id,
  );
  for (const older of wanted) if (older !== id && !standing.replaces.includes(older)) writer.link(id, older);
  for (const of of standing.replaces)
    if (!wanted.includes(of)) writer.mark({ target: id, key: "link", of, value: "no" });
}
