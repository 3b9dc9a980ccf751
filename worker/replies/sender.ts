/** Where a reply comes from: its project, and what the agent had been given under its stamp. */

import { type Handed, handoffByStamp, handoffsOf } from "../context/handoffs.ts";
import { NO_PROJECT, SHORTENED } from "../context/instructions.ts";
import type { Entry } from "../log/state/entry.ts";
import {
  checkedProjectName,
  isKeyTaken,
  projectKey,
  projectKeys,
  projectName,
} from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { Reply } from "./parse.ts";

/** All replies without a stamp count as one origin. */
const UNSTAMPED = "reply";

/** Project keys. */
export interface Destination {
  /** Where the reply was expected. It takes a reply that names no project. */
  expected?: string | null;
  /** The person's choice, which beats the reply's own project. */
  into?: string | null;
}

export interface Sender {
  /** The project's key. */
  project: string | null;
  stamp: string;
  origin: string;
  /** The copies made under this stamp, latest first. None if it is unknown here. */
  handoffs: Handed[];
  /** The ids of the notes in them. */
  given: Set<string>;
  problems: string[];
}

export function senderOf(state: State, reply: Reply, { expected, into }: Destination): Sender {
  // It is stored in hand-offs and origins, whatever an agent wrote there.
  const stamp = reply.stamp.replace(/[^\p{L}\p{N}-]/gu, "").slice(0, 40);
  const problems: string[] = [];
  const stamped = handoffByStamp(state, stamp);
  let project = into === undefined ? namedProject(state, reply.project, stamped) : into;
  if (project === undefined) {
    project = stamped ? stamped.project : (expected ?? null);
    if (reply.project)
      problems.push(`The reply's first line names no valid project, so it goes to ${label(state, project)}.`);
  }
  const own = handoffByStamp(state, stamp, project);
  if (into === undefined && stamped && !own) {
    problems.push(
      `The stamp “${stamp}” is another project's: it was copied from ${label(state, stamped.project)}, but the reply goes to ${label(state, project)}. Check that it belongs there.`,
    );
  } else if (into === undefined && expected !== undefined && expected !== project) {
    problems.push(
      `The reply has another project's stamp: it goes to ${label(state, project)}, not to ${label(state, expected)}. Check that it belongs there.`,
    );
  }
  const recorded = handoffsOf(state).filter((handoff) => handoff.project === project);
  const handoffs = [...new Set([...(own ? [own] : []), ...recorded.filter((each) => each.stamp === stamp)])];
  // A linked folder's record lists only the notes that were not written there before.
  const earlier = handoffs.some(isToFolder) ? recorded.filter(isToFolder) : [];
  const given = new Set([...handoffs, ...earlier].flatMap(({ notes }) => notes));
  return { project, stamp, origin: stamp || UNSTAMPED, handoffs, given, problems };
}

/** A project's context holds its own notes and those without a project. */
export function isInReach(project: string | null, { attributes }: Entry): boolean {
  return attributes.project === project || attributes.project === null;
}

function isToFolder({ kind }: Handed): boolean {
  return kind === "folder";
}

function label(state: State, project: string | null): string {
  return project === null ? "the notes without a project" : `“${projectName(state, project)}”`;
}

/** Agents change a name's case and spacing, and the instructions shorten a long one. */
function namedProject(state: State, name: string, stamped?: Handed): string | null | undefined {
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
