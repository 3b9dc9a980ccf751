/** The words of each card. */

import type { ANSWERS, AnswerTo } from "../../worker/review/cards.ts";
import type { ReviewCard } from "../../worker/review/queue.ts";
import { formatDay } from "../ui/format.ts";
import { formatInstant } from "./dates.ts";

export interface Choice {
  answer: string;
  label: string;
  /** For a screen reader, where several buttons have one label. */
  name?: string;
  /** Said once it is done. */
  done: string;
}

export interface Question {
  /** What kind of card it is. */
  tag: string;
  title: string;
  why: string;
  /** Over each note. */
  labels?: string[];
  /** In the order of their keys, from 1. A conflict's first choices stand under its notes. */
  choices: Choice[];
}

function choicesOf<Type extends keyof typeof ANSWERS>(
  words: Record<AnswerTo<Type>, [label: string, done: string]>,
): Choice[] {
  return Object.entries<[string, string]>(words).map(([answer, [label, done]]) => ({ answer, label, done }));
}

const KEPT = "Both stay. This will not be suggested again.";

export function questionOf({ type, notes, fadesAt = 0 }: ReviewCard): Question {
  const [note] = notes;
  switch (type) {
    case "conflict":
      return {
        tag: "Conflict",
        title: "Which one holds?",
        why: "Each of these claims to be the current version. The one you keep replaces the rest.",
        choices: [
          ...notes.map(({ id, text }) => ({
            answer: id,
            label: "Keep this",
            name: `Keep this: ${text}`,
            done: "Conflict settled.",
          })),
          {
            answer: "all",
            label: notes.length > 2 ? "All are true" : "Both are true",
            done: "They stay, as separate notes.",
          },
        ],
      };
    case "replacement":
      return {
        tag: "Likely replacement",
        title: "Does the newer note replace the older?",
        why: "A replaced note stays in the history, struck, and no longer reads as true.",
        labels: ["Older", "Newer"],
        choices: choicesOf<typeof type>({ replace: ["Replace", "Replaced."], dismiss: ["Keep both", KEPT] }),
      };
    case "mention":
      return {
        tag: "Mentions the old thing",
        title: "Did this change make the note untrue?",
        why: "It still names something that was replaced.",
        labels: ["The note", "The change"],
        choices: choicesOf<typeof type>({
          replace: ["Replace it too", "Replaced."],
          dismiss: ["Still true", KEPT],
        }),
      };
    case "lesson":
      return {
        tag: "Lesson",
        title: note.lesson?.earned ? "Keep this as a rule?" : "Make this a rule?",
        why: note.lesson?.earned
          ? "An agent guessed it, and it came up often enough to lead every context."
          : "An agent guessed it, and it has come up again. It is in no context yet.",
        choices: choicesOf<typeof type>({
          confirm: ["Confirm", "Confirmed as a rule."],
          retract: ["Not a rule", "Retracted."],
        }),
      };
    case "unchecked":
      return {
        tag: "Unchecked fact",
        title: "Is this still true?",
        why: note.checked
          ? `Last checked on ${formatDay(note.checked)}.`
          : "Not checked since it was written.",
        choices: choicesOf<typeof type>({
          check: ["Still true", "Marked as checked today."],
          retract: ["No longer true", "Retracted."],
        }),
      };
    case "stale":
      return {
        tag: "Stale state",
        title: "Is this still where the task stands?",
        why:
          note.status === "expired"
            ? "It expired after 14 days without news, and is in no context."
            : "Agents see it as “last known”. It expires after 14 days without news.",
        choices: choicesOf<typeof type>({
          check: ["Still stands", "Marked as checked today."],
          finish: ["It is over", "Ended today."],
        }),
      };
    case "fading":
      return {
        tag: "About to fade",
        title: "Does this still matter?",
        why: `It ${note.tier === "forgotten" ? "faded" : "fades"} on ${formatInstant(fadesAt)}. Faded notes go first when a context is short of room.`,
        choices: choicesOf<typeof type>({
          strengthen: ["Keep it fresh", "Strengthened."],
          shelve: ["Keep as a fact", "Moved to the facts, which do not fade."],
          dismiss: ["Let it fade", "It will fade, and stay findable."],
        }),
      };
    case "repeat":
      return {
        tag: "Likely repeat",
        title: "Do these say the same?",
        why: "Merging strengthens the older note and retracts the newer.",
        labels: ["Older", "Newer"],
        choices: choicesOf<typeof type>({ merge: ["Merge", "Merged."], dismiss: ["Keep both", KEPT] }),
      };
  }
}
