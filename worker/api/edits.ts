/** Changing notes that are written, and taking changes back. */
import * as v from "valibot";
import { projectKey } from "../log/state/projects.ts";
import type { Undo } from "../log/undo.ts";
import { answerHeld, editNote } from "../notes/edit.ts";
import { takeBack } from "../notes/undo.ts";
import { versionMeant } from "../notes/versions.ts";
import { call } from "./call.ts";
import type { Core, Undoable } from "./core.ts";
import { choice, flag, ID, list, NOTE_ATTRIBUTES, NOTE_TEXT, options, PROJECT } from "./schemas.ts";

const PATCH = options({
  ...NOTE_ATTRIBUTES,
  text: NOTE_TEXT,
  project: PROJECT,
  replaces: list("replaces", ID),
  retracted: flag("retracted"),
  pinned: flag("pinned"),
  excluded: flag("excluded"),
  confirmed: flag("confirmed"),
  checked: flag("checked"),
});

/** `latest`: the screen showed the note as it stood, so the change goes to whichever version stands now. */
const WHICH = options({ latest: flag("latest") });
const NO_UNDO = "That is no change to undo. Pass what the change gave.";
const UNDO = v.custom<Undo>(
  (undo) => v.is(v.object({ notes: v.instance(Array), marks: v.instance(Array) }), undo),
  NO_UNDO,
);

export type NotePatch = NonNullable<v.InferInput<typeof PATCH>>;

export const editCalls = {
  /** Makes one change to several notes as they stand now, with one undo. Null clears what the patch names. */
  editAll: call([list("ids", ID), PATCH], (core, ids, patch) => edit(core, ids, patch, true)),
  /** As editAll, for one version. Gives the id that the note has now. */
  edit: call([ID, PATCH, WHICH], async (core, id, patch, { latest }): Promise<Undoable<string>> => {
    const { result, undo } = await edit(core, [id], patch, latest);
    return { result: result[0], undo };
  }),
  retract: call([ID], async (core, id) => void (await edit(core, [id], { retracted: true }))),
  answerHeld: call([ID, choice("answer", ["private", "share"])], (core, id, answer) =>
    core.act((writer) => answerHeld(writer, versionMeant(writer.state, id), answer)),
  ),
  /** Takes a change back, or says why it cannot. What it gives redoes the change when passed here. */
  undo: call([UNDO], async (core, undo): Promise<Undo> => {
    return (await core.act((writer) => takeBack(writer, undo), { texts: [] })).undo;
  }),
};

async function edit(
  core: Core,
  ids: string[],
  patch: v.InferOutput<typeof PATCH>,
  latest?: boolean,
): Promise<Undoable<string[]>> {
  return core.act(
    (writer) => {
      const project = projectKey(writer.state, patch.project === "" ? null : patch.project);
      const entries = new Set(ids.map((id) => versionMeant(writer.state, id, latest)));
      return [...entries].map((entry) => editNote(writer, entry, { ...patch, project }));
    },
    { texts: Object.keys(patch).join() === "retracted" ? [] : undefined },
  );
}
