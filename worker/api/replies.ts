/** Taking an agent's reply: its diff, accepting it, and answering what it asks. */

import * as v from "valibot";
import { projectKey } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { viewOf } from "../log/state/view.ts";
import type { Choices } from "../replies/plan.ts";
import type { Destination } from "../replies/sender.ts";
import { call } from "./call.ts";
import { options, PROJECT, text, trusted } from "./schemas.ts";

const PASTE = v.pipe(
  text("text"),
  v.maxLength(
    5_000_000,
    "The text is longer than 5,000,000 characters. Paste only the answer that holds the reply.",
  ),
);
/** `project` is where the reply is expected; its own wins over that, and the person's `into` over both. */
const WHERE = { project: PROJECT, into: PROJECT };

export interface ReplyOptions {
  project?: string | null;
  into?: string | null;
}

const acceptReply = call({
  help: "Makes the changes of a reply that the person chose. `changes` counts the lines that did something.",
  input: [PASTE, options({ ...WHERE, choices: trusted<Choices>() })],
  async run(core, pasted, { choices = {}, ...where }) {
    const { applyPlan, planReplies } = await import("../replies/plan.ts");
    return core.act((writer) => {
      const view = viewOf(writer.state, core.ledger.clock);
      return applyPlan(writer, planReplies(view, pasted, destinationOf(view.state, where)), choices);
    });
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

  replyDiff: call({
    help: "What each reply in the text would change. It changes nothing.",
    input: [PASTE, options(WHERE)],
    async run(core, pasted, where) {
      const [{ planReplies }, { diffOf }] = await Promise.all([
        import("../replies/plan.ts"),
        import("../replies/diff.ts"),
      ]);
      const { view } = await core.scoped();
      return diffOf(view, planReplies(view, pasted, destinationOf(view.state, where)));
    },
  }),

  replyAnswer: call({
    help: "The answer to each SEARCH and ZOOM of a reply.",
    input: [PASTE, options(WHERE)],
    async run(core, pasted, where) {
      const [{ answerPaste }, { copyable }] = await Promise.all([
        import("../replies/answer.ts"),
        import("./preview.ts"),
      ]);
      for (;;) {
        const { view } = await core.scoped();
        const answer = await answerPaste(view, pasted, destinationOf(view.state, where));
        // An erasure in the meantime leaves a new state, and the old one still holds the text.
        if (core.ledger.state === view.state) return copyable(answer);
      }
    },
  }),
};

function destinationOf(state: State, { project, into }: ReplyOptions): Destination {
  return { expected: projectKey(state, project), into: projectKey(state, into) };
}
