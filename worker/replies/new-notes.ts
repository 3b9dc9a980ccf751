/** The notes that a line of a reply would write. */

import { proposeShelf } from "../language/proposed-shelf.ts";
import { splitAtSentences } from "../language/sentences.ts";
import { replyId } from "../log/format/ids.ts";
import { MAX_TEXT, type Shelf } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import { hidingOf } from "../notes/audience.ts";
import { saidBy, succeed } from "../notes/edit.ts";
import { type Draft, inherit, inheritedBy, type Version } from "../notes/inheritance.ts";
import { markAttributes } from "../notes/marking.ts";
import { findSecrets } from "../notes/secrets.ts";
import { writeNote } from "../notes/write.ts";
import type { Item } from "./item.ts";
import type { Action, Option, Planning } from "./step.ts";

/** `twin` says the same. A second copy of what is kept from agents is kept from them too. */
export function addition(planning: Planning, item: Item, shelf: Shelf, twin?: Entry): Option {
  const isHidden = twin !== undefined && hidingOf(twin) !== undefined;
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
  const { agent, project } = planning.sender;
  const draft = shelf ? saidAs(item, shelf) : { text: item.text, basis: item.basis, when: item.when };
  return optionOf(planning, action, agent ? { ...draft, project } : draft, targets);
}

/** The new words are those of a note that is there already, so that note takes the place. */
export function succession({ view }: Planning, { when }: Item, newer: Entry, strikes: Entry[]): Option {
  return {
    action: "replace",
    strikes,
    inherits: [...new Set(strikes.flatMap((old) => inheritedBy([old], saidBy(newer, old), view.now)))],
    remark: "You have a note that says this, and it takes the place.",
    write(writer) {
      for (const old of strikes) succeed(writer, old, newer);
      markAttributes(writer, newer, { when });
    },
  };
}

function saidAs({ text, basis, when }: Item, shelf: Shelf): Draft {
  const { kind } = proposeShelf(text);
  return {
    text,
    when,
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
    const version = inherit(strikes, { ...draft, text, origin: sender.origin, via: "chat" }, view.now);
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
    remark: remarkOn(notes, strikes),
    write(writer) {
      for (const note of notes) writeNote(writer, note);
    },
  };
}

function remarkOn(notes: Version[], strikes: Entry[]): string | undefined {
  const [{ shelf, basis, confirmed, private: isPrivate }] = notes;
  if (!isPrivate && notes.some(({ text }) => findSecrets(text).length > 0))
    return "This looks like a password or a key, so agents will not get it until you say so in Review.";
  const isGuess = basis === "inferred" || basis === "suggested";
  if (isGuess && strikes.some(({ attributes }) => attributes.basis === "stated"))
    return "This is the chat's guess, so what you stated holds until you answer in Review.";
  if (isGuess && shelf === "rule" && !confirmed)
    return "A proposed rule: agents get it once it has come up three times, or you confirm it.";
  if (shelf === "journal" && strikes.some(({ attributes }) => attributes.shelf === "state"))
    return "This ends the task.";
  return notes.length > 1 ? `Too long for one note, so it is split into ${notes.length}.` : undefined;
}
