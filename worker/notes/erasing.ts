/** What goes when a note, a chain or a project is erased, and which notes a project's retention proposes. */
import { DAY } from "../language/time.ts";
import { hashOf } from "../log/format/ids.ts";
import { chainIds } from "../log/state/chains.ts";
import { type Entry, isListed, lastMet } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import { SEALED } from "../log/state/privacy.ts";
import { projectKey } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { listedNotes, timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { policyOf } from "../salience/policy.ts";
import { salience, tierOf } from "../salience/score.ts";
import { isPrivate } from "./audience.ts";
import { bareWords } from "./gate/hidden-words.ts";
import { existingProject, removeProject } from "./projects.ts";

export type EraseTarget =
  { notes: string[] } | { undone: string[] } | { chain: string } | { project: string | null };

export interface ErasePreview {
  /** Undone and replaced ones too. */
  notes: number;
  /** Of those, earlier versions that stand in another project. */
  fromOtherProjects: number;
  /** Versions that would stay, such as a copy moved to another project. */
  versionsLeft: number;
  /** All of those are outdated, so agents would hear none. */
  onlyOutdatedLeft: boolean;
  /** Notes that would stay and have the same words. */
  copiesLeft: number;
}

/** Gives the number of notes erased. */
export function erase(writer: Writer, target: EraseTarget): number {
  const { state } = writer;
  const going = entriesOf(state, target);
  for (const entry of going) {
    writer.erase(entry);
    // A stub does not name its file, whose next import must know that it lost a note.
    const { via, file = "", place = "" } = entry.attributes;
    if (via === "file") writer.mark({ target: entry.lineId, key: "from", value: hashOf([place, file], 8) });
    // Whoever reads a correction that is not among these withholds it.
    const of = state.links.newerThan(entry.id).toSorted().join(",") || "-";
    if (entry.id === entry.lineId) writer.mark({ target: entry.id, key: SEALED, of, value: "yes" });
    // A stub does not say that its note was private, and must go on guarding the versions that stay.
    const guards = isPrivate(entry) && !entry.standing.undone;
    if (guards && !state.marks.value(entry.lineId, "private") && state.links.has(entry.id))
      writer.mark({ target: entry.lineId, key: "private", value: "yes", at: entry.written });
  }
  const key = "project" in target && projectKey(state, target.project);
  if (key) removeProject(writer, key);
  return going.size;
}

export function previewErasure(state: State, target: EraseTarget): ErasePreview {
  const going = entriesOf(state, target);
  const stays = (entry: Entry): boolean => !going.has(entry);
  const versions = versionsOf(state, going).filter(stays);
  const words = new Set([...going].map(({ text }) => bareWords(text)));
  let copiesLeft = 0;
  state.entries.peekEach((entry) => {
    if (!entry.erased && words.has(bareWords(entry.text)) && stays(state.get(entry.id) as Entry))
      copiesLeft++;
  });
  const key = "project" in target ? projectKey(state, target.project) : undefined;
  return {
    notes: going.size,
    fromOtherProjects:
      key === undefined ? 0 : [...going].filter(({ attributes }) => attributes.project !== key).length,
    versionsLeft: versions.length,
    onlyOutdatedLeft:
      versions.length > 0 && versions.every(({ replaced, standing }) => replaced || standing.undone),
    copiesLeft,
  };
}

/** Their text is still in the log, and so in backups and on remotes. Oldest first. */
export function undoneNotes(state: State): readonly Entry[] {
  return timelineOf(state, ["undone"], ({ erased, standing }) => standing.undone && !erased).entries.slice();
}

/** The notes that still have their text. Every text under one id goes with it. */
function entriesOf(state: State, target: EraseTarget): Set<Entry> {
  const find = (id: string): Entry => findNote(state, id, () => true);
  let entries: Entry[];
  if ("notes" in target) entries = target.notes.map(find).flatMap((entry) => withStruckCopies(state, entry));
  // One that has been redone since it was listed stays.
  else if ("undone" in target) entries = target.undone.map(find).filter(({ standing }) => standing.undone);
  else if ("chain" in target) entries = versionsOf(state, [find(target.chain)]);
  else entries = inProject(state, target.project === null ? null : existingProject(state, target.project));
  return new Set(entries.flatMap(({ lineId }) => state.versionsOf(lineId)).filter(({ erased }) => !erased));
}

/** A move or a new date leaves the very same words behind on the chain. */
function withStruckCopies(state: State, entry: Entry): Entry[] {
  const isCopy = ({ text, replaced, standing }: Entry): boolean =>
    text === entry.text && (replaced || standing.undone);
  return [entry, ...versionsOf(state, [entry]).filter(isCopy)];
}

/** These notes and all that is chained to them, undone versions too, less those already erased. */
function versionsOf(state: State, entries: Iterable<Entry>): Entry[] {
  const ids = new Set<string>();
  for (const { id } of entries) if (!ids.has(id)) for (const member of chainIds(state, id)) ids.add(member);
  return state.all(ids).filter(({ erased }) => !erased);
}

/** With the struck versions that its notes left behind in other projects when they moved here. */
function inProject(state: State, key: string | null): Entry[] {
  const own = [...state.entries].filter(({ attributes }) => attributes.project === key);
  const earlier = new Set(own.filter(isListed).flatMap(({ standing }) => standing.replaces));
  for (const id of earlier) for (const older of state.links.olderThan(id)) earlier.add(older);
  return [...own, ...state.all(earlier).filter(({ replaced }) => replaced)];
}

export function dueForErasure({ state, now }: View, project: string | null, days: number): Entry[] {
  const policy = policyOf(state, project);
  return listedNotes(state, project).filter(
    (entry) =>
      !entry.standing.pinned &&
      now - lastMet(entry) >= days * DAY &&
      tierOf(salience(entry, policy, now), policy) === "forgotten",
  );
}
