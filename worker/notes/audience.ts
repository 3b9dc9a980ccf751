/** Who may get a note? All that leaves for agents asks here, and no other code judges by the flags. */
import type { Hold } from "../log/format/records.ts";
import { type Entry, isListed, statusOf } from "../log/state/entry.ts";
import { projectSetting } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { timelineOf } from "../log/state/timeline.ts";
import { isCandidate } from "./lessons.ts";

/** Why the person keeps a note from agents, or may want to. `newer`: it needs a newer release to be understood. */
export type Hiding = "private" | Exclude<Hold, "wider"> | "excluded" | "newer" | "ended";

/** For a note without a project, `project` means the chats and the projects that get all such notes. */
export type Audience = "everyone" | "project" | Hiding | "gone" | "retracted" | "proposed";

/** Who may see its text at all, be it only as history. Any answer but the first two says why nobody may. */
export function audienceOf(entry: Entry): Audience {
  if (!isListed(entry)) return "gone";
  const hiding = hidingOf(entry);
  if (hiding) return hiding;
  if (entry.standing.retracted) return "retracted";
  if (isCandidate(entry)) return "proposed";
  return isForEveryProject(entry) ? "everyone" : "project";
}

/** It goes on holding for a note that is undone or erased. */
export function hidingOf({ attributes, standing }: Entry): Hiding | undefined {
  if (attributes.private) return "private";
  if (standing.guarded === "chain") return "chain";
  if (standing.held && standing.held !== "wider") return standing.held;
  return attributes.withheld ? "newer" : standing.excluded ? "excluded" : standing.guarded;
}

export function isPrivate(entry: Entry): boolean {
  return hidingOf(entry) === "private";
}

/** It is private, or may turn out to be. Even the person's terminal, scripts and exports show it only when asked to. */
export function isConfidential(entry: Entry): boolean {
  const hiding = hidingOf(entry);
  return hiding !== undefined && hiding !== "excluded" && hiding !== "ended" && hiding !== "newer";
}

/** Why a note waits for the person to say which agents may have it. */
export function heldFor(entry: Entry): Hold | undefined {
  const { attributes, standing } = entry;
  const isSettled = attributes.private || standing.excluded || standing.retracted || entry.replaced;
  return isSettled || !isListed(entry) ? undefined : standing.guarded ? "chain" : standing.held;
}

/** Oldest first. */
export function heldNotes(state: State): readonly Entry[] {
  return timelineOf(state, ["held"], (entry) => heldFor(entry) !== undefined).entries.slice();
}

export function mayReachAgents(entry: Entry): boolean {
  const audience = audienceOf(entry);
  return audience === "project" || audience === "everyone";
}

/** Whether an agent may be told that it is true. */
export function isShareable(entry: Entry, now: number): boolean {
  return mayReachAgents(entry) && statusOf(entry, now) === "current";
}

function isForEveryProject({ attributes, standing }: Entry): boolean {
  return attributes.project === null && attributes.shelf === "rule" && standing.held !== "wider";
}

/** The project's setting: which of the notes without a project it gets. */
export const GENERAL = "general";

/** The notes that one agent works with: its project's, and all or some of those without a project. */
export interface Reach {
  /** A key. */
  project: string | null;
  /** Of the notes without a project it gets only the rules. */
  onlyRules: boolean;
  /** The key of the project around a submodule, whose rules it gets. */
  around?: string;
}

/** Outside any project, a coding agent gets only the rules, and a chat gets all. */
export function reachOf(state: State, project: string | null, { coding = false } = {}): Reach {
  return {
    project,
    onlyRules: project === null ? coding : projectSetting(state, project, GENERAL) !== "all",
  };
}

export function isInReach(reach: Reach, entry: Entry): boolean {
  const { project, shelf } = entry.attributes;
  if (shelf === "rule" && project === reach.around) return true;
  if (project !== null || shelf !== "rule") return reachesAllOf(reach, project);
  return reach.project === null || isForEveryProject(entry);
}

/** Whether every note of this project is in reach. */
export function reachesAllOf({ project, onlyRules }: Reach, key: string | null): boolean {
  return key === null ? !onlyRules : key === project;
}

/** Whether an earlier version may be shown as a note's history: it must reach every agent that the note does. */
export function mayGoAlong(earlier: Entry, entry: Entry): boolean {
  const { project, shelf } = entry.attributes;
  const narrowest = { project, onlyRules: shelf === "rule" };
  const isAsWide = isForEveryProject(earlier) || !isForEveryProject(entry);
  return earlier.attributes.project === project && isAsWide && maySee(narrowest, earlier);
}

export function maySee(reach: Reach, entry: Entry): boolean {
  return isInReach(reach, entry) && mayReachAgents(entry);
}

export function mayBeTold(reach: Reach, entry: Entry, now: number): boolean {
  return isInReach(reach, entry) && isShareable(entry, now);
}
