/** Suggestions and the review. Their code loads on first use. */

import { findNote } from "../log/state/lookup.ts";
import { presenter } from "../notes/present.ts";
import { CARD_TYPES } from "../review/card-types.ts";
import { bind, call } from "./call.ts";
import type { Core } from "./core.ts";
import { decayCalls } from "./decay.ts";
import { choice, JOB, list, options, PROJECT, SCOPE, text } from "./schemas.ts";

const calls = {
  similar: call({
    help: "The current notes that a text seems to repeat or replace.",
    input: [text("text"), options(SCOPE)],
    async run(core, said, scope) {
      const { findSimilar } = await import("../review/similar.ts");
      const { view, ...among } = await core.scoped(scope, { eager: true });
      const found = await findSimilar(view, said, among);
      const present = presenter(view);
      return found.map(({ entry, relation }) => ({ note: present(entry), relation }));
    },
  }),

  stillMentioned: call({
    help: "The other current notes that name what this one replaced.",
    input: [text("id")],
    async run(core, id) {
      const { stillMentioning } = await import("../review/mentions.ts");
      const { view } = await core.scoped();
      const found = await stillMentioning(view, findNote(view.state, id));
      const present = presenter(view);
      return found.map(({ entry, thing }) => ({ note: present(entry), thing }));
    },
  }),

  reviewQueue: call({
    help: "At most 10 cards, and how many are due in all.",
    input: [options({ project: PROJECT, ...JOB })],
    run: (core, o) =>
      core.job(o.job, async (job) => {
        const { queueOf } = await import("../review/queue.ts");
        const { view, project } = await core.scoped({ project: o.project });
        return queueOf(view, project, job);
      }),
  }),

  reviewWeek: call({
    help: "What happened to the notes in the last seven days.",
    input: [options(SCOPE)],
    async run(core, scope) {
      const { weekOf } = await import("../review/week.ts");
      const { view, project } = await core.scoped(scope);
      return weekOf(view, project);
    },
  }),

  settle: call({
    help: "Answers a card. “later” puts it off for a week; a conflict takes the id of the note that holds, or “all”.",
    input: [choice("type of card", CARD_TYPES), list("ids", text("id")), text("answer")],
    async run(core, type, ids, answer) {
      const { settle } = await import("../review/settle.ts");
      return core.act((writer) => settle(writer, type, ids, answer));
    },
  }),
};

export const reviewCalls = (core: Core) => ({ ...bind(core, decayCalls), ...bind(core, calls) });
