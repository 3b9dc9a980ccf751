/** The lines of a reply that write a note: RULE, FACT, NOTE, NEXT and REPLACE. */

import { endsTask, proposeShelf } from "../language/proposed-shelf.ts";
import type { Shelf } from "../log/format/records.ts";
import { headsOf } from "../log/state/chains.ts";
import { type Entry, isCurrent, statusOf } from "../log/state/entry.ts";
import type { Writer } from "../log/writer.ts";
import { isShareable, mayReachAgents } from "../notes/audience.ts";
import { editNote } from "../notes/edit.ts";
import { isCandidate } from "../notes/lessons.ts";
import type { Item, NoteKeyword } from "./item.ts";
import { addition, replacement, succession } from "./new-notes.ts";
import { plainWordsOf, saysTheSame } from "./repeats.ts";
import { mayName } from "./sender.ts";
import {
  claim,
  findTarget,
  known,
  type Option,
  type Planning,
  refused,
  type Step,
  signalFor,
} from "./step.ts";

const SHELF_OF: Record<NoteKeyword, Shelf> = { RULE: "rule", FACT: "fact", NOTE: "journal", NEXT: "state" };
const ERASED = "This text was erased, and stays erased. To bring it back, write it as a note.";
const TWICE = "Said twice in this reply.";

export function addStep(planning: Planning, item: Item): Step {
  const { view, sender, repeats, leaving } = planning;
  const shelf = SHELF_OF[item.keyword as NoteKeyword];
  const twin = repeats.twinOf(item.text, leaving);
  const add = addition(planning, item, shelf, twin);
  if (twin && outlives(planning, twin, shelf)) return restatedStep(planning, item, twin, add);
  if (twin && isCurrent(twin, view.now) && isCandidate(twin)) {
    const confirms = item.keyword === "RULE" && item.basis === "stated";
    // An agent cannot make a rule for every project, so it gets one of its own.
    if (!confirms || isOwn(planning, twin)) return candidateStep(planning, twin, confirms);
  }
  const settled = settledBefore(planning, add);
  if (settled) return settled;
  const status = twin && statusOf(twin, view.now);
  if (twin && status === "current") {
    if (!isCandidate(twin)) return known("You have this already.", [twin], mayReachAgents(twin) ? [add] : []);
  } else if (twin) {
    if (sender.given?.has(twin.id)) return known(`Repeats a note that is now ${status}.`, [twin], [add]);
    const problem = `This repeats a note that was ${status}, so it is skipped. If it is true again, add it anyway.`;
    if (status !== "expired") return { ...known("", [twin], [add]), problem };
  } else if (repeats.isQuoted(item.text, leaving))
    return known("Repeats what the agent was given.", [], [add]);
  if (!claimWords(planning, item)) return known(TWICE);
  // A rule or a fact must not give way to a note that fades, so only those two keep the line's own shelf.
  const own = shelf === "rule" || shelf === "fact" ? shelf : undefined;
  const replacing = (older: Entry[]): Option => replacement(planning, item, older, "replace", own);
  return { status: "new", options: [add], replacing, targets: [] };
}

/**
 * Whether the reply wants a note's words kept, though it strikes that note. Beside a REPLACE, or before a later
 * reply's DROP, the same words in the same part of a context are only an echo.
 */
function outlives({ leaving, place }: Planning, twin: Entry, shelf: Shelf): boolean {
  const struck = leaving.get(twin);
  if (!struck) return false;
  const { shelf: was, kind } = twin.attributes;
  const stoodAmongFacts = was === "journal" && (kind === "decision" || kind === "correction");
  const moves = shelf !== was && !(shelf === "fact" && stoodAmongFacts);
  return moves || (struck.action === "drop" && struck.place <= place);
}

function isOwn({ sender }: Planning, { attributes }: Entry): boolean {
  return !sender.agent || attributes.project === sender.project;
}

function restatedStep(planning: Planning, item: Item, twin: Entry, add: Option): Step {
  const isDropped = planning.leaving.get(twin)?.action === "drop" && isOwn(planning, twin);
  const shelf = SHELF_OF[item.keyword as NoteKeyword];
  const moved = shelf === twin.attributes.shelf ? undefined : shelf;
  const option = isDropped ? replacement(planning, item, [twin], "add", moved) : add;
  if (!claimWords(planning, item)) return known(TWICE);
  const remark = "The reply takes a note away and says its words again, so they stay.";
  return settledBefore(planning, option) ?? { status: "new", options: [option], targets: [], remark };
}

