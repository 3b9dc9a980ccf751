/** Taking an agent's reply: its diff, accepting it, and answering what it asks. */

import * as v from "valibot";
import { projectKey } from "../log/state/projects.ts";
import { viewOf } from "../log/state/view.ts";
import type { Undo } from "../log/undo.ts";
import { isRequest } from "../notes/requests.ts";
import { loadSecretPatterns } from "../notes/secrets.ts";
import type { Destination } from "../replies/sender.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { CALLER, choice, count, ID, list, options, PROJECT, text } from "./schemas.ts";

const PASTE = v.pipe(
  text("text"),
  v.maxLength(
    5_000_000,
    "The text is longer than 5,000,000 characters. Paste only the answer that holds the reply.",
  ),
);

/** Projects are given by name. */
export interface ReplyOptions {
  /** Where the reply is expected. Its own project wins, and a difference is named. */
  project?: string | null;
  /** The person's choices, by a reply's place in the text. They win over its own project. */
  into?: Record<number, string | null>;
}

const WHERE = { project: PROJECT, into: v.record(v.string(), PROJECT) };
const ACTION = choice("choice", ["add", "replace", "replace-newer", "drop", "signal", "summarise", "skip"]);
const CHOSEN = { ...WHERE, choices: v.record(v.string(), v.optional(v.union([ACTION, list("choice", ID)]))) };

const acceptReply = call({
  help: "Makes the changes of a reply that the person chose. Given a diff's fingerprint, it makes just those or none.",
  input: [PASTE, options({ ...CHOSEN, fingerprint: text("fingerprint") })],
  async run(core, pasted, { choices, fingerprint, ...where }) {
    const { applyPlan, applyShownPlan, planReplies } = await import("../replies/plan.ts");
    const destination = await destinationOf(core, where);
    const { result, records, reversal } = await core.commit(
      (writer) => {
        const plan = planReplies(viewOf(writer.state, core.ledger.clock), pasted, destination, choices);
        return fingerprint ? applyShownPlan(writer, plan, fingerprint) : applyPlan(writer, plan);
      },
      { author: () => ({ isReply: true }), texts: [pasted], undoAs: "yes" },
    );
    return { result: { ...result, requests: records.filter(isRequest).length }, undo: reversal as Undo };
  },
});

export const replyCalls = {
  acceptReply,

  applyReply: call({
    help: "Makes all changes of a reply, in the reply's own project.",
    input: [PASTE, options({ project: PROJECT })],
    async run(core, pasted, where) {
      const { added, known, problems } = (await acceptReply.run(core, pasted, where)).result;
      return { added, known, problems };
    },
  }),

  applyReplyAs: call({
    help: "Makes a reply's changes for the command or an agent, within an agent's scope, and answers what it asks.",
    input: [PASTE, CALLER],
    async run(core, pasted, caller) {
      const [{ applyForCaller, destinationFor }, { authorOf }, { handoffs = [] }] = await Promise.all([
        import("../replies/from-caller.ts"),
        import("../agents/caller.ts"),
        destinationOf(core, {}),
      ]);
      const { result: outcome, records } = await core.commit(
        (writer) => applyForCaller(writer, viewOf(writer.state, core.ledger.clock), pasted, caller, handoffs),
        { author: authorOf(caller, true), texts: [pasted] },
      );
      const result = { ...outcome, requests: records.filter(isRequest).length };
      if (result.questions === 0) return { result };
      const { answerCaller } = await import("../replies/answer.ts");
      const answer = await core.unerased(async () => {
        const { view } = await core.forAgents();
        const destination = { ...destinationFor(view.state, pasted, caller), handoffs };
        return answerCaller(core.ledger, view, pasted, destination);
      });
      return { result, answer };
    },
  }),

  holdsReply: call({
    help: "Whether a text holds a reply block.",
    input: [PASTE],
    run: async (_, pasted) => (await import("../replies/parse.ts")).parseReplies(pasted).length > 0,
  }),

  replyDiff: call({
    help: "What the replies in a text would change, with at most `rows` lines spelt out. It changes nothing.",
    input: [PASTE, options({ ...CHOSEN, rows: count("rows", 1) })],
    async run(core, pasted, { choices, rows = 100, ...where }) {
      const [{ planReplies }, { diffOf }, destination] = await Promise.all([
        import("../replies/plan.ts"),
        import("../replies/diff.ts"),
        destinationOf(core, where),
        loadSecretPatterns([pasted]),
      ]);
      const { view } = await core.scoped();
      return diffOf(view, planReplies(view, pasted, destination, choices), rows);
    },
  }),

  replyAnswer: call({
    help: "The answer to each SEARCH and ZOOM of a reply.",
    input: [PASTE, options(WHERE)],
    async run(core, pasted, where) {
      const [{ answerPaste }, { copyable }, destination] = await Promise.all([
        import("../replies/answer.ts"),
        import("../context/preview.ts"),
        destinationOf(core, where),
      ]);
      return core.unerased(async () =>
        copyable(await answerPaste((await core.forAgents()).view, pasted, destination)),
      );
    },
  }),
};

async function destinationOf(core: Core, { project, into = {} }: ReplyOptions): Promise<Destination> {
  const [{ readHandoffs }] = await Promise.all([import("../context/handoffs/store.ts"), core.opened()]);
  const handoffs = await readHandoffs(core.ledger);
  const { state } = core.ledger;
  const keys = Object.entries(into).map(([place, name]) => [place, projectKey(state, name)]);
  return { expected: projectKey(state, project), into: Object.fromEntries(keys), handoffs };
}
