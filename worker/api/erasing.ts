/** Erasing a note, a chain or a project, and the retention setting that proposes notes for it. */

import { DAY } from "../language/time.ts";
import { NOTEBOOK } from "../log/format/records.ts";
import { chainIds } from "../log/state/chains.ts";
import { type Entry, isListed, lastMet } from "../log/state/entry.ts";
import { findNote, withText } from "../log/state/lookup.ts";
import { isKeyTaken, projectKey, projectSetting } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { refusal } from "../refusal.ts";
import { policyOf } from "../salience/policy.ts";
import { salience, tierOf } from "../salience/score.ts";
import { checkedCount, invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";
import type { Carryover } from "./scripting.ts";

const RETENTION = "retention";
const MAX_RETENTION_DAYS = 36_500;

export type EraseTarget = { notes: string[] } | { chain: string } | { project: string | null };

export interface ErasePreview {
  /** Undone and replaced ones too. */
  notes: number;
  /** Of those, earlier versions that stand in another project. */
  fromOtherProjects: number;
  /** Versions that would stay, such as a copy moved to another project. */
  versionsLeft: number;
  /** Notes that would stay and have the very same text. */
  copiesLeft: number;
}

export interface Retention {
  /** Null: nothing is proposed. */
  days: number | null;
  /** How many notes are proposed. */
  due: number;
  /** The oldest `limit` of them. */
  notes: Note[];
}

export interface ErasingCalls extends Pick<Carryover, "erase"> {
  previewErasure(target: EraseTarget): Promise<ErasePreview>;
  /** Gives the number of notes erased. There is no undo. */
  eraseAll(target: EraseTarget): Promise<number>;
  retention(project: string | null, o?: { limit?: number }): Promise<Retention>;
  setRetention(project: string | null, days: number | null): Promise<Undoable>;
}

export function erasingCalls(core: Core): ErasingCalls {
  const eraseAll: ErasingCalls["eraseAll"] = async (target) => {
    await core.opened();
    const { result } = await core.ledger.commit((writer) => {
      const { state } = writer;
      const entries = entriesOf(state, target);
      for (const entry of entries) writer.erase(entry);
      const key = "project" in target && projectKey(state, target.project);
      // An empty project is listed only for its name.
      if (key && projectSetting(state, key, "name"))
        writer.mark({ target: NOTEBOOK, key: "name", of: key, value: "" });
      return entries.size;
    });
    return result;
  };

  return {
    eraseAll,
    erase: async (id) => void (await eraseAll({ notes: [id] })),

    async previewErasure(target) {
      const { state } = (await core.scoped()).view;
      const going = entriesOf(state, target);
      const stays = (entry: Entry): boolean => !going.has(entry);
      const versions = versionsOf(state, going).filter(stays);
      const texts = new Set([...going].map(({ text }) => text));
      const copies = [
        ...versions.filter(({ text }) => texts.has(text)),
        ...[...texts].flatMap((text) => withText(state, text)),
      ];
      const key = "project" in target ? projectKey(state, target.project) : undefined;
      return {
        notes: going.size,
        fromOtherProjects:
          key === undefined ? 0 : [...going].filter(({ attributes }) => attributes.project !== key).length,
        versionsLeft: versions.length,
        copiesLeft: new Set(copies.filter(stays)).size,
      };
    },

    async retention(name, { limit = 50 } = {}) {
      const { view, project = null } = await core.scoped({ project: name });
      const days = Number(projectSetting(view.state, project, RETENTION));
      if (!(days > 0)) return { days: null, due: 0, notes: [] };
      const due = dueForErasure(view, project, days);
      return { days, due: due.length, notes: due.slice(0, limit).map(presenter(view)) };
    },

    setRetention: (name, days) =>
      core.act((writer) => {
        const value = days === null ? "" : String(checkedCount("days", days, 1, MAX_RETENTION_DAYS));
        writer.mark({ target: NOTEBOOK, key: RETENTION, of: projectKey(writer.state, name) ?? "", value });
      }),
  };
}

/** The notes that still have their text. Every text under one id goes with it. */
function entriesOf(state: State, target: EraseTarget): Set<Entry> {
  const find = (id: string): Entry => findNote(state, id, () => true);
  let entries: Entry[];
  if ("notes" in target) entries = target.notes.map(find).flatMap((entry) => withStruckCopies(state, entry));
  else if ("chain" in target) entries = versionsOf(state, [find(target.chain)]);
  else if (target.project !== undefined) entries = inProject(state, target.project);
  else throw invalid("Nothing was named for erasing. Name notes, a chain or a project.");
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
  return [...ids].flatMap((id) => state.get(id) ?? []).filter(({ erased }) => !erased);
}

/** With the struck versions that its notes left behind in other projects when they moved here. */
function inProject(state: State, name: string | null): Entry[] {
  const key = projectKey(state, name);
  if (key !== null && !isKeyTaken(state, key))
    throw refusal("NotFound", `There is no project “${name}”. Choose one from the list.`);
  const own = state.entries.filter((entry): entry is Entry => entry?.attributes.project === key);
  const earlier = new Set(own.filter(isListed).flatMap(({ standing }) => standing.replaces));
  for (const id of earlier) for (const older of state.links.olderThan(id)) earlier.add(older);
  return [...own, ...[...earlier].flatMap((id) => state.get(id) ?? []).filter(({ replaced }) => replaced)];
}

function dueForErasure({ state, now }: View, project: string | null, days: number): Entry[] {
  const policy = policyOf(state, project);
  return listedNotes(state, project).filter(
    (entry) =>
      !entry.standing.pinned &&
      now - lastMet(entry) >= days * DAY &&
      tierOf(salience(entry, policy, now), policy) === "forgotten",
  );
}