export function replaceStep(planning: Planning, item: Item): Step {
  const { view, sender, repeats, leaving } = planning;
  if (item.text === "") return refused("This REPLACE has no new text. Ask the agent for the whole line.");
  const found = item.ids.map((id) => findTarget(planning, id));
  const targets = [...new Set(found.filter((target) => typeof target !== "string"))];
  const twin = repeats.twinOf(item.text, leaving);
  const faults = found.filter((target) => typeof target === "string");
  if (item.ids.length === 0) faults.push("This REPLACE names no id, so the note that it means is unknown.");
  if (faults.length > 0) {
    const shelf = targets[0]?.attributes.shelf ?? proposeShelf(item.text).shelf;
    const add = addition(
      planning,
      item,
      shelf,
      targets.find((target) => !mayReachAgents(target)),
    );
    return refused(faults.join(" "), targets, twin || settledBefore(planning, add) ? [] : [add]);
  }

  const isOver = targets.every(({ attributes }) => attributes.shelf === "state") && endsTask(item.text);
  const replace = replacement(planning, item, targets, "replace", isOver ? "journal" : undefined);
  const settled = settledBefore(planning, replace);
  if (settled) return settled;
  const heads = [...new Set(targets.flatMap((old) => (old.replaced ? headsOf(view, old) : [old])))].filter(
    (head) => mayName(sender, head),
  );
  const [head] = heads;
  const saysIt = heads.length === 1 && saysTheSame(head.text, item.text) && !leaving.has(head);
  // The same words in another case or with other punctuation are a correction, where a REPLACE asks for them.
  if (saysIt && isCurrent(head, view.now) && (head.text === item.text || head !== targets[0]))
    return known("The note already says this.", heads);

  const struck = targets.find((old) => old.replaced || old.standing.retracted);
  if (struck) {
    const id = item.ids[found.indexOf(struck)];
    const newer = struck.replaced && head ? [replacement(planning, item, heads, "replace-newer")] : [];
    return refused(
      `The note “${id}” was ${statusOf(struck, view.now)} in the meantime, so this line is skipped. Compare the versions, and choose.`,
      [...new Set([...targets, ...heads])],
      [...newer, replace],
    );
  }
  if (!claim(planning, "note", replace.notes?.[0].id ?? "")) return known(TWICE);
  claimWords(planning, item);
  const twice = targets.filter((old) => !claim(planning, "replace", old.id));
  return {
    status: "new",
    options: [
      twin && canSucceed(planning, twin, replace) ? succession(planning, item, twin, targets) : replace,
    ],
    targets,
    problem:
      twice.length > 0
        ? "An earlier line replaces the same note. Both stay, as a conflict, until you pick one."
        : undefined,
  };
}

/** Whether the twin would stand where the new version would, so that writing one would double it. */
function canSucceed({ view, named, leaving }: Planning, twin: Entry, { notes = [] }: Option): boolean {
  const [{ project, private: isPrivate, excluded }] = notes;
  const stays = !named.REPLACE.has(twin) && !leaving.has(twin) && isShareable(twin, view.now);
  return stays && twin.attributes.project === project && !isPrivate && !excluded;
}

/** A repeat is a signal. The person's own word needs no more of them. */
function candidateStep(planning: Planning, candidate: Entry, confirms: boolean): Step {
  const signal = signalFor(planning, candidate);
  if (!signal && !confirms) return known("This chat has already counted toward it.", [candidate]);
  const write = (writer: Writer): void => {
    signal?.write(writer);
    if (confirms) editNote(writer, candidate, { confirmed: true });
  };
  const remark = confirms ? "You stated it, so it becomes a rule." : signal?.remark;
  return { status: "new", options: [{ action: "signal", remark, write }], targets: [candidate], known: 1 };
}

/** What the same line came to when it was pasted before, if it was. */
function settledBefore({ view: { state } }: Planning, { notes = [] }: Option): Step | undefined {
  const ids = notes.map(({ id }) => id as string);
  const listed = state.listed(ids);
  if (listed.length > 0) return { ...known("Accepted before.", listed), known: ids.length };
  if (ids.some((id) => state.erasures.hasTextOf(id))) return { ...refused(ERASED), known: ids.length };
  return undefined;
}

/** True unless an earlier line says the same. */
function claimWords({ sender, said }: Planning, { text }: Item): boolean {
  const key = JSON.stringify([sender.project, plainWordsOf(text)]);
  const earlier = said.get(key) ?? [];
  if (earlier.some((other) => saysTheSame(other, text))) return false;
  said.set(key, [...earlier, text]);
  return true;
}
