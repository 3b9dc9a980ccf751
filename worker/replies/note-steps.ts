/** The lines of a reply that write a note: RULE, FACT, NOTE, NEXT and REPLACE. */

import { proposeShelf } from "../language/proposed-shelf.ts";
import { splitAtSentences } from "../language/sentences.ts";
import { replyId } from "../log/format/ids.ts";
import { MAX_TEXT, type Shelf } from "../log/format/records.ts";
import { headsOf } from "../log/state/chains.ts";
import { type Entry, isCurrent, statusOf } from "../log/state/entry.ts";
import type { NoteToWrite, Writer } from "../log/writer.ts";
import { isCandidate } from "../notes/visibility.ts";
import type { Item, NoteKeyword } from "./item.ts";
import { plainWordsOf } from "./repeats.ts";
import { isInReach } from "./sender.ts";
import {
  type Action,
  claim,
  findTarget,
  known,
  type Option,
  type Planning,
  refused,
  type Step,
  signalFor,
  signalRemark,
} from "./step.ts";

const SHELF_OF: Record<NoteKeyword, Shelf> = { RULE: "rule", FACT: "fact", NOTE: "journal", NEXT: "state" };
const CANDIDATE = "A candidate: it joins the rules once it has been met again, or you confirm it.";
const ERASED = "This text was erased, and stays erased. To bring it back, write it as a note.";

export function addStep(planning: Planning, item: Item): Step {
  const { view, sender, repeats } = planning;
  const shelf = SHELF_OF[item.keyword as NoteKeyword];
  const add = addition(planning, item, shelf);
  const settled = settledBefore(planning, add);
  const twin = repeats.twinOf(item.text);
  if (twin && isCurrent(twin, view.now) && isCandidate(twin)) return candidateStep(planning, item, twin);
  if (settled) return settled;
  if (twin) {
    const status = statusOf(twin, view.now);
    const given = sender.given.has(twin.id);
    if (status === "current") {
      // A second copy of a private note would not be private.
      return known("You have this already.", [twin], twin.attributes.private ? [] : [add]);
    }
    if (given) return known(`Repeats a note that is now ${status}.`, [twin], [add]);
    if (status !== "expired") {
      const problem = `This repeats a note that was ${status}, so it is skipped. If it is true again, add it anyway.`;
      return { ...known("", [twin], [add]), problem };
    }
  } else if (repeats.isQuoted(item.text)) return known("Repeats what the agent was given.", [], [add]);
  if (!claim(planning, "add", sender.project, plainWordsOf(item.text)))
    return known("Said twice in this reply.");
  const replacing = (old: Entry): Option => replacement(planning, item, [old], "replace");
  return { status: "new", options: [add], replacing, targets: [], remark: remarkOn(add) };
}

export function replaceStep(planning: Planning, item: Item): Step {
  const { view, sender } = planning;
  if (item.text === "") return refused("This REPLACE has no new text. Ask the agent for the whole line.");
  const found = item.ids.map((id) => findTarget(planning, id));
  const targets = [...new Set(found.filter((target) => typeof target !== "string"))];
  const faults = found.filter((target) => typeof target === "string");
  if (item.ids.length === 0) faults.push("This REPLACE names no id, so the note that it means is unknown.");
  if (faults.length > 0) {
    const add = addition(planning, item, targets[0]?.attributes.shelf ?? proposeShelf(item.text).shelf);
    const twin = planning.repeats.twinOf(item.text);
    return refused(faults.join(" "), targets, twin || settledBefore(planning, add) ? [] : [add]);
  }

  const replace = replacement(planning, item, targets, "replace");
  const settled = settledBefore(planning, replace);
  if (settled) return settled;
  const heads = [...new Set(targets.flatMap((old) => (old.replaced ? headsOf(view, old) : [old])))].filter(
    (head) => isInReach(sender.project, head),
  );
  const saysIt = heads.length === 1 && plainWordsOf(heads[0].text) === plainWordsOf(item.text);
  // The same words in another case or with other punctuation are a correction, where a REPLACE asks for them.
  if (saysIt && isCurrent(heads[0], view.now) && (heads[0].text === item.text || heads[0] !== targets[0]))
    return known("The note already says this.", heads);

  const struck = targets.find((old) => old.replaced || old.standing.retracted);
  if (struck) {
    const id = item.ids[found.indexOf(struck)];
    const newer =
      struck.replaced && heads.length > 0 ? [replacement(planning, item, heads, "replace-newer")] : [];
    return refused(
      `The note “${id}” was ${statusOf(struck, view.now)} in the meantime, so this line is skipped. Compare the versions, and choose.`,
      [...new Set([...targets, ...heads])],
      [...newer, replace],
    );
  }
  if (!claim(planning, "note", replace.notes[0].id as string)) return known("Said twice in this reply.");
  claim(planning, "add", sender.project, plainWordsOf(item.text));
  const twice = targets.filter((old) => !claim(planning, "replace", old.id));
  return {
    status: "new",
    options: [replace],
    targets,
    remark: remarkOn(replace),
    problem:
      twice.length > 0
        ? "An earlier line replaces the same note. Both stay, as a conflict, until you pick one."
        : undefined,
  };
}

