/** The notes that a line of a reply would write. */

import { isBeyondScope, request } from "../agents/requests.ts";
import { proposeShelf } from "../language/proposed-shelf.ts";
import { splitAtSentences } from "../language/sentences.ts";
import { replyId } from "../log/format/ids.ts";
import { MAX_TEXT, type Shelf } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import { saidBy, succeed } from "../notes/edit.ts";
import { type Draft, inherit, inheritedBy, type Version } from "../notes/inheritance.ts";
import { findSecrets } from "../notes/secrets.ts";
import { isConfidential } from "../notes/visibility.ts";
import { writeNote } from "../notes/write.ts";
import type { Item } from "./item.ts";
import type { Sender } from "./sender.ts";
import type { Action, Option, Planning } from "./step.ts";

/** `twin` says the same. A second copy of what is kept from agents is kept from them too. */
export function addition(planning: Planning, item: Item, shelf: Shelf, twin?: Entry): Option {
  const isHidden = twin && (isConfidential(twin) || twin.standing.excluded);
  const draft = { ...saidAs(item, shelf), project: planning.sender.project, private: isHidden || undefined };
  return { ...optionOf(planning, "add", draft, []), inherits: isHidden ? ["private"] : [] };
}

/** With a `shelf`, the new version moves there. */
export function replacement(
  planning: Planning,
  item: Item,
  targets: Entry[],
  action: Action,
  shelf?: Shelf,
): Option {
  const { sender, view } = planning;
  const draft = shelf ? saidAs(item, shelf) : { text: item.text, basis: item.basis };
  const [strikes, requests] = byScope(sender, targets);
  if (requests.length === 0) return optionOf(planning, action, draft, strikes);
  // Until the person answers, the new words hold in the agent's own project.
  const own = { ...draft, project: sender.project, shelf: inherit(targets, draft, view.now).shelf };
  const option = optionOf(planning, action, own, strikes);
  const newer = option.notes[0].id;
  return {
    ...option,
    requests,
    write(writer) {
      option.write(writer);
      for (const target of requests) request(writer, target, { newer, project: sender.project });
    },
  };
}

/** The new words are those of a note that is there already, so that note takes the place. */
export function succession({ sender, view }: Planning, newer: Entry, targets: Entry[]): Option {
  const [strikes, requests] = byScope(sender, targets);
  return {
    action: "replace",
    strikes,
    requests,
    inherits: [...new Set(strikes.flatMap((old) => inheritedBy([old], saidBy(newer, old), view.now)))],
    remark: "You have a note that says this, and it takes the place.",
    write(writer) {
      for (const old of strikes) succeed(writer, old, newer);
      for (const target of requests) request(writer, target, { newer: newer.id, project: sender.project });
    },
  };
}

/** What may be struck at once, and what an agent can only ask for. */
export function byScope({ agent, project }: Sender, targets: Entry[]): [Entry[], Entry[]] {
  const isBeyond = (entry: Entry): boolean => agent !== undefined && isBeyondScope(entry, project);
  return [targets.filter((entry) => !isBeyond(entry)), targets.filter(isBeyond)];
}

function saidAs({ text, basis }: Item, shelf: Shelf): Draft {
  const { kind } = proposeShelf(text);
  return {
    text,
    shelf,
    kind: shelf === "journal" || kind === "correction" ? kind : undefined,
    // A rule that an agent gives no basis for must earn its place.
    basis: basis ?? (shelf === "rule" ? "inferred" : undefined),
  };
}

function optionOf(
  { sender, view }: Planning,
  action: Action,
  draft: Draft,
  strikes: Entry[],
): Option & { notes: Version[] } {
  const texts = draft.text.length > MAX_TEXT ? splitAtSentences(draft.text, MAX_TEXT) : [draft.text];
  const notes = [...new Set(texts)].map((text, index) => {
    const version = inherit(strikes, { ...draft, text, origin: sender.origin }, view.now);
    // Only the first part of a split text takes over, or the parts would be in conflict.
    const [replaces, topic] = index === 0 ? [strikes.map(({ id }) => id), version.topic] : [[], undefined];
    return {
      ...version,
      replaces,
      topic,
      id: replyId(text, version.project ?? null, sender.stamp, replaces),
    };
  });
  return {
    action,
    notes,
    strikes,
    inherits: strikes.length > 0 ? inheritedBy(strikes, draft, view.now) : [],
    remark: remarkOn(notes),
    write(writer) {
      for (const note of notes) writeNote(writer, note);
    },
  };
}

function remarkOn(notes: Version[]): string | undefined {
  const [{ shelf, basis, confirmed, replaces, private: isPrivate }] = notes;
  if (!isPrivate && notes.some(({ text }) => findSecrets(text).length > 0))
    return "This looks like a password or a key, so agents will not get it until you say so in Review.";
  if (shelf === "rule" && !confirmed && (basis === "inferred" || basis === "suggested")) {
    const meanwhile = replaces?.length ? " Until then agents get neither version." : "";
    return `A proposed rule: agents get it once it has come up three times, or you confirm it.${meanwhile}`;
  }
  return notes.length > 1 ? `Too long for one note, so it is split into ${notes.length}.` : undefined;
}
