/** Taking an agent's reply: its diff, accepting it, and answering what it asks. */

import * as v from "valibot";
import { authorOf, type Caller, enterProject, reachFor } from "../agents/caller.ts";
import type { AgentText } from "../context/frame.ts";
import { readHandoffs, recordHandoff } from "../context/handoffs/store.ts";
import { copyable } from "../context/preview.ts";
import { tokenCounter } from "../language/tokens.ts";
import { projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { viewOf } from "../log/state/view.ts";
import type { Undo } from "../log/undo.ts";
import { isRequest } from "../notes/requests.ts";
import { loadSecretPatterns } from "../notes/secrets.ts";
import { answerTo, askedIn } from "../replies/answer.ts";
import { destinationFor, type ReplyOptions } from "../replies/destination.ts";
import { diffOf } from "../replies/diff.ts";
import { parseReplies } from "../replies/parse.ts";
import { applyPlan, type Choices, type Outcome, planReplies } from "../replies/plan.ts";
import type { Destination } from "../replies/sender.ts";
import { ACTIONS } from "../replies/step.ts";
import { call } from "./call.ts";
import type { Core, Undoable } from "./core.ts";
import { CALLER, choice, count, ID, list, options, PROJECT, text } from "./schemas.ts";
import { viewFor } from "./tools/placed.ts";

const PASTE = v.pipe(
  text("text"),
  v.maxLength(
    5_000_000,
    "The text is longer than 5,000,000 characters. Paste only the answer that holds the reply.",
  ),
);

const WHERE = { project: PROJECT, into: v.record(v.string(), PROJECT) };
const ACTION = choice("choice", [...ACTIONS, "skip"]);
const CHOSEN = { ...WHERE, choices: v.record(v.string(), v.optional(v.union([ACTION, list("choice", ID)]))) };

export const calls = {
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
    if (caller.agent) await recordHandoff(core.ledger, caller.agent, handed);
    return { result, answer: text };
  }),

  holdsReply: call([PASTE], (_, pasted) => parseReplies(pasted).length > 0),

  /** What the replies in a text would change, with at most `rows` lines spelt out. It changes nothing. */
  replyDiff: call(
    [PASTE, options({ ...CHOSEN, rows: count("rows", 1) })],
    async (core, pasted, { choices, rows = 100, ...where }) => {
      const [destinationIn] = await Promise.all([
        destinationOf(core, pasted, where),
        loadSecretPatterns([pasted]),
      ]);
      const { view } = await core.scoped();
      return diffOf(view, planReplies(view, pasted, destinationIn(view.state), choices), rows);
    },
  ),

  replyAnswer: call([PASTE, options(WHERE)], async (core, pasted, where) =>
    copyable(await answer(core, pasted, where)),
  ),
};

async function take(
  core: Core,
  pasted: string,
  { choices, fingerprint, ...where }: ReplyOptions & { choices?: Choices; fingerprint?: string },
  caller: Caller = {},
): Promise<Undoable<Outcome & { requests: number }>> {
  const destinationIn = await destinationOf(core, pasted, where, caller);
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
  const destinationIn = await destinationOf(core, pasted, where, caller);
  return core.unerased(async () => {
    const { view } = await core.forAgents();
    const asked = askedIn(view.state, pasted, destinationIn(view.state));
    // A paired page goes by the project's checkout, as its context did.
    const asker = caller ?? { project: projectName(view.state, asked.project) };
    const placed = await viewFor(core, asker, view, { asked: true });
    return answerTo(placed, asked, await tokenCounter(core.ledger.store.cache));
  });
}

/** Names are resolved against the state that the reply then meets. */
async function destinationOf(
  core: Core,
  pasted: string,
  where: ReplyOptions,
  caller: Caller = {},
): Promise<(state: State) => Destination> {
  await core.opened();
  const handoffs = await readHandoffs(core.ledger);
  return (state) => ({ ...destinationFor(state, pasted, where, caller), handoffs });
}
