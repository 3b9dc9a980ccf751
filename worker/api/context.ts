import * as v from "valibot";
import { buildContext, type Context } from "../context/context.ts";
import { changesOf } from "../context/handoffs/changes.ts";
import { changesText } from "../context/handoffs/changes-text.ts";
import type { Handed } from "../context/handoffs/handed.ts";
import { handoffsOfNote } from "../context/handoffs/since.ts";
import { readHandoffs, recordCopy, recordHandoff } from "../context/handoffs/store.ts";
import { copyable, previewOf } from "../context/preview.ts";
import { summaryPrompt } from "../context/summary-prompt.ts";
import { BUDGET } from "../language/budget.ts";
import { tokenCounter } from "../language/tokens.ts";
import { findNote } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { reachOf } from "../notes/audience.ts";
import { loadSecretPatterns } from "../notes/secrets.ts";
import { findBlock } from "../tree/blocks.ts";
import { everyHandoff } from "./activity.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { count, flag, list, maybe, opaque, options, SCOPE, text } from "./schemas.ts";
import { viewFor } from "./tools/placed.ts";

/** The agent under whose name `context` is recorded. */
const SCRIPT = "script";
const MESSAGE = "My message:";

const REQUEST = v.pipe(
  options({
    ...SCOPE,
    tokens: maybe(count("tokens", BUDGET.least, BUDGET.most)),
    query: maybe(text("query")),
    instructions: maybe(flag("instructions")),
  }),
  v.transform((given) => ({ ...given, tokens: given.tokens ?? BUDGET.usual })),
  v.check(
    ({ tokens, instructions }) => !instructions || tokens >= BUDGET.forInstructions,
    ({ input }) =>
      `Instructions need a budget of ${BUDGET.forInstructions} tokens, and this one is ${input.tokens}. Raise it, or leave them out.`,
  ),
);

export type ContextOptions = NonNullable<v.InferInput<typeof REQUEST>>;

export const calls = {
  context: call([REQUEST], async (core, request) => {
    const { context } = await build(core, request);
    await recordHandoff(core.ledger, SCRIPT, context.handed);
    return { text: context.text, tokens: context.tokens, omitted: context.omitted };
  }),

  /** A context with the reason for each line, and what was left out. It records nothing. With message, the query follows it. */
  contextPreview: call(
    [REQUEST, options({ message: flag("message") })],
    async (core, request, { message }) => {
      await loadSecretPatterns();
      const { view, context } = await build(core, request);
      const preview = previewOf(view, context);
      // It goes into the copy alone: nothing stores it.
      return message && request.query?.trim()
        ? { ...preview, text: `${preview.text}\n\n${MESSAGE}\n${request.query.trim()}` }
        : preview;
    },
  ),

  /** What changed since the project's context was last copied on this device. Undefined if it never was. */
  contextChanges: call([REQUEST], async (core, request) => {
    const [countTokens] = await Promise.all([tokenCounter(core.ledger.store.cache), loadSecretPatterns()]);
    await core.opened();
    const handoffs = await readHandoffs(core.ledger);
    const { view, project = null } = await core.forAgents({ project: request.project });
    const changes = changesOf(view, handoffs, reachOf(view.state, project));
    if (!changes) return undefined;
    const made = changesText(view, changes, request, countTokens);
    return {
      ...copyable(made, view.state),
      left: made.left,
      count: changes.count,
      lastCopied: changes.lastCopied,
    };
  }),

  /** Asks for those of these blocks, all of one project, that still lack a written summary. */
  summaryPrompt: call([list("blocks", text("block"))], async (core, blockIds) => {
    const [countTokens] = await Promise.all([tokenCounter(core.ledger.store.cache), loadSecretPatterns()]);
    const { view } = await core.forAgents();
    const blocks = blockIds.map((id) => findBlock(view.state, id));
    return copyable(summaryPrompt(view, blocks, countTokens), view.state);
  }),

  /** A text for an agent is on the clipboard. */
  recordCopy: call([opaque<Handed>()], async (core, handed) => {
    await core.opened();
    await recordCopy(core.ledger, handed);
    core.statusChanged("handoffs");
  }),

  /** When this device or its paired home gave a note to an agent, latest first. Unless `quoted`, a summary stood for it. */
  handedOut: call([text("id")], async (core, id) => {
    await core.opened();
    const { handoffs } = await everyHandoff(core);
    const { view } = await core.scoped();
    return handoffsOfNote(view, handoffs, findNote(view.state, id)).map(
      ({ handoff: { at, written, kind, files, project, agent }, quoted }) => ({
        ...{ at, written, kind, files, agent, quoted },
        project: projectName(view.state, project),
      }),
    );
  }),
};

async function build(
  core: Core,
  request: v.InferOutput<typeof REQUEST>,
): Promise<{ view: View; context: Context }> {
  await tokenCounter(core.ledger.store.cache);
  return core.unerased(async () => {
    const { view: plain, project = null } = await core.forAgents(request);
    const view = request.asOf ? plain : await viewFor(core, { project: request.project ?? null }, plain);
    const context = await buildContext(view, project, request);
    // A copy of the past is no measure of what has changed since.
    if (request.asOf) context.handed.kind = "past";
    return { view, context };
  });
}
