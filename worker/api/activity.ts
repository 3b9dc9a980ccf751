/** What agents did by themselves, and what they were given. */
import type { Handoff } from "../context/handoffs/handed.ts";
import { isListed } from "../log/state/entry.ts";
import { presenter } from "../notes/present.ts";
import { call } from "./call.ts";
import { choice, count, list, opaque, options, PROJECT, text } from "./schemas.ts";

export const activityCalls = {
  activity: call({
    help: "Latest first. `atHome` is what the agents of a paired home folder were given.",
    input: [
      options({
        project: PROJECT,
        agent: text("agent"),
        show: choice("show", ["changes", "given"]),
        limit: count("limit", 0),
        atHome: opaque<Handoff[]>(),
      }),
    ],
    async run(core, { project: name, atHome = [], limit = 50, ...filter }) {
      const [{ activityOf }, { storedHandoffs }] = await Promise.all([
        import("../agents/activity-list.ts"),
        import("../context/handoffs/store.ts"),
      ]);
      const handoffs = [...(await storedHandoffs(core.ledger.store.local)), ...atHome];
      const { view, project } = await core.scoped({ project: name });
      return activityOf(view, handoffs, { ...filter, project, limit });
    },
  }),

  undoDeed: call({
    help: "Takes back one row of the activity.",
    input: [text("id")],
    async run(core, id) {
      const { undoDeed } = await import("../agents/activity.ts");
      return core.act((writer) => undoDeed(writer, id));
    },
  }),

  notesWithIds: call({
    help: "Those of these notes that are still there.",
    input: [list("ids", text("id"))],
    async run(core, ids) {
      const { view } = await core.scoped();
      return ids
        .flatMap((id) => view.state.get(id) ?? [])
        .filter(isListed)
        .map(presenter(view));
    },
  }),
};
