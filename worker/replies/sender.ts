/** Where a reply comes from: its project, and what the agent had been given under its stamp. */

import type { Handoff } from "../context/handoffs/handed.ts";
import { NO_PROJECT, SHORTENED } from "../context/instructions.ts";
import { hashOf } from "../log/format/ids.ts";
import { NOTEBOOK } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import {
  checkedProjectName,
  isKeyTaken,
  projectKey,
  projectKeys,
  projectName,
} from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { isInReach, maySee, type Reach, reachOf } from "../notes/audience.ts";
import type { Reply } from "./parse.ts";

/** All replies without a stamp count as one origin. */
const UNSTAMPED = "reply";
/** The mark that says where the person sent a reply, so that a second paste finds it there. */
const SENT = "reply-sent";

/** Projects are given by key. */
export interface Destination {
  /** Where the reply was expected. It takes a reply that names no project. */
  expected?: string | null;
  /** The person's choices, by a reply's place in the paste. They beat the reply's own project. */
  into?: Record<number, string | null | undefined>;
  /** Set where no person looks at the reply first. */
  agent?: { name: string; reach: Reach };
  /** All that agents were given, latest first. */
  handoffs?: readonly Handoff[];
}

export interface Sender {
  /** The project's key. */
  project: string | null;
  reach: Reach;
  /** Its name, if it writes by itself. */
  agent?: string;
  stamp: string;
  origin: string;
  /** The copies made under this stamp, latest first. None if it is unknown here. */
  handoffs: Handoff[];
  /** The ids of the notes in them. Undefined unless this device made the copy. */
  given?: Set<string>;
  problems: string[];
  /** The reply is for a project that its agent may not write to. */
  isRefused?: boolean;
  /** A hash of the reply, if the person chose its project. */
  redirected?: string;
}

export function senderOf(state: State, reply: Reply, place: number, destination: Destination): Sender {
  const { agent, handoffs: all = [] } = destination;
  // It is stored in hand-offs and origins, whatever an agent wrote there.
  const stamp = reply.stamp.replace(/[^\p{L}\p{N}-]/gu, "").slice(0, 40);
  const stamped = stamp === "" ? [] : all.filter((handoff) => handoff.stamp === stamp);
  const hash = hashOf([reply.project, stamp, ...reply.items.flatMap(({ ids, text }) => [...ids, text])], 12);
  const [choice, sent] = [destination.into?.[place], state.marks.value(NOTEBOOK, SENT, hash)];
  const chosen = choice !== undefined || !sent ? choice : sent === NO_PROJECT ? null : sent;
  const { project, ...rest } = agent
    ? ownProject(state, reply, agent.reach.project)
    : chosen === undefined
      ? meantProject(state, reply, stamped, destination.expected)
      : { project: chosen, problems: [] };
  const handoffs = stamped.filter((handoff) => handoff.project === project);
  const isKnown = handoffs.some(({ hiddenHash, kind }) => hiddenHash === undefined && kind !== "answer");
  return {
    ...{ project, stamp, handoffs, ...rest },
    reach: agent?.reach ?? reachOf(state, project),
    agent: agent?.name,
    redirected: choice === undefined ? undefined : hash,
    origin: agent?.name ?? (stamp || UNSTAMPED),
    given: isKnown ? new Set(handoffs.flatMap(({ notes }) => notes)) : undefined,
  };
}

export function keepChoice(writer: Writer, { redirected, project }: Sender): void {
  if (redirected) writer.mark({ target: NOTEBOOK, key: SENT, of: redirected, value: project ?? NO_PROJECT });
}

/** Whether a line may name this note. To an agent that writes by itself, a hidden note is no note. */
export function mayName({ agent, reach }: Sender, entry: Entry): boolean {
  return agent ? maySee(reach, entry) : isInReach(reach, entry);
}

type Placed = Pick<Sender, "project" | "problems" | "isRefused">;

function meantProject(
  state: State,
  reply: Reply,
  stamped: Handoff[],
  expected: Destination["expected"],
): Placed {
  const [latest] = stamped;
  const named = namedProject(state, reply.project, latest);
  const project = named !== undefined ? named : latest ? latest.project : (expected ?? null);
  const goes = label(state, project);
  const problems: string[] = [];
  if (named === undefined && reply.project)
    problems.push(`The reply's first line names no valid project, so it goes to ${goes}.`);
  if (latest && !stamped.some((handoff) => handoff.project === project)) {
    problems.push(
      `The chat was given another project's context, that of ${label(state, latest.project)}, but the reply goes to ${goes}. Check that it belongs there.`,
    );
  } else if (expected !== undefined && expected !== project) {
    problems.push(
      `The reply is for another project: it goes to ${goes}, not to ${label(state, expected)}. Check that it belongs there.`,
    );
  }
  return { project, problems };
}

function ownProject(state: State, reply: Reply, project: string | null): Placed {
  const named = namedProject(state, reply.project, { project });
  if (!named || named === project || !isKeyTaken(state, named)) return { project, problems: [] };
  const here = project && isKeyTaken(state, project) ? projectName(state, project) : NO_PROJECT;
  const problem = `The reply is for another project, so nothing of it was saved. An agent writes only where it works. If it belongs here, start it with “CARRYOVER ${here}”.`;
  return { project, problems: [problem], isRefused: true };
}

function label(state: State, project: string | null): string {
  return project === null ? "the notes without a project" : `“${projectName(state, project)}”`;
}

/** Agents change a name's case and spacing, and the instructions shorten a long one. */
function namedProject(
  state: State,
  name: string,
  stamped?: Pick<Handoff, "project">,
): string | null | undefined {
  if (name === NO_PROJECT || /^(?:[\p{Pd}−]|\\-)$/u.test(name)) return null;
  let key: string;
  try {
    key = projectKey(state, checkedProjectName(name));
  } catch {
    return undefined;
  }
  if (isKeyTaken(state, key)) return key;
  const wanted = loosely(name);
  const start = name.endsWith(SHORTENED) || name.endsWith("...") ? wanted.replace(/\.+$/, "") : undefined;
  const alike = projectKeys(state).filter((other) => {
    const spelling = loosely(projectName(state, other));
    // The context's opening says "project warbler", and agents copy both words.
    return [spelling, `project${spelling}`].includes(wanted) || (start && spelling.startsWith(start));
  });
  return alike.find((other) => other === stamped?.project) ?? (alike.length === 1 ? alike[0] : key);
}

function loosely(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Pd}/gu, "-")
    .replace(/[\s\\*_`~"'“”‘’«»<>[\]]/g, "");
}
