/** The words in which the tools answer. */
import { inert, noteLine } from "../context/lines.ts";
import { type Entry, statusOf } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { heldFor, isPrivate, mayReachAgents, type Reach } from "../notes/audience.ts";
import { bareWords } from "../notes/gate/hidden-words.ts";
import { isCandidate } from "../notes/lessons.ts";
import type { Saved } from "./changes.ts";

const IN_REVIEW =
  "stays for now, as it is the person's word or holds for other projects too. Your request waits for them in Review.";
const HELD = "It is kept from agents until the person answers in the app's Review.";

/** `requested` are the notes that the gate let stand. */
export function savedText(
  view: View,
  { reach, agent }: { reach: Reach; agent?: string },
  { id, repeated, older, requested }: Saved & { requested: Entry[] },
  nearest: Entry[],
): string {
  const { state } = view;
  if (requested.length > 0) return requested.map((entry) => `${idOf(view, entry)} ${IN_REVIEW}`).join("\n");
  const entry = state.get(id) as Entry;
  const { project, shelf } = entry.attributes;
  const held = heldFor(entry);
  const where = project === null ? "without a project" : `in ${inert(projectName(state, project))}`;
  const lines = [
    `${repeated ? "Already saved" : "Saved"} as ${idOf(view, entry)}, ${where}.`,
    older.length > 0 && `It replaces ${older.map((each) => idOf(view, each)).join(", ")}.`,
    isPrivate(entry) && "It is private.",
    ...nearest
      .filter(
        (other) =>
          isPrivate(entry) && mayReachAgents(other) && bareWords(other.text) === bareWords(entry.text),
      )
      .map(
        (twin) =>
          `Agents still get these words from ${idOf(view, twin)}. Retract that note, or make it private.`,
      ),
    held === "secret" &&
      "It looks like a secret, so it is kept from agents until you answer in the app's Review.",
    held === "wider" && "Projects get it once the person agrees in the app's Review.",
    // An agent must not learn of a private note by repeating it.
    (held === "chain" || (held === "repeat" && !agent)) && HELD,
    isCandidate(entry) &&
      "It is a proposed rule, which reaches agents once the person confirms it or it keeps coming up. If they said it themselves, save it again with basis stated.",
    statusOf(entry, view.now) === "expired" &&
      `Its last day has passed, so no agent gets it: today is ${view.day}. If that is a mistake, save it again with a later until.`,
    project === null &&
      reach.onlyRules &&
      `No git repository was found, so it ${shelf === "rule" ? "is meant for all of them" : "reaches no coding agent"}. If it is about one, retract it and save it again from there (over MCP, give its path as folder).`,
  ];
  if (nearest.length > 0) {
    const near = nearest.map((note) => lineOf(view, note, true));
    lines.push("", "Nearest notes:", ...near);
    lines.push(
      "Does the new note outdate any of these? Then save the same text again, with its id as replaces.",
    );
  }
  return lines.filter((line) => line !== false).join("\n");
}

export function retractedText(view: View, entry: Entry, isRequest: boolean): string {
  return isRequest ? `${idOf(view, entry)} ${IN_REVIEW}` : `Retracted ${idOf(view, entry)}.`;
}

export function foundText(view: View, found: Entry[], total: number): string {
  if (total === 0) return "No note matches. Try other words.";
  const more =
    total > found.length ? [`${total - found.length} more match. Add words, or raise the limit.`] : [];
  return [...found.map((entry) => lineOf(view, entry)), ...more].join("\n");
}

/** Only the person is ever shown a note that has one of these remarks. */
function lineOf(view: View, entry: Entry, brief = false): string {
  const status = statusOf(entry, view.now);
  const remarks = [
    isPrivate(entry) && "private",
    status !== "current" && status,
    isCandidate(entry) && "proposed rule",
  ].filter(Boolean);
  return noteLine(view, entry, { brief }) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
}

function idOf({ state }: View, { id }: Entry): string {
  return `[${shortId(state, id)}]`;
}
