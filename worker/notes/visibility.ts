/** May this agent see this note? All that leaves for agents asks here. */
import { DAY } from "../language/time.ts";
import type { Hold } from "../log/format/records.ts";
import { dayOf, type Entry, isListed, statusOf } from "../log/state/entry.ts";
import { projectSetting } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { timelineOf } from "../log/state/timeline.ts";

export const LESSON_SIGNALS = 3;
const LESSON_ORIGINS = 2;
const FULL_WEIGHT_FOR = 30 * DAY;

export interface LessonProgress {
  earned: boolean;
  /** Its writing is the first; those older than 30 days count half. */
  signals: number;
  origins: number;
}

export function isGuess({ attributes: { basis } }: Entry): boolean {
  return basis === "inferred" || basis === "suggested";
}

/** A rule that an agent guessed, and that must earn its place. */
export function isLesson(entry: Entry): boolean {
  return entry.attributes.shelf === "rule" && isGuess(entry);
}

/** The gate is tried at the time of each signal, so a lesson that once passed it stays. */
export function lessonProgress(entry: Entry, now: number): LessonProgress {
  const met = [
    { time: entry.time, origin: entry.attributes.origin ?? dayOf(entry) },
    ...entry.standing.signals.map(({ written, text, line }) => ({
      time: written,
      origin: text || line.slice(0, 10),
    })),
  ].sort((a, b) => a.time - b.time);
  const weightAt = (time: number, count: number): number =>
    met.slice(0, count).reduce((sum, signal) => sum + (time - signal.time > FULL_WEIGHT_FOR ? 0.5 : 1), 0);
  const origins = new Set<string>();
  let earned = entry.standing.confirmed;
  for (const [index, { time, origin }] of met.entries()) {
    origins.add(origin);
    earned ||= origins.size >= LESSON_ORIGINS && weightAt(time, index + 1) >= LESSON_SIGNALS;
  }
  return { earned, signals: weightAt(now, met.length), origins: origins.size };
}

export function isCandidate(entry: Entry): boolean {
  return isLesson(entry) && !lessonProgress(entry, entry.time).earned;
}

/** Whether an agent may see its text at all, be it only as history. */
export function mayReachAgents(entry: Entry): boolean {
  return !isKeptFromAgents(entry) && !isCandidate(entry);
}

/** Nothing keeps it from agents but that it has yet to earn its place. */
export function isOnlyProposed(entry: Entry): boolean {
  return !isKeptFromAgents(entry) && isCandidate(entry);
}

/** For any reason but that it has yet to earn its place. */
export function isKeptFromAgents(entry: Entry): boolean {
  const { attributes, standing } = entry;
  return (
    !isListed(entry) ||
    isConfidential(entry) ||
    attributes.withheld ||
    standing.retracted ||
    standing.excluded
  );
}

/** It is private, or may turn out to be. Even the person's own terminal shows it only when asked to. */
export function isConfidential({ attributes, standing }: Entry): boolean {
  return attributes.private || standing.held !== undefined || standing.guarded === true;
}

/** Whether an agent may be told that it is true. */
export function isShareable(entry: Entry, now: number): boolean {
  return mayReachAgents(entry) && statusOf(entry, now) === "current";
}

/** The project's setting: which of the notes without a project it gets. */
export const GENERAL = "general";

/** The notes that one agent works with: its project's, and all or some of those without a project. */
export interface Reach {
  /** A key. */
  project: string | null;
  /** Of the notes without a project it gets only the rules. */
  onlyRules: boolean;
}

/** Outside any project, a coding agent gets only the rules, and a chat gets all. */
export function reachOf(state: State, project: string | null, { coding = false } = {}): Reach {
  return {
    project,
    onlyRules: project === null ? coding : projectSetting(state, project, GENERAL) === "rules",
  };
}

export function isInReach(reach: Reach, { attributes: { project, shelf } }: Entry): boolean {
  return reachesAllOf(reach, project) || (project === null && shelf === "rule");
}

/** Whether every note of this project is in reach. */
export function reachesAllOf({ project, onlyRules }: Reach, key: string | null): boolean {
  return key === null ? !onlyRules : key === project;
}

/** Whether an earlier version may be shown as a note's history: it must reach every agent that the note does. */
export function mayGoAlong(earlier: Entry, { attributes: { project, shelf } }: Entry): boolean {
  const narrowest = { project, onlyRules: shelf === "rule" };
  return earlier.attributes.project === project && maySee(narrowest, earlier);
}

export function maySee(reach: Reach, entry: Entry): boolean {
  return isInReach(reach, entry) && mayReachAgents(entry);
}

export function mayBeTold(reach: Reach, entry: Entry, now: number): boolean {
  return isInReach(reach, entry) && isShareable(entry, now);
}

/** Why a note waits for the person to say whether agents may have it. */
export function heldFor(entry: Entry): Hold | undefined {
  const { attributes, standing } = entry;
  if (attributes.private || entry.replaced || standing.retracted || !isListed(entry)) return undefined;
  return standing.guarded && (standing.held || !standing.excluded) ? "chain" : standing.held;
}

/** Oldest first. */
export function heldNotes(state: State): readonly Entry[] {
  return timelineOf(state, ["held"], (entry) => heldFor(entry) !== undefined).entries.slice();
}
