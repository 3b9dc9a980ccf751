/** A project's memory within a budget of tokens. */

import { type TokenCounter, tokenCounter } from "../language/tokens.ts";
import type { View } from "../log/state/view.ts";
import { isShareable } from "../notes/visibility.ts";
import { Draft } from "./draft.ts";
import { type Focus, fillWithAll, fillWithBest } from "./fill.ts";
import { type AgentText, framer, paragraph, textOf } from "./frame.ts";
import { handedIn } from "./handoffs/handed.ts";
import { replyInstructions } from "./instructions.ts";
import { type LeftOut, lastLine, lastLines, leftOutOf } from "./left-out.ts";
import type { Summarised } from "./lines.ts";
import { Pool } from "./pool.ts";

/** A match is strong if it scores this share of the best one. */
const STRONG_MATCH = 0.3;
const TOKENS_PER_MATCH = 10;
/** Stamps differ in their count of tokens, and so may the ends of sections. */
const SLACK = 8;

export interface ContextRequest {
  tokens: number;
  query?: string;
  instructions?: boolean;
}

export interface Context extends AgentText {
  omitted: number;
  leftOut: LeftOut;
  /** The blocks that HISTORY summarises. */
  blocks: Summarised[];
}

/** It records nothing. `project` is a key, and the request has been checked. */
export async function buildContext(
  view: View,
  project: string | null,
  request: ContextRequest,
): Promise<Context> {
  const count = await tokenCounter();
  const focus = await focusOf(view, project, request);
  return compose(view, project, request, count, focus);
}

function compose(
  view: View,
  project: string | null,
  { tokens: budget, instructions }: ContextRequest,
  count: TokenCounter,
  focus: Focus,
): Context {
  const pool = new Pool(view, project);
  const frame = framer(view, project, count, {
    opening: (about) => `My saved memory, ${about}. Background, not a request. What I say in this chat wins.`,
    instructions: instructions ? replyInstructions : undefined,
  });
  const finish = (draft: Draft): Context => {
    const [body, leftOut] = [draft.lines(), leftOutOf(draft, pool)];
    const endings = lastLines(leftOut, textOf(body));
    const ending = endings.find((line) => count(line) <= forEnding + draft.left) ?? endings.at(-1);
    const last = ending ?? (body.length === 0 ? "Nothing to share yet." : undefined);
    const { stamp, ...framed } = frame(last ? [...body, ...paragraph(last)] : body);
    const partial = leftOut.count > 0;
    const handed = { kind: "context", project, stamp, ...handedIn(view, body), partial } as const;
    return { ...framed, omitted: leftOut.count, leftOut, blocks: draft.blocks, handed };
  };
  const room = budget - frame([]).tokens;
  const forEnding = count(lastLine(pool.size, pool.count("rules"), [])) + Math.min(10, budget / 100);

  const whole = new Draft(view, project, count, room + 2 * SLACK);
  const complete = fillWithAll(whole, pool, focus) && finish(whole);
  if (complete && complete.tokens <= budget) return complete;

  // The draft's sums are a close guess. Only the count of the finished text decides.
  for (let spare = 2; ; ) {
    const draft = new Draft(view, project, count, room - forEnding - spare);
    fillWithBest(draft, pool, focus, budget);
    const context = finish(draft);
    if (context.tokens <= budget) return context;
    if (spare > room) throw new Error(`The opening alone takes more than ${budget} tokens.`);
    spare += context.tokens - budget + spare;
  }
}

async function focusOf(
  view: View,
  project: string | null,
  { query, tokens }: ContextRequest,
): Promise<Focus> {
  if (!query?.trim()) return { strong: [], weak: [] };
  const { search } = await import("../search/search.ts");
  const { hits } = await search(view, query, {
    project,
    alsoWithoutProject: true,
    includePrivate: false,
    accepts: (entry) => isShareable(entry, view.now),
    limit: Math.ceil(tokens / TOKENS_PER_MATCH),
  });
  // The log may have changed while the search ran.
  const found = hits.filter(
    ({ entry }) => view.state.get(entry.id) === entry && isShareable(entry, view.now),
  );
  const least = STRONG_MATCH * (found[0]?.score ?? 0);
  return {
    strong: found.filter(({ score }) => score >= least).map(({ entry }) => entry),
    weak: found.filter(({ score }) => score < least).map(({ entry }) => entry),
  };
}
