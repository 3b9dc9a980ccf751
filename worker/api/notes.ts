import type { InferOutput } from "valibot";
import { chainOf, conflictsOf } from "../log/state/chains.ts";
import { type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { findNote, withText } from "../log/state/lookup.ts";
import { projectKey, projectName } from "../log/state/projects.ts";
import { timelineOf } from "../log/state/timeline.ts";
import { heldFor, heldNotes, isConfidential, isPrivate } from "../notes/audience.ts";
import { inherit, inheritedBy } from "../notes/inheritance.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { saveNote } from "../notes/save.ts";
import { findSecrets, loadSecretPatterns } from "../notes/secrets.ts";
import { versionMeant } from "../notes/versions.ts";
import { call, type ResultOf } from "./call.ts";
import type { Core, Undoable } from "./core.ts";
import {
  count,
  flag,
  ID,
  list,
  NEW_NOTE,
  NOTE_ATTRIBUTES,
  options,
  SCOPE,
  text,
  textsIn,
} from "./schemas.ts";

export interface Saved {
  note: Note;
  /** A current note already said this, and was strengthened instead. */
  repeated: boolean;
}

export type NoteInFull = ResultOf<typeof noteCalls.noteInFull>;

export const noteCalls = {
  // A form cannot tell an unticked box from a decision, so this never lifts an inherited privacy.
  save: call([NEW_NOTE, options({ anyway: flag("anyway") })], (core, note, { anyway }) =>
    save(core, { ...note, private: note.private || undefined }, anyway),
  ),
  note: call(
    [NEW_NOTE],
    async (core, note) => (await save(core, { ...note, private: note.private ?? undefined })).result.note,
  ),
  /** Says what a new version of these notes would take over: in words, and its project and shelf. */
  inherited: call(
    [list("ids", ID), options({ ...NOTE_ATTRIBUTES, text: text("text") })],
    async (core, ids, said) => {
      const { state, now } = (await core.scoped()).view;
      const older = ids.map((id) => versionMeant(state, id));
      const draft = { ...said, text: said.text ?? "", private: said.private || undefined };
      const { project = null, shelf } = inherit(older, draft, now);
      return { words: inheritedBy(older, draft, now), project: projectName(state, project), shelf };
    },
  ),
  /** Names the kind of secret that a text seems to hold, such as “an API key”. */
  secretIn: call([text("text")], async (_core, typed): Promise<string | undefined> => {
    await loadSecretPatterns([typed]);
    return findSecrets(typed)[0]?.kind;
  }),
  notes: call(
    [options({ ...SCOPE, offset: count("offset", 0), limit: count("limit", 0) })],
    async (core, { offset = 0, limit = Number.POSITIVE_INFINITY, ...scope }) => {
      const { view, project, includePrivate } = await core.forReading(scope);
      const { entries: all } = timelineOf(
        view.state,
        ["asked for", project === undefined, project, includePrivate],
        (entry) =>
          isListed(entry) &&
          (project === undefined || entry.attributes.project === project) &&
          (includePrivate || !isConfidential(entry)),
      );
      return { total: all.length, notes: all.slice(offset, offset + limit).map(presenter(view)) };
    },
  ),
  /** A note with its latest versions in chain order, their count, and its conflicts. `latest`: as it stands now. */
  noteInFull: call(
    [ID, options({ ...SCOPE, versions: count("versions", 1), latest: flag("latest") })],
    async (core, id, { versions = Number.POSITIVE_INFINITY, latest, ...scope }) => {
      const { view } = await core.scoped(scope);
      const entry = latest ? versionMeant(view.state, id, true) : findNote(view.state, id);
      const present = presenter(view);
      const chain = chainOf(view.state, entry);
      return {
        note: present(entry),
        chain: chain
          .filter((version, index) => version === entry || index >= chain.length - versions)
          .map(present),
        versions: chain.length,
        conflicts: conflictsOf(view, entry).map(present),
      };
    },
  ),
  /** The notes that reach no agent until the person answers, each with the private version that is the cause. */
  held: call([options(SCOPE)], async (core, scope): Promise<{ note: Note; because?: Note }[]> => {
    const { view, project } = await core.scoped(scope);
    const present = presenter(view);
    return heldNotes(view.state)
      .filter(({ attributes }) => project === undefined || attributes.project === project)
      .map((entry) => {
        const cause = heldFor(entry) === "chain" && chainOf(view.state, entry).findLast(isPrivate);
        return { note: present(entry), because: cause ? present(cause) : undefined };
      });
  }),
};

async function save(
  core: Core,
  note: InferOutput<typeof NEW_NOTE>,
  anyway = false,
): Promise<Undoable<Saved>> {
  const { result, undo } = await core.act(
    (writer) => {
      const { state, now } = writer;
      const older = [...new Set(note.replaces?.map((id) => versionMeant(state, id)))];
      const draft = { ...note, project: projectKey(state, note.project) };
      const twin = (anyway || note.at || older.length > 0 ? [] : withText(state, note.text)).findLast(
        (entry) =>
          entry.attributes.project === (draft.project ?? null) &&
          entry.attributes.shelf === (note.shelf ?? "journal") &&
          isCurrent(entry, now),
      );
      return { id: saveNote(writer, draft, older, twin), repeated: twin !== undefined };
    },
    { texts: textsIn(note) },
  );
  const { view } = await core.scoped({}, { eager: true });
  return {
    result: { note: presenter(view)(view.state.get(result.id) as Entry), repeated: result.repeated },
    undo,
  };
}
