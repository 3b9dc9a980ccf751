/** A reply that comes by the command, with no diff to look at. */

import { type Caller, enterProject, reachFor } from "../agents/caller.ts";
import type { Handoff } from "../context/handoffs/handed.ts";
import { isKeyTaken } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { parseReplies } from "./parse.ts";
import { applyPlan, type Outcome, planReplies } from "./plan.ts";
import type { Destination } from "./sender.ts";

/** An agent's line with a secret is left out. Commit it with the caller as the author. */
export function applyForCaller(
  writer: Writer,
  view: View,
  text: string,
  caller: Caller,
  handoffs: readonly Handoff[],
): Outcome {
  const plan = planReplies(view, text, { ...destinationFor(view.state, text, caller), handoffs });
  const { project } = reachFor(view.state, caller);
  if (plan.some(({ sender, lines }) => sender.project === project && lines.some(({ chosen }) => chosen)))
    enterProject(writer, caller);
  return applyPlan(writer, plan);
}

export function destinationFor(state: State, text: string, caller: Caller): Destination {
  const reach = reachFor(state, caller);
  if (caller.agent) return { agent: { name: caller.agent, reach } };
  if (caller.project === undefined && !caller.checkout) return {};
  if (reach.project === null || isKeyTaken(state, reach.project) || caller.project)
    return { expected: reach.project };
  // The repository has no project yet, so a reply can only call it by its folder's name.
  const isHere = (name: string): boolean =>
    name === "" || name.toLowerCase() === caller.checkout?.name.toLowerCase();
  return { into: parseReplies(text).map(({ project }) => (isHere(project) ? reach.project : undefined)) };
}