/** A repeat is a signal. The person's own word needs no more of them. */
function candidateStep(planning: Planning, item: Item, candidate: Entry): Step {
  const signal = signalFor(planning, candidate);
  const confirms = item.keyword === "RULE" && item.basis === "stated";
  if (!signal && !confirms) return known("This chat has already counted toward it.", [candidate]);
  const write = (writer: Writer): void => {
    signal?.write(writer);
    if (confirms) writer.mark({ target: candidate.lineId, key: "confirmed", value: "yes" });
  };
  return {
    status: "new",
    options: [{ action: "signal", notes: [], write }],
    targets: [candidate],
    known: 1,
    remark: confirms ? "You stated it, so it becomes a rule." : signalRemark(candidate),
  };
}

/** What the same line came to when it was pasted before, if it was. */
function settledBefore({ view: { state } }: Planning, { notes }: Option): Step | undefined {
  const ids = notes.map(({ id }) => id as string);
  const written = ids.flatMap((id) => state.get(id) ?? []).filter(({ standing }) => !standing.undone);
  const listed = written.filter(({ erased }) => !erased);
  if (listed.length > 0) return { ...known("Accepted before.", listed), known: ids.length };
  if (ids.some((id) => state.erasures.hasTextOf(id))) return { ...refused(ERASED), known: ids.length };
  return undefined;
}

function addition(planning: Planning, { text, basis }: Item, shelf: Shelf): Option {
  const { kind } = proposeShelf(text);
  return optionOf(planning, "add", {
    text,
    shelf,
    project: planning.sender.project,
    kind: shelf === "journal" || kind === "correction" ? kind : undefined,
    // A rule that an agent gives no basis for must earn its place.
    basis: basis ?? (shelf === "rule" ? "inferred" : undefined),
  });
}

/** The new note takes the old one's place: its shelf, its reach, and all that kept it from agents. */
function replacement(planning: Planning, { text, basis }: Item, targets: Entry[], action: Action): Option {
  const [first] = targets;
  const { shelf, kind, importance, section, topic } = first.attributes;
  const option = optionOf(planning, action, {
    ...{ text, shelf, kind, importance, section, topic },
    project: targets.every((old) => old.attributes.project === null) ? null : planning.sender.project,
    basis: basis ?? (isCandidate(first) ? first.attributes.basis : undefined),
    private: targets.some((old) => old.attributes.private),
    replaces: targets.map(({ id }) => id),
  });
  const flags = (["pinned", "excluded"] as const).filter((key) => targets.some((old) => old.standing[key]));
  return {
    ...option,
    write(writer) {
      option.write(writer);
      for (const { id } of option.notes)
        for (const key of flags) writer.mark({ target: id as string, key, value: "yes" });
    },
  };
}

function optionOf({ sender }: Planning, action: Action, note: NoteToWrite): Option {
  const texts = note.text.length > MAX_TEXT ? splitAtSentences(note.text, MAX_TEXT) : [note.text];
  const notes = [...new Set(texts)].map((text, index) => {
    // Only the first part of a split text takes over, or the parts would be in conflict.
    const part = index === 0 ? note : { ...note, replaces: undefined, topic: undefined };
    const id = replyId(text, note.project ?? null, sender.stamp, part.replaces ?? []);
    return { ...part, id, text, origin: sender.origin };
  });
  const write = (writer: Writer): void => {
    for (const each of notes) {
      const written = writer.state.get(each.id);
      if (written?.standing.undone) writer.mark({ target: each.id, key: "undone", value: "no" });
      else if (!written && !writer.records.some(({ id }) => id === each.id)) writer.note(each);
    }
  };
  return { action, notes, write };
}

function remarkOn({ notes }: Option): string | undefined {
  const [{ shelf, basis, replaces, private: hidden }] = notes;
  if (hidden) return "It stays private, like the note that it replaces.";
  if (shelf === "rule" && (basis === "inferred" || basis === "suggested"))
    return replaces?.length ? `${CANDIDATE} Until then neither version reaches agents.` : CANDIDATE;
  return notes.length > 1 ? `Too long for one note, so it is split into ${notes.length}.` : undefined;
}
