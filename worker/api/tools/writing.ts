import { type Caller, reachFor, readerFor } from "../../agents/caller.ts";
import { retractAs, type Said, saveAs } from "../../agents/changes.ts";
import { retractedText, savedText } from "../../agents/results.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { Note } from "../../notes/note.ts";
import { refuseSecrets } from "../../notes/secrets.ts";
import { reachesAllOf } from "../../notes/visibility.ts";
import { nearest } from "../../search/nearest.ts";
import type { Core } from "../core.ts";
import { presenterFor, recordShown, type Told } from "./told.ts";

export async function note(
  core: Core,
  caller: Caller,
  { replaces = [], ...given }: Said & { replaces?: string[] },
): Promise<Told<Note & { nearest: { note: Note }[]; requested: string[] }>> {
  const said = { ...given, text: given.text.trim() };
  const texts = [said.text, said.source];
  if (caller.agent) await refuseSecrets(...texts);
  const { result: saved } = await core.act((writer) => saveAs(writer, caller, said, replaces), {
    by: caller.agent,
    texts,
  });
  return core.unerased(async () => {
    const { view } = await core.scoped();
    const reach = reachFor(view.state, caller);
    const reads = readerFor(caller, reach);
    const own = new Set([view.state.get(saved.id), ...saved.requested].map((entry) => entry?.seq));
    const near = await nearest(view, said.text, {
      project: reach.project,
      alsoWithoutProject: true,
      accepts: (entry) => !own.has(entry.seq) && reads(entry),
      takesOpen: (key, seq) => !own.has(seq) && reachesAllOf(reach, key),
    });
    await recordShown(core, view, caller, reach.project, near);
    const present = presenterFor(view, caller, reads);
    return {
      text: savedText(view, reach, saved, near),
      json: {
        ...present(view.state.get(saved.id) as Entry),
        nearest: near.map((entry) => ({ note: present(entry) })),
        requested: saved.requested.map(({ id }) => id),
      },
    };
  });
}

export async function retract(
  core: Core,
  caller: Caller,
  { id, reason }: { id: string; reason?: string },
): Promise<Told<{ requested: string[] } | null>> {
  if (caller.agent) await refuseSecrets(reason);
  const { result } = await core.act((writer) => retractAs(writer, caller, id, reason), {
    by: caller.agent,
    texts: [reason],
  });
  const { entry, isRequest } = result;
  const { view } = await core.scoped();
  return { text: retractedText(view, entry, isRequest), json: isRequest ? { requested: [entry.id] } : null };
}
