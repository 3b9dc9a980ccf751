/** Suggestions and the review. Their code loads on first use. */

import * as v from "valibot";
import { findNote } from "../log/state/lookup.ts";
import { presenter } from "../notes/present.ts";
import { CARD_TYPES, type Findings } from "../review/card-types.ts";
import { askHome, everyHandoff } from "./activity.ts";
import { call } from "./call.ts";
import { choice, JOB, list, maybe, opaque, options, PROJECT, SCOPE, text } from "./schemas.ts";

export const reviewCalls = {
  similar: call([text("text"), options(SCOPE)], async (core, said, scope) => {
    const { findSimilar } = await import("../review/similar.ts");
    const { view, ...among } = await core.scoped(scope, { eager: true });
    const found = await findSimilar(view, said, among);
    const present = presenter(view);
    return found.map(({ entry, relation }) => ({ note: present(entry), relation }));
  }),

  /** The first ten cards and how many are due. `only` asks for all of one kind, or for those that were put off. */
  reviewQueue: call(
    [options({ project: PROJECT, only: text("only"), found: opaque<Findings>(), ...JOB })],
    (core, { project: name, job: jobName, ...asked }) =>
      core.job(jobName, async (job) => {
        const [{ queueOf }, { handoffs }, { answer: found }] = await Promise.all([
          import("../review/queue.ts"),
          everyHandoff(core),
          askHome<Findings>(core, "findings"),
        ]);
        const { view, project } = await core.scoped({ project: name });
        return queueOf(view, { found, ...asked, project, handoffs }, job);
      }),
  ),

  /** How many notes and requests are on hold until the person answers, less those that were put off. */
  reviewWaiting: call([], async (core) => {
    const [{ waitingCards, isPutOff }, { view }] = await Promise.all([
      import("../review/waiting.ts"),
      core.scoped(),
    ]);
    return waitingCards(view).filter((card) => !isPutOff(view, card)).length;
  }),

  conflictCard: call([list("ids", text("id"))], async (core, ids) => {
    const [{ shown }, { view }] = await Promise.all([import("../review/shown.ts"), core.scoped()]);
    return shown(view, { type: "conflict", entries: ids.map((id) => findNote(view.state, id)) });
  }),

  chorePrompt: call(
    [choice("chore", ["tidy", "when"]), options({ project: PROJECT })],
    async (core, chore, scope) => {
      const [{ chorePrompt }, { copyable }] = await Promise.all([
        import("../review/chores.ts"),
        import("../context/preview.ts"),
      ]);
      const { view, project } = await core.forAgents(scope);
      return copyable(await chorePrompt(view, chore, project));
    },
  ),

  /** Answers a card. “later” puts it off for a week; a conflict takes the id of the note that holds, or “all”. */
  settle: call(
    [choice("type of card", CARD_TYPES), list("ids", text("id")), text("answer"), maybe(text("request"))],
    async (core, type, ids, answer, request) => {
      const { settle } = await import("../review/settle.ts");
      return core.act((writer) => settle(writer, type, ids, answer, request));
    },
  ),

  settleAll: call(
    [
      choice("type of card", CARD_TYPES),
      list("cards", v.object({ ids: list("ids", text("id")), request: maybe(text("request")) })),
      text("answer"),
    ],
    async (core, type, cards, answer) => {
      const { settle } = await import("../review/settle.ts");
      return core.act((writer) => {
        for (const { ids, request } of cards) settle(writer, type, ids, answer, request);
      });
    },
  ),
};
