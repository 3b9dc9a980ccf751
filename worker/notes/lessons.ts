/** A rule that an agent guessed must earn its place. */
import { DAY } from "../language/time.ts";
import { dayOf, type Entry } from "../log/state/entry.ts";

const LESSON_SIGNALS = 3;
const LESSON_ORIGINS = 2;
const FULL_WEIGHT_FOR = 30 * DAY;

export interface LessonProgress {
  earned: boolean;
  /** Its writing is the first; those older than 30 days count half. */
  signals: number;
  origins: number;
}

export function isGuess({ attributes: { basis } }: Pick<Entry, "attributes">): boolean {
  return basis === "inferred" || basis === "suggested";
}

export function isLesson(entry: Entry): boolean {
  return entry.attributes.shelf === "rule" && isGuess(entry);
}

/** It is judged at the time of each signal, so a lesson that once earned its place keeps it. */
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
