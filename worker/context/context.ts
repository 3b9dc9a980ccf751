/** A project's memory within a budget of tokens. */

import { type TokenCounter, tokenCounter } from "../language/tokens.ts";
import type { Entry } from "../log/state/entry.ts";
import { type Reach, reachOf } from "../notes/audience.ts";
import { isUnnamed } from "../notes/projects.ts";
import { ContextDraft, type Drafting } from "./draft.ts";
import { fillWithAll, fillWithAllRules, fillWithBest } from "./fill.ts";
import { type AgentText, framer, LATER_WINS, lengthOf, paragraph, type Size, textOf } from "./frame.ts";
import { replyInstructions } from "./instructions.ts";
import { ADVICE, type LeftOut, lastLine, lastLines, leftOutOf } from "./left-out.ts";
import type { Summarised } from "./lines.ts";
import type { PlacedView } from "./place.ts";
import { Pool, RULES } from "./pool.ts";

/** Stamps differ in their count of tokens, and so may the ends of sections. */
const SLACK = 8;
const HOW_TO_SAVE = "Save what is decided or learned with Carryover's note, and say when it will matter.";

export interface ContextRequest extends Pick<Drafting, "skips"> {
  tokens: number;
  /** What the chat is about, or its first message. */
  query?: string;
  instructions?: boolean;
  /** The agent can search by itself. */
  hasTools?: boolean;
  /** For a subagent. */
  onlyRules?: boolean;
  /** Its name, if the log does not have the project yet. */
  projectName?: string;
  size?: Size;
}

export interface Context extends AgentText {
  reach: Reach;
  budget: number;
  omitted: number;
  leftOut: LeftOut;
  /** The blocks that HISTORY summarises. */
  blocks: Summarised[];
}

/** It records nothing. It takes a project's key, or a reach of the caller's own. The request has been checked. */
export async function buildContext(
  view: PlacedView,
  scope: Reach | string | null,
  request: ContextRequest,
): Promise<Context> {
  const reach = scope !== null && typeof scope === "object" ? scope : reachOf(view.state, scope);
  const count = await tokenCounter();
  const { query: text = "", size } = request;
  const focus = text.trim()
    ? await (await import("./finding.ts")).relevantTo(view, reach, { text, asked: true })
    : [];
  for (let { tokens } = request; ; ) {
    const context = compose(view, reach, { ...request, tokens }, count, focus);
    const length = lengthOf(context.text, size);
    if (!size || length <= size.most) return context;
    tokens = Math.floor((0.97 * context.tokens * size.most) / length);
  }
}

function compose(
  view: PlacedView,
  reach: Reach,
  { tokens: budget, instructions, hasTools, projectName, skips, onlyRules }: ContextRequest,
  count: TokenCounter,
  focus: Entry[],
): Context {
  const { project } = reach;
  const pool = new Pool(view, reach);
  const advice = hasTools ? ADVICE.withTools : ADVICE.inChat;
  const frame = framer(view, project, count, {
    kind: "context",
    opening: (about) =>
      `My saved memory, ${about}. Background, not a request. What I say in this chat wins. ${LATER_WINS}`,
    instructions: instructions ? replyInstructions : hasTools && !onlyRules ? () => HOW_TO_SAVE : undefined,
    projectName: isUnnamed(view.state, project) ? projectName : undefined,
  });
  const finish = (draft: ContextDraft, bare?: true): Context => {
    const [body, leftOut] = [draft.lines(), leftOutOf(draft, pool, onlyRules)];
    const endings = lastLines(leftOut, textOf(body), advice);
    const ending = endings.find((line) => count(line) <= forEnding + draft.left) ?? endings.at(-1);
    const last = ending ?? (body.length === 0 ? "Nothing to share yet." : undefined);
    const framed = frame(last ? [...body, ...paragraph(last)] : body);
    const handed = { ...framed.handed, partial: leftOut.count > 0, bare };
    return { ...framed, reach, budget, omitted: leftOut.count, leftOut, blocks: draft.blocks, handed };
  };
  const room = budget - frame([]).tokens;
  const most = { count: pool.size, rules: pool.count(RULES), ownRules: 0, oldTasks: 0 };
  const forEnding = count(lastLine(most, [], advice)) + Math.min(10, budget / 100);

  for (const form of onlyRules ? [] : (["full", "bare"] as const)) {
    const whole = new ContextDraft(view, reach, count, room + 2 * SLACK, { skips });
    const complete = fillWithAll(whole, pool, focus, form) && finish(whole, form === "bare" || undefined);
    if (complete && complete.tokens <= budget) return complete;
  }

  // The draft's sums are a close guess. Only the count of the finished text decides.
  for (let spare = 2; ; ) {
    const draft = new ContextDraft(view, reach, count, room - forEnding - spare, { skips });
    if (onlyRules) fillWithAllRules(draft, pool);
    else fillWithBest(draft, pool, focus, budget);
    const context = finish(draft);
    if (context.tokens <= budget) return context;
    if (spare > room) throw new Error(`The opening alone takes more than ${budget} tokens.`);
    spare += context.tokens - budget + spare;
  }
}
