/** Erasing a note, a chain or a project, and the retention setting that proposes notes for it. */
import * as v from "valibot";
import { projectKey, projectSetting } from "../log/state/projects.ts";
import { dueForErasure, type EraseTarget, erase, previewErasure, undoneNotes } from "../notes/erasing.ts";
import { presenter } from "../notes/present.ts";
import { setSetting } from "../notes/projects.ts";
import { CHECKPOINT } from "../platform/ports.ts";
import { isRefusal, refusal } from "../refusal.ts";
import { call, type ResultOf } from "./call.ts";
import type { Core } from "./core.ts";
import { count, ID, list, options, PROJECT, text } from "./schemas.ts";

const RETENTION = "retention";
const NO_ROOM =
  "The browser's storage is too full even to erase this, so nothing was erased. Erase fewer notes at once, or free some disk space.";
const MAX_RETENTION_DAYS = 36_500;

const TARGET: v.GenericSchema<EraseTarget> = v.union(
  [
    v.object({ notes: list("notes", ID) }),
    v.object({ undone: list("undone", ID) }),
    v.object({ chain: ID }),
    v.object({ project: PROJECT }),
  ],
  "Nothing was named for erasing. Name notes, a chain or a project.",
);

export type Retention = ResultOf<typeof erasingCalls.retention>;

export const erasingCalls = {
  erase: call([ID], async (core, id): Promise<void> => void (await eraseAll(core, { notes: [id] }))),
  /** Gives the number of notes erased. There is no undo. */
  eraseAll: call([TARGET], eraseAll),
  previewErasure: call([TARGET], async (core, target) =>
    previewErasure((await core.scoped()).view.state, target),
  ),
  /** Finds the notes that were undone and hold all of these words: the newest, and the ids of all. */
  undone: call(
    [text("query"), options({ limit: count("limit", 0) })],
    async (core, query, { limit = 20 }) => {
      const { view } = await core.scoped();
      const words = query.normalize("NFC").toLowerCase().split(/\s+/);
      const found = undoneNotes(view.state)
        .filter((entry) => words.every((word) => entry.text.toLowerCase().includes(word)))
        .reverse();
      return { ids: found.map(({ id }) => id), notes: found.slice(0, limit).map(presenter(view)) };
    },
  ),
  /** How many notes are `due` to be proposed, and the oldest of them. Without `days` none is. */
  retention: call([PROJECT, options({ limit: count("limit", 0) })], async (core, name, { limit = 50 }) => {
    const { view, project = null } = await core.scoped({ project: name });
    const days = Number(projectSetting(view.state, project, RETENTION));
    if (!(days > 0)) return { days: null, due: 0, notes: [] };
    const due = dueForErasure(view, project, days);
    return { days, due: due.length, notes: due.slice(0, limit).map(presenter(view)) };
  }),
  /** Sets the age in days after which forgotten notes are proposed; null proposes none. */
  setRetention: call([PROJECT, v.nullable(count("days", 1, MAX_RETENTION_DAYS))], (core, name, days) =>
    core.act((writer) => setSetting(writer, projectKey(writer.state, name), RETENTION, String(days ?? ""))),
  ),
};

/** Holds back room for erasing, in step with the log. */
export function keepReserve({ ledger, platform }: Core): void {
  const keep = (): unknown => platform.reserve?.keep(ledger.position.row);
  ledger.onChange(keep);
  keep();
}

async function eraseAll(core: Core, target: EraseTarget): Promise<number> {
  const {
    ledger,
    platform: { reserve, store },
  } = core;
  const commit = async (): Promise<number> => (await ledger.commit((writer) => erase(writer, target))).result;
  await core.opened();
  return commit().catch(async (error) => {
    if (!reserve || !isRefusal(error, "StorageFull")) throw error;
    // Deleting is always allowed, and erasing would drop the checkpoint anyway.
    await store.cache.delete(CHECKPOINT);
    await reserve.release().catch(() => {});
    return commit().catch(async (again) => {
      await reserve.keep(ledger.position.row);
      throw isRefusal(again, "StorageFull") ? refusal("StorageFull", NO_ROOM) : again;
    });
  });
}
