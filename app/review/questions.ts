/** The words of each card. */

import type { Note } from "../../worker/notes/note.ts";
import type { ANSWERS, AnswerTo } from "../../worker/review/cards.ts";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { formatDay } from "../ui/format.ts";
import { HELD_BECAUSE } from "../ui/plain-words.ts";
import { formatInstant } from "./dates.ts";

export interface Choice {
  answer: string;
  label: string;
  /** The note that it picks, where several buttons have one label. */
  note?: Note;
  /** Said once it is done, given the note's words in quotation marks. */
  done(words: string): string;
}

export interface Question {
  title: string;
  why: string;
  warning?: string;
  /** Over each note. */
  labels?: string[];
  /** In the order of their keys, from 1. A conflict's first choices stand under its notes. */
  choices: Choice[];
}

/** In `done`, a % stands for the note's words. */
function choice(answer: string, [label, done]: [string, string], note?: Note): Choice {
  return { answer, label, note, done: (words) => done.replace("%", () => words) };
}

function choicesOf<Type extends keyof typeof ANSWERS>(
  words: Record<AnswerTo<Type>, [label: string, done: string]>,
): Choice[] {
  return Object.entries<[string, string]>(words).map(([answer, said]) => choice(answer, said));
}

export const LATER = choice("later", ["Put off", "Put % off for a week."]);
const KEPT = "Kept %. This will not be asked again.";
const [REPLACED, RETRACTED, CHECKED] = ["Replaced %.", "Retracted %.", "Marked % as checked today."];

export function questionOf({ type, notes, request, fadesAt = 0 }: ReviewCard): Question {
  const [note, other] = notes;
  switch (type) {
    case "held":
      return {
        title: "May agents have this note?",
        why: HELD_BECAUSE[note.held ?? "chain"],
        choices: choicesOf<typeof type>({
          private: ["Make it private", "Made % private."],
          share: ["Give it to agents", "Let agents have %."],
        }),
      };
    case "request":
      return {
        title: other ? "May the agent replace this note?" : "May the agent retract this note?",
        why: `${request?.agent ?? "An agent"} asked${request?.project ? `, while working in “${request.project}”` : ""}.${request?.reason ? ` Its reason: ${request.reason}` : ""}`,
        warning:
          note.project === null
            ? "The note belongs to no project, so this reaches beyond the agent's own."
            : undefined,
        labels: other && ["Now", "Asked for"],
        choices: choicesOf<typeof type>({
          grant: other ? ["Replace it", REPLACED] : ["Retract it", RETRACTED],
          decline: ["Keep it", "Kept %."],
        }),
      };
    case "conflict":
      return {
        title: "Which one holds?",
        why: "Each of these claims to be the current version. The one you keep replaces the rest.",
        choices: [
          ...notes.map((rival) => choice(rival.id, ["Keep this", "Kept %."], rival)),
          choice("all", [
            notes.length > 2 ? "All are true" : "Both are true",
            "Kept each as a note of its own.",
          ]),
        ],
      };
    case "replacement":
      return {
        title: "Does the newer note replace the older?",
        why: "A replaced note is crossed out. It stays in your history, and no agent is told that it is true.",
        labels: ["Older", "Newer"],
        choices: choicesOf<typeof type>({ replace: ["Replace", REPLACED], dismiss: ["Keep both", KEPT] }),
      };
    case "mention":
      return {
        title: "Did this change make the note untrue?",
        why: "It still names something that was replaced.",
        labels: ["The note", "The change"],
        choices: choicesOf<typeof type>({
          replace: ["Replace it too", REPLACED],
          dismiss: ["Still true", KEPT],
        }),
      };
    case "lesson":
      return {
        title: note.lesson?.earned ? "Keep this as a rule?" : "Make this a rule?",
        why: note.lesson?.earned
          ? "An agent proposed it, and it came up often enough that agents now get it."
          : "An agent proposed it, and it has come up again. No agent gets it yet.",
        choices: choicesOf<typeof type>({
          confirm: ["Confirm", "Confirmed % as a rule."],
          retract: ["Not a rule", RETRACTED],
        }),
      };
    case "unchecked":
      return {
        title: "Is this still true?",
        why: note.checked
          ? `Last checked on ${formatDay(note.checked)}.`
          : "Not checked since it was written.",
        choices: choicesOf<typeof type>({
          check: ["Still true", CHECKED],
          retract: ["No longer true", RETRACTED],
        }),
      };
    case "stale":
      return {
        title: "Is this task still open?",
        why:
          note.status === "expired"
            ? "It expired after 14 days without news, and no agent gets it."
            : note.stays
              ? "There has been no news of it. It stays open until you say that it is over."
              : "There has been no news of it. Unless you keep it open, it expires after 14 days.",
        choices: choicesOf<typeof type>({
          check: ["Still open", "Kept % open."],
          finish: ["It is over", "Ended %."],
        }),
      };
    case "fading":
      return {
        title: "Does this still matter?",
        why: `It ${note.tier === "forgotten" ? "faded" : "fades"} on ${formatInstant(fadesAt)}. Faded notes go first when a context is short of room.`,
        choices: choicesOf<typeof type>({
          strengthen: ["Keep it fresh", "Kept % fresh."],
          shelve: ["Keep as a fact", "Made % a fact. Facts do not fade."],
          dismiss: ["Let it fade", "Let % fade. You can still find it."],
        }),
      };
    case "repeat":
      return {
        title: "Do these say the same?",
        why: "Merging retracts the newer note. The older takes over its pin, its privacy and its end date.",
        labels: ["Older", "Newer"],
        choices: choicesOf<typeof type>({
          merge: ["Merge", "Merged two notes into %."],
          dismiss: ["Keep both", KEPT],
        }),
      };
  }
}
