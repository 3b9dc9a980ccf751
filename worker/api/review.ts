/** Suggestions and the review. Their code loads on first use. */

import { UNWATCHED } from "../jobs/slices.ts";
import { findNote } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import { presenter } from "../notes/present.ts";
import { CARD_TYPES } from "../review/card-types.ts";
import { call } from "./call.ts";
import { choice, JOB, list, maybe, options, PROJECT, SCOPE, text } from "./schemas.ts";

export const reviewCalls = {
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
      const [{ stillMentioning }, { shown }] = await Promise.all([
        import("../review/mentions.ts"),
        import("../review/shown.ts"),
      ]);
      const { view } = await core.scoped();
      const change = findNote(view.state, id);
      return (await stillMentioning(view, change)).map(({ entry, thing }) => {
        const { notes, inherits } = shown(view, { type: "mention", entries: [entry, change] });
        return { note: notes[0], thing, inherits: inherits[1] };
      });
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

  reviewWaiting: call({
    help: "How many notes and requests are on hold until the person answers.",
    input: [],
    async run(core) {
      const [{ waitingCards }, { view }] = await Promise.all([import("../review/waiting.ts"), core.scoped()]);
      return waitingCards(view).length;
    },
  }),

  conflictCard: call({
    help: "The card of a conflict among these notes.",
    input: [list("ids", text("id"))],
    async run(core, ids) {
      const [{ shown }, { view }] = await Promise.all([import("../review/shown.ts"), core.scoped()]);
      return shown(view, { type: "conflict", entries: ids.map((id) => findNote(view.state, id)) });
    },
  }),

  tidyGroups: call({
    help: "How many groups of near notes a chat could tidy up, by project.",
    input: [options({ project: PROJECT })],
    async run(core, scope) {
      const [{ nearGroups }, { view, project }] = await Promise.all([
        import("../review/tidy.ts"),
        core.scoped(scope),
      ]);
      const found = await nearGroups(view, project, UNWATCHED);
      return [...found].map(([key, { length }]) => ({
        project: projectName(view.state, key),
        groups: length,
      }));
    },
  }),

  tidyPrompt: call({
    help: "A project's groups of near notes, with a prompt that asks a chat which are outdated.",
    input: [options({ project: PROJECT })],
    async run(core, scope) {
      const [{ tidyPrompt }, { copyable }] = await Promise.all([
        import("../review/tidy.ts"),
        import("../context/preview.ts"),
      ]);
      const { view, project = null } = await core.forAgents(scope);
      return copyable(await tidyPrompt(view, project, UNWATCHED));
    },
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
    input: [
      choice("type of card", CARD_TYPES),
      list("ids", text("id")),
      text("answer"),
      maybe(text("request")),
    ],
    async run(core, type, ids, answer, request) {
      const { settle } = await import("../review/settle.ts");
      return core.act((writer) => settle(writer, type, ids, answer, request));
    },
  }),
};
