/** The words of each card. */

import type { Note } from "../../worker/notes/note.ts";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { formatDay, plural } from "../ui/format.ts";
import { HELD_BECAUSE, SHELF_WORDS } from "../ui/plain-words.ts";
import { agentTitle } from "./agent-title.ts";

export interface Choice {
  answer: string;
  label: string;
  /** Said once it is done. A % stands for the words of `note`, or else of the card's first. */
  done: string;
  note?: Note;
  /** It is no answer for several cards at once. */
  alone?: boolean;
}

interface Question {
  title: string;
  why?: string;
  warning?: string;
  /** Over each note. */
  labels?: string[];
  /** In the order of their keys, from 1. A conflict's first choices stand under its notes. */
  choices: Choice[];
}

function choice(answer: string, label: string, done: string, more?: Partial<Choice>): Choice {
  return { answer, label, done, ...more };
}

export const LATER = choice("later", "Put off", "Put % off for a week.");
const RETRACTED = "Retracted %.";
const STILL_TRUE = choice("check", "Still true", "Marked % as checked today.");
const RELEASE = choice(
  "release",
  "Give all that the repair held",
  "Let agents have all that the repair held.",
  { alone: true },
);
const UPDATE = choice("update", "Update it", "", { alone: true });

export function keyOf({ type, notes, request }: ReviewCard): string {
  return [type, ...notes.map(({ id }) => id), request?.of].join(" ");
}

export function questionOf({ type, notes, request, missing = [], branch }: ReviewCard): Question {
  const [note, other] = notes;
  switch (type) {
    case "request": {
      const verb = !other ? "Retract" : other.text === note.text ? "Change" : "Replace";
      const changes = other ? differences(note, other) : [];
      const warnings = [
        changes.length > 0 && `It would ${changes.join(", and ")}.`,
        note.project === null && "This is a general note, so the change reaches beyond one project.",
      ];
      return {
        title: `May the agent ${verb.toLowerCase()} this note?`,
        why: `${agentTitle(request?.agent ?? "A chat")} asked${request?.project ? `, while working in “${request.project}”` : ""}.${request?.reason ? ` Its reason: “${request.reason}”` : ""}`,
        warning: warnings.filter(Boolean).join(" ") || undefined,
        labels: other && ["Now", "Asked for"],
        choices: [
          choice("grant", `${verb} it`, `${verb.replace(/e$/, "")}ed %.`, { alone: true }),
          choice("decline", "Keep it", "Kept %."),
        ],
      };
    }
    case "held":
      return {
        title: "May agents have this note?",
        why: HELD_BECAUSE[note.held ?? "chain"],
        choices: [
          choice("private", "Make it private", "Made % private."),
          choice("share", "Give it to agents", "Let agents have %."),
          ...(note.held === "damage" ? [RELEASE] : []),
        ],
      };
    case "conflict":
      return {
        title: "Which one holds?",
        why: "Each of these claims to be the current version. The one you keep replaces the rest.",
        choices: [
          ...notes.map((rival) => choice(rival.id, "Keep this", "Kept %.", { note: rival })),
          choice("all", `${notes.length > 2 ? "All" : "Both"} are true`, "Kept each as a note of its own."),
        ],
      };
    case "doubtful":
      return {
        title: "Has the code outgrown this note?",
        why: missing
          .map(({ name, now }) => (now ? `${name} is now ${now}.` : `${name} is gone from the repository.`))
          .join(" "),
        choices: [UPDATE, STILL_TRUE, choice("retract", "Retract", RETRACTED)],
      };
    case "unmerged": {
      const all = `${plural(notes.length, "note")} from that branch`;
      return {
        title: "Do these hold without their branch?",
        why: `The branch “${branch}” went without being merged.`,
        choices: [
          choice("retract", "Retract all", `Retracted ${all}.`),
          choice("check", "Keep all", `Kept ${all}.`),
        ],
      };
    }
    case "replacement":
      return {
        title: "Does the newer note replace the older?",
        labels: ["Older", "Newer"],
        choices: [
          choice("replace", "Replace", "Replaced %. It stays in your history."),
          choice("dismiss", "Keep both", "Kept %. This will not be asked again."),
          choice("wrong", "The newer one is wrong", RETRACTED, { note: other }),
          { ...UPDATE, label: "Edit older" },
        ],
      };
    case "lesson":
      return {
        title: note.lesson?.earned ? "Keep this as a rule?" : "Make this a rule?",
        choices: [
          choice("confirm", "Confirm", "Confirmed % as a rule."),
          choice("retract", "Reject", "Rejected %."),
        ],
      };
    case "stale":
      return {
        title: "Is this task still open?",
        why:
          note.status === "expired"
            ? "It expired after 14 days without news, and no agent gets it."
            : `There has been no news of it. ${note.stays ? "It stays open until you say that it is over" : "Unless you keep it open, it expires after 14 days"}.`,
        choices: [choice("check", "Still open", "Kept % open."), choice("finish", "It is over", "Ended %.")],
      };
    case "unchecked":
      return {
        title: "Is this still true?",
        why: note.checked
          ? `Last checked on ${formatDay(note.checked)}.`
          : "Not checked since it was written.",
        choices: [STILL_TRUE, choice("retract", "No longer true", RETRACTED), UPDATE],
      };
    case "team":
      return {
        title: "Would this help your team?",
        why: "Shared, it becomes a file in the repository, for every colleague's agent.",
        choices: [
          choice("team", "Share with the team", "", { alone: true }),
          choice("dismiss", "Keep it to myself", "Kept % to yourself."),
        ],
      };
  }
}

/** What a request changes beside the words. */
function differences(now: Note, asked: Note): string[] {
  const told: [keyof Note, string][] = [
    ["until", asked.until ? `end on ${formatDay(asked.until)}` : "lose its end date"],
    ["private", asked.private ? "be private, so that no agent gets it" : "no longer be private"],
    ["shelf", `be kept among the ${SHELF_WORDS[asked.shelf].many.toLowerCase()}`],
    ["importance", `have ${asked.importance} importance`],
    ["about", `be about ${asked.about?.join(", ") ?? "no files"}`],
    ["when", `matter for “${asked.when ?? ""}”`],
  ];
  return told.filter(([key]) => String(now[key]) !== String(asked[key])).map(([, words]) => words);
}
