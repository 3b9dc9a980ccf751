import { authorOf, type Caller, reachFor, readerFor } from "../../agents/caller.ts";
import { retractAs, saveAs } from "../../agents/changes.ts";
import { retractedText, savedText } from "../../agents/results.ts";
import type { Entry } from "../../log/state/entry.ts";
import { reachesAllOf } from "../../notes/audience.ts";
import type { Draft } from "../../notes/inheritance.ts";
import type { Note } from "../../notes/note.ts";
import { isRequest } from "../../notes/requests.ts";
import { nearest } from "../../search/nearest.ts";
import { damageIn } from "../../sync/damage.ts";
import type { Core } from "../core.ts";
import { textsIn } from "../schemas.ts";
import { presenterFor, recordShown, type Told } from "./told.ts";

export async function note(
  core: Core,
  caller: Caller,
  given: Draft,
): Promise<Told<Note & { nearest: { note: Note }[]; requested: string[] }>> {
  const said = { ...given, text: given.text.trim() };
  const { result, records } = await core.commit((writer) => saveAs(writer, caller, said), {
    author: authorOf(caller),
    texts: textsIn(said),
  });
  return core.unerased(async () => {
    const { view } = await core.scoped();
    const saved = {
      ...result,
      requested: records.filter(isRequest).flatMap(({ id }) => view.state.get(id) ?? []),
    };
    const reach = reachFor(view.state, caller);
    const reads = readerFor(caller, reach);
    const own = new Set([view.state.get(saved.id), ...saved.requested].map((entry) => entry?.seq));
    const near = (await damageIn(core.platform.store))
      ? []
      : await nearest(view, said.text, {
          project: reach.project,
          alsoWithoutProject: true,
          accepts: (entry) => !own.has(entry.seq) && reads(entry),
          takesOpen: (key, seq) => !own.has(seq) && reachesAllOf(reach, key),
        });
    await recordShown(core, view, caller, reach.project, near);
    const present = presenterFor(view, caller, reads);
    return {
      text: savedText(view, { reach, agent: caller.agent }, saved, near),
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
  const { result: entry, records } = await core.commit((writer) => retractAs(writer, caller, id, reason), {
    author: authorOf(caller),
    texts: [reason],
  });
  const waits = records.some(isRequest);
  const { view } = await core.scoped();
  return { text: retractedText(view, entry, waits), json: waits ? { requested: [entry.id] } : null };
}
