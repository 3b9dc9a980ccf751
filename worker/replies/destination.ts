/** Where a reply goes: by what the person chose in the diff, or by who gave it to the command. */

import { type Caller, reachFor } from "../agents/caller.ts";
import { isKeyTaken, projectKey } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { parseReplies } from "./parse.ts";
import type { Destination } from "./sender.ts";

/** Projects are given by name. */
export interface ReplyOptions {
  /** Where the reply is expected. Its own project wins, and a difference is named. */
  project?: string | null;
  /** The person's choices, by a reply's place in the text. They win over its own project. */
  into?: Record<number, string | null>;
}

export function destinationFor(
  state: State,
  text: string,
  { project, into = {} }: ReplyOptions,
  caller: Caller,
): Destination {
  const reach = reachFor(state, caller);
  if (caller.agent) return { agent: { name: caller.agent, reach } };
  if (caller.project === undefined && !caller.checkout) {
    const keys = Object.entries(into).map(([place, name]) => [place, projectKey(state, name)]);
    return { expected: projectKey(state, project), into: Object.fromEntries(keys) };
  }
  if (reach.project === null || isKeyTaken(state, reach.project) || caller.project)
    return { expected: reach.project };
  // The repository has no project yet, so a reply can only call it by its folder's name.
  const isHere = (name: string): boolean =>
    name === "" || name.toLowerCase() === caller.checkout?.name.toLowerCase();
  return { into: parseReplies(text).map(({ project }) => (isHere(project) ? reach.project : undefined)) };
}
