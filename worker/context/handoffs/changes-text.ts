/** Tells a chat only the changes, in terms that it knows from what it was given. What does not fit waits. */

import type { TokenCounter } from "../../language/tokens.ts";
import type { Entry } from "../../log/state/entry.ts";
import { shortId } from "../../log/state/lookup.ts";
import type { View } from "../../log/state/view.ts";
import { blockId } from "../../tree/blocks.ts";
import type { ContextRequest } from "../context.ts";
import { ContextDraft } from "../draft.ts";
import { type AgentText, framer, LATER_WINS, paragraph } from "../frame.ts";
import { replyInstructions } from "../instructions.ts";
import { inert, type Line } from "../lines.ts";
import type { Summary } from "./beliefs.ts";
import type { Changes, Withdrawal } from "./changes.ts";

const MOST_MISSES = 40;

export function changesText(
  view: View,
  changes: Changes,
  { tokens: budget, instructions }: ContextRequest,
  count: TokenCounter,
): AgentText & { left: number } {
  const { reach, since, added, relabelled } = changes;
  const frame = framer(view, reach.project, count, {
    kind: "changes",
    opening: (about) =>
      `Changes to my saved memory, ${about}. The rest of ${since.stamp} still holds. A line replaces any earlier one with its id. ${LATER_WINS}`,
    instructions: instructions ? replyInstructions : undefined,
  });
  const isRule = (entry: Entry): number => Number(entry.attributes.shelf === "rule");
  const offered = [...relabelled, ...added.toReversed().sort((a, b) => isRule(b) - isRule(a))];
  let withdrawals = changes.withdrawals;
  for (let spare = 0; ; ) {
    const waiting = changes.withdrawals.length - withdrawals.length;
    const corrections = correctionsOf(view, withdrawals);
    const room =
      budget - frame([...corrections, ...lastLine(waiting + offered.length, waiting)]).tokens - spare;
    // What is no longer true goes first, and may take all the room.
    if (room < 0 && withdrawals.length > 0) {
      withdrawals = withdrawals.slice(0, Math.floor(0.9 * withdrawals.length));
      continue;
    }
    const draft = new ContextDraft(view, reach, count, room);
    let misses = 0;
    for (const entry of offered) {
      misses = draft.add(entry, "changed") ? 0 : misses + 1;
      if (misses === MOST_MISSES) break;
    }
    const isLeft = (entry: Entry): boolean => !draft.printed.has(entry);
    const [left, outdated] = [offered, relabelled].map((notes) => waiting + notes.filter(isLeft).length);
    const framed = frame([...corrections, ...draft.lines(), ...lastLine(left, outdated)]);
    const handed = { ...framed.handed, withdrawn: withdrawals.flatMap(({ ids }) => ids) };
    if (framed.tokens <= budget || room < 0) return { ...framed, left, handed };
    spare += framed.tokens - budget;
  }
}

function correctionsOf({ state }: View, withdrawals: Withdrawal[]): Line[] {
  const idOf = (id: string): string => `[${shortId(state, id)}]`;
  const blockOf = ({ tree, span }: Summary): string => `[${blockId(state, tree, span, { short: true })}]`;
  const [ids, blocks, excerpts]: string[][] = [[], [], []];
  for (const one of withdrawals) {
    if ("note" in one) ids.push(idOf(one.note.id));
    else if ("summary" in one) blocks.push(blockOf(one.summary));
    else excerpts.push(`No longer true, in ${blockOf(one.from)}: ${inert(one.excerpt.text)}`);
  }
  const sentences = [
    ids.length + blocks.length > 0 && `Disregard ${[...ids, ...blocks].join(" ")}.`,
    blocks.length > 0 && `Part of ${blocks.join(" ")} no longer holds; ask me to zoom if you need the rest.`,
  ].filter(Boolean);
  const lines = [...(sentences.length > 0 ? [sentences.join(" ")] : []), ...excerpts];
  return lines.length > 0 ? paragraph(lines.join("\n")) : [];
}

function lastLine(left: number, outdated: number): Line[] {
  const warning = outdated > 0 ? " More of what you have is out of date, so ask me for them." : "";
  return left > 0 ? paragraph(`Left out: ${left} more ${left === 1 ? "change" : "changes"}.${warning}`) : [];
}
