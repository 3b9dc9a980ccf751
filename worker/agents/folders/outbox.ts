/** What the app writes into a linked folder: the context, and the answers to the latest questions. */

import { buildContext } from "../../context/context.ts";
import { textOf } from "../../context/frame.ts";
import { type Handed, handedIn } from "../../context/handoffs/handed.ts";
import type { View } from "../../log/state/view.ts";
import { ANSWER_LEAD, answerOf, type Question } from "../../replies/answer.ts";
import { ANSWERS_FILE, CONTEXT_FILE, INBOX_FILE, OWN_FILE } from "./files.ts";

const CONTEXT_HEAD = `${OWN_FILE} Edits are overwritten. Append your reply block to ${INBOX_FILE}; SEARCH and ZOOM are answered in ${ANSWERS_FILE}. -->`;
/** At least the tokens of that line and the breaks around the context. */
const HEAD_TOKENS = 60;

/** The questions of one reply. */
export interface Asked {
  at: string;
  questions: Question[];
}

export interface Outbox {
  files: [name: string, text: string][];
  handed: Handed;
}

/** The answers are worked out anew each time, so that what is hidden or erased leaves them too. */
export async function outboxOf(
  view: View,
  { project, tokens }: { project: string | null; tokens: number },
  asked: Asked[],
): Promise<Outbox> {
  const context = await buildContext(view, project, { tokens: tokens - HEAD_TOKENS, instructions: true });
  const lines = [...context.lines];
  const answers: string[] = [];
  for (const { at, questions } of asked) {
    // Nobody checks these answers, so they come from the folder's project whatever the reply named.
    const answer = await answerOf(view, context.handed, questions);
    answers.push(`## Asked on ${at.slice(0, 10)} at ${at.slice(11, 19)}\n${textOf(answer.lines)}`);
    lines.push(...answer.lines);
  }
  const body = answers.length > 0 ? [ANSWER_LEAD, ...answers] : ["Nothing has been asked yet."];
  return {
    files: [
      [CONTEXT_FILE, `${CONTEXT_HEAD}\n\n${context.text}\n`],
      [ANSWERS_FILE, `${[`${OWN_FILE} The latest questions come first. -->`, ...body].join("\n\n")}\n`],
    ],
    handed: { ...context.handed, kind: "folder", ...handedIn(view, lines) },
  };
}
