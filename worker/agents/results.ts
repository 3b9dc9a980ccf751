/** The words in which the tools answer. */
import { inert, noteLine } from "../context/lines.ts";
import { type Entry, statusOf } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { heldFor, isCandidate, isInReach, type Reach } from "../notes/visibility.ts";
import type { Saved } from "./changes.ts";

const IN_REVIEW =
  "holds for other projects too, so it stays for now: your request waits for the person in Review.";

export function savedText(view: View, reach: Reach, saved: Saved, nearest: Entry[]): string {
  const { state } = view;
  const entry = state.get(saved.id) as Entry;
  const { project, private: isPrivate } = entry.attributes;
  const where = project === null ? "without a project" : `in ${inert(projectName(state, project))}`;
  const lines = [
    `${saved.repeated ? "Already saved" : "Saved"} as ${idOf(view, entry)}, ${where}.`,
    saved.replaced.length > 0 &&
      `It replaces ${saved.replaced.map((older) => idOf(view, older)).join(", ")}.`,
    ...saved.requested.map((older) => `${idOf(view, older)} ${IN_REVIEW}`),
    isPrivate && "It is private.",
    heldFor(entry) === "secret" &&
      "It looks like a secret, so it is kept from agents until you answer in the app's Review.",
    heldFor(entry) === "chain" && "It is kept from agents until the person answers in the app's Review.",
    isCandidate(entry) &&
      "It is a proposed rule, which reaches agents once the person confirms it or it keeps coming up. If they said it themselves, save it again with basis stated.",
    statusOf(entry, view.now) === "expired" &&
      `Its last day has passed, so no agent gets it: today is ${view.day}. If that is a mistake, save it again with a later until.`,
    project === null &&
      reach.onlyRules &&
      `No git repository was found, so it ${isInReach(reach, entry) ? "holds for all of them" : "reaches no coding agent"}. If it is about one, retract it and save it again from there (over MCP, give its path as folder).`,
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
    entry.attributes.private && "private",
    status !== "current" && status,
    isCandidate(entry) && "proposed rule",
  ].filter(Boolean);
  return noteLine(view, entry, { brief }) + (remarks.length > 0 ? ` (${remarks.join(", ")})` : "");
}

function idOf({ state }: View, { id }: Entry): string {
  return `[${shortId(state, id)}]`;
}
