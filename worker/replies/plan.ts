/** Turns pasted text into what it would change, and makes the changes that the person chose. */

import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import type { Problem, Report } from "../report.ts";
import { type Item, isNoteKeyword, isQuestion } from "./item.ts";
import { addStep, replaceStep } from "./note-steps.ts";
import { dropStep, sameStep, summaryStep } from "./other-steps.ts";
import { parseReplies } from "./parse.ts";
import { Repeats } from "./repeats.ts";
import { type Destination, type Sender, senderOf } from "./sender.ts";
import { type Action, type Planning, refused, type Step } from "./step.ts";

export interface PlannedLine extends Step {
  /** Stays the same for the same text, whatever the notebook holds. */
  key: string;
  item: Item;
}

export interface PlannedReply {
  sender: Sender;
  lines: PlannedLine[];
  /** SEARCH and ZOOM. */
  questions: Item[];
  /** Those of the block as a whole. */
  problems: Problem[];
}

/** `replace:<id>` lets a new note take the place of one that it resembles. */
export type Choice = Action | "skip" | `replace:${string}`;
/** By a line's key. A line without a choice is treated as by "Accept all". */
export type Choices = Record<string, Choice>;

const NO_BLOCK =
  "The text holds no reply block. Ask the agent for one that starts with CARRYOVER and ends with END, and copy its whole answer.";

export function planReplies(view: View, text: string, destination: Destination): PlannedReply[] {
  const claimed = new Set<string>();
  return parseReplies(text).map((reply, block) => {
    const sender = senderOf(view.state, reply, destination);
    const planning = { view, sender, claimed, repeats: new Repeats(view, sender) };
    const items = reply.items.filter((item) => !isQuestion(item)).flatMap(oneForEachId);
    // A summary depends on what the other lines strike.
    const steps = items.map((item) => (item.keyword === "SUMMARY" ? undefined : stepOf(planning, item)));
    const striking = steps.flatMap((step) =>
      step?.status === "new" && step.options[0].action !== "signal" ? step.targets : [],
    );
    return {
      sender,
      lines: items.map((item, at) => ({
        ...(steps[at] ?? summaryStep(planning, item, striking)),
        key: `${block}.${at}`,
        item,
      })),
      questions: reply.items.filter(isQuestion),
      problems: [...sender.problems.map((message) => ({ line: reply.line, message })), ...reply.problems],
    };
  });
}

/** `changes` counts the lines that did something. */
export function applyPlan(
  writer: Writer,
  plan: PlannedReply[],
  choices: Choices,
): Report & { changes: number } {
  const problems: Problem[] = plan.length === 0 ? [{ message: NO_BLOCK }] : [];
  let [added, known, changes] = [0, 0, 0];
  for (const reply of plan) {
    problems.push(...reply.problems);
    for (const line of reply.lines) {
      const choice = choices[line.key] ?? (line.status === "new" ? line.options[0].action : "skip");
      const picked = choice.startsWith("replace:") && writer.state.get(choice.slice("replace:".length));
      const option = picked ? line.replacing?.(picked) : line.options.find(({ action }) => action === choice);
      if (option) {
        option.write(writer);
        added += option.notes.length;
        changes++;
      }
      if (!option?.notes.length) known += line.known ?? 0;
      const overruled = option !== undefined && line.status !== "new";
      if (line.problem && !overruled) problems.push({ line: line.item.line, message: line.problem });
      else if (!option && choice !== "skip" && line.status !== "known")
        problems.push({
          line: line.item.line,
          message: "The notebook changed meanwhile. Paste the reply again.",
        });
    }
  }
  return { added, known, changes, problems: problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
}

function oneForEachId(item: Item): Item[] {
  const splits = (item.keyword === "SAME" || item.keyword === "DROP") && item.ids.length > 1;
  return splits ? item.ids.map((id) => ({ ...item, ids: [id] })) : [item];
}

function stepOf(planning: Planning, item: Item): Step {
  const { keyword, ids, text } = item;
  if (isNoteKeyword(keyword)) return addStep(planning, item);
  if (keyword === "REPLACE") return replaceStep(planning, item);
  if (ids.length === 0) return refused(`This ${keyword} names no id, so the note that it means is unknown.`);
  return keyword === "DROP" ? dropStep(planning, ids[0], text) : sameStep(planning, ids[0]);
}
