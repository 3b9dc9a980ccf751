/** Changing notes that are written, and taking changes back. */
import type { InferInput, InferOutput } from "valibot";
import { findNote } from "../log/state/lookup.ts";
import { projectKey } from "../log/state/projects.ts";
import type { Undo } from "../log/undo.ts";
import type { Writer } from "../log/writer.ts";
import { answerHeld, editNote, HELD_ANSWERS } from "../notes/edit.ts";
import { takeBack } from "../notes/undo.ts";
import { call } from "./call.ts";
import { choice, flag, ID, list, NOTE_ATTRIBUTES, NOTE_TEXT, opaque, options, PROJECT } from "./schemas.ts";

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

export type NotePatch = NonNullable<InferInput<typeof PATCH>>;

export const editCalls = {
  edit: call({
    help: "Changes what the patch names; null clears it. Gives the id that the note has now.",
    input: [ID, PATCH],
    run: (core, id, patch) => core.act((writer) => edit(writer, id, patch)),
  }),
  editAll: call({
    help: "Makes one change to several notes, with one undo.",
    input: [list("ids", ID), PATCH],
    run: (core, ids, patch) => core.act((writer) => [...new Set(ids)].map((id) => edit(writer, id, patch))),
  }),
  retract: call({
    help: "Strikes a note, and keeps its text.",
    input: [ID],
    async run(core, id): Promise<void> {
      await core.act((writer) => edit(writer, id, { retracted: true }), { texts: [] });
    },
  }),
  answerHeld: call({
    help: "Says whether a note that was held back becomes private or goes to agents.",
    input: [ID, choice("answer", HELD_ANSWERS)],
    run: (core, id, answer) => core.act((writer) => answerHeld(writer, findNote(writer.state, id), answer)),
  }),
  undo: call({
    help: "Takes a change back, or says why it cannot. What it gives redoes the change when passed here.",
    input: [opaque<Undo>()],
    run: async (core, undo) => (await core.act((writer) => takeBack(writer, undo), { texts: [] })).undo,
  }),
};

function edit(writer: Writer, id: string, patch: InferOutput<typeof PATCH>): string {
  const project = projectKey(writer.state, patch.project === "" ? null : patch.project);
  return editNote(writer, findNote(writer.state, id), { ...patch, project });
}
