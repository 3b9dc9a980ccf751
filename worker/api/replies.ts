/** Taking an agent's reply: its diff, accepting it, and answering what it asks. */

import * as v from "valibot";
import type { Caller } from "../agents/caller.ts";
import type { AgentText } from "../context/frame.ts";
import type { State } from "../log/state/state.ts";
import { viewOf } from "../log/state/view.ts";
import type { Undo } from "../log/undo.ts";
import { loadSecretPatterns } from "../notes/secrets.ts";
import type { ReplyOptions } from "../replies/destination.ts";
import type { Choices, Outcome } from "../replies/plan.ts";
import type { Destination } from "../replies/sender.ts";
import { call } from "./call.ts";
import type { Core, Undoable } from "./core.ts";
import { CALLER, choice, count, ID, list, options, PROJECT, text } from "./schemas.ts";

const PASTE = v.pipe(
  text("text"),
  v.maxLength(
    5_000_000,
    "The text is longer than 5,000,000 characters. Paste only the answer that holds the reply.",
  ),
);

const WHERE = { project: PROJECT, into: v.record(v.string(), PROJECT) };
const ACTION = choice("choice", [
  "add",
  "replace",
  "replace-newer",
  "drop",
  "signal",
  "annotate",
  "summarise",
  "skip",
]);
const CHOSEN = { ...WHERE, choices: v.record(v.string(), v.optional(v.union([ACTION, list("choice", ID)]))) };

export const replyCalls = {
  /** Makes the changes of a reply that the person chose. Given a diff's fingerprint, it makes just those or none. */
  acceptReply: call(
    [PASTE, options({ ...CHOSEN, fingerprint: text("fingerprint") })],
    (core, pasted, chosen) => take(core, pasted, chosen),
  ),

  applyReply: call([PASTE, options({ project: PROJECT })], async (core, pasted, where) => {
    const { added, known, problems } = (await take(core, pasted, where)).result;
    return { added, known, problems };
  }),

  /** Makes a reply's changes for the command or an agent, within an agent's scope, and answers what it asks. */
  applyReplyAs: call([PASTE, CALLER], async (core, pasted, caller) => {
    const { result } = await take(core, pasted, {}, caller);
    if (result.questions === 0) return { result };
    const { text, handed } = await answer(core, pasted, {}, caller);
    if (caller.agent) await (await handoffStore()).recordHandoff(core.ledger, caller.agent, handed);
    return { result, answer: text };
  }),

  holdsReply: call(
    [PASTE],
    async (_, pasted) => (await import("../replies/parse.ts")).parseReplies(pasted).length > 0,
  ),

  /** What the replies in a text would change, with at most `rows` lines spelt out. It changes nothing. */
  replyDiff: call(
    [PASTE, options({ ...CHOSEN, rows: count("rows", 1) })],
    async (core, pasted, { choices, rows = 100, ...where }) => {
      const [{ planReplies }, { diffOf }, destinationIn] = await Promise.all([
        import("../replies/plan.ts"),
        import("../replies/diff.ts"),
        destinationOf(core, pasted, where),
        loadSecretPatterns([pasted]),
      ]);
      const { view } = await core.scoped();
      return diffOf(view, planReplies(view, pasted, destinationIn(view.state), choices), rows);
    },
  ),

  replyAnswer: call([PASTE, options(WHERE)], async (core, pasted, where) => {
    const { copyable } = await import("../context/preview.ts");
    return copyable(await answer(core, pasted, where));
  }),
};

const handoffStore = () => import("../context/handoffs/store.ts");

async function take(
  core: Core,
  pasted: string,
  { choices, fingerprint, ...where }: ReplyOptions & { choices?: Choices; fingerprint?: string },
  caller: Caller = {},
): Promise<Undoable<Outcome & { requests: number }>> {
  const [{ applyPlan, planReplies }, { authorOf, enterProject, reachFor }, { isRequest }, destinationIn] =
    await Promise.all([
      import("../replies/plan.ts"),
      import("../agents/caller.ts"),
      import("../notes/requests.ts"),
      destinationOf(core, pasted, where, caller),
    ]);
  const mark =
    caller.checkout && (await (await import("./tools/writing.ts")).footingOfReply(core, caller, pasted));
  const { result, records, reversal } = await core.commit(
    (writer) => {
      const { state } = writer;
      const plan = planReplies(viewOf(state, core.ledger.clock), pasted, destinationIn(state), choices);
      const { project } = reachFor(state, caller);
      if (plan.some(({ sender, lines }) => sender.project === project && lines.some(({ chosen }) => chosen)))
        enterProject(writer, caller);
      const outcome = applyPlan(writer, plan, fingerprint);
      mark?.(writer);
      return outcome;
    },
    { author: authorOf(caller, true), texts: [pasted], undoAs: "yes" },
  );
  return { result: { ...result, requests: records.filter(isRequest).length }, undo: reversal as Undo };
}

async function answer(core: Core, pasted: string, where: ReplyOptions, caller?: Caller): Promise<AgentText> {
  const [{ answerPaste }, destinationIn] = await Promise.all([
    import("../replies/answer.ts"),
    destinationOf(core, pasted, where, caller),
  ]);
  return core.unerased(async () => {
    const { viewFor } = await import("./tools/placed.ts");
    const view = await viewFor(core, caller ?? {}, (await core.forAgents()).view, { asked: true });
    return answerPaste(view, pasted, destinationIn(view.state), core.ledger.store.cache);
  });
}

/** Names are resolved against the state that the reply then meets. */
async function destinationOf(
  core: Core,
  pasted: string,
  where: ReplyOptions,
  caller: Caller = {},
): Promise<(state: State) => Destination> {
  const [{ destinationFor }, { readHandoffs }] = await Promise.all([
    import("../replies/destination.ts"),
    handoffStore(),
    core.opened(),
  ]);
  const handoffs = await readHandoffs(core.ledger);
  return (state) => ({ ...destinationFor(state, pasted, where, caller), handoffs });
}
