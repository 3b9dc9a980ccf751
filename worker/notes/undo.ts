/** Taking a change back, or saying why that cannot be done any more. */
import { MARKED_ATTRIBUTES, spellValue } from "../log/format/attributes.ts";
import { parseLine } from "../log/format/parse.ts";
import { NOTEBOOK, type NoteRecord } from "../log/format/records.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { listedNotes } from "../log/state/timeline.ts";
import { marksOfUndo, type Undo } from "../log/undo.ts";
import type { Writer } from "../log/writer.ts";
import { refusal } from "../refusal.ts";
import { GENERAL } from "./audience.ts";
import { editNote } from "./edit.ts";
import { FLAGS } from "./inheritance.ts";
import { newestOf, successorsOf } from "./versions.ts";

type Mark = Undo["marks"][number];

const HIDING_KEYS = ["private", "excluded"];
/** The marks that a new version takes with it. */
const CARRIED = ["retracted", ...FLAGS, ...MARKED_ATTRIBUTES.map(([name]) => name)];
const CHANGED = "it has been changed again since. Make the change that you want by hand.";

/** All of it or nothing. What undoes this commit in turn is the redo. `isSorted`: the caller left out what others built on. */
export function takeBack(writer: Writer, undo: Undo, { isSorted = false } = {}): void {
  const { state } = writer;
  const all = marksOfUndo(undo);
  const marks = all.filter((mark) => !state.erasures.has(mark.target) && !says(state, mark, mark));
  if (marks.length === 0) {
    if (all.some(({ target }) => state.erasures.has(target))) refuse("the note has been erased since.");
    refuse(all.length > 0 ? "it has been undone already." : "it changed nothing.");
  }
  const others = marks.filter((mark) => !moveBack(writer, mark));
  if (!isSorted) refuseIfOvertaken(state, others);
  for (const mark of others) {
    writer.mark(mark);
    if (releases(state, mark)) writer.released.add(mark.target);
  }
}

function refuse(reason: string): never {
  throw refusal("NotFound", `That cannot be undone: ${reason}`);
}

/** A note that was changed after its move goes back as it is now, so that it keeps those changes. */
function moveBack(writer: Writer, { target, key, value }: Mark): boolean {
  const { state } = writer;
  const moved = key === "undone" && value === "yes" ? state.get(target) : undefined;
  const old = moved?.standing.replaces.length === 1 && state.get(moved.standing.replaces[0]);
  if (!moved || !old || old.text !== moved.text || old.attributes.project === moved.attributes.project)
    return false;
  const agrees = ({ attributes }: Entry): boolean => {
    const written = (parseLine(moved.line) as NoteRecord).attributes;
    return MARKED_ATTRIBUTES.every(
      ([name, each]) =>
        !each.inherited || spellValue(each, written[name]) === spellValue(each, attributes[name]),
    );
  };
  const keepsFlags = (["retracted", ...FLAGS] as const).every(
    (flag) => moved.standing[flag] === old.standing[flag],
  );
  if (!agrees(old) || (!moved.replaced && keepsFlags && agrees(moved))) return false;
  const newest = newestOf(state, moved);
  if (newest.attributes.project !== moved.attributes.project) refuse(CHANGED);
  editNote(writer, newest, { project: old.attributes.project });
  return true;
}

/** Taking a change back chooses what held before it, but not against what the person has hidden since. */
function releases(state: State, { target, key, value }: Mark): boolean {
  if (key !== "undone") return HIDING_KEYS.includes(key);
  const words = HIDING_KEYS.flatMap((each) => state.marks.get(target, each) ?? []);
  const written = state.get(target)?.written ?? 0;
  return value
    ? !words.some((mark) => mark.value === "yes" && mark.written > written)
    : words.some((mark) => mark.value === "no") && !words.some((mark) => mark.value === "yes");
}

function refuseIfOvertaken(state: State, marks: Mark[]): void {
  const flipped = marks.filter(({ key }) => key === "undone");
  const going = new Set(flipped.filter(({ value }) => value).map(({ target }) => target));
  const coming = new Set(flipped.filter(({ value }) => !value).map(({ target }) => target));
  const stays = (entry: Entry): boolean => isListed(entry) && !going.has(entry.id);
  const isGone = ({ id, standing }: Entry): boolean => standing.undone && !coming.has(id);
  const since = ({ id, written }: Entry): number => state.marks.get(id, "undone")?.written ?? written;
  const hasNewer = (entry: Entry, time: number): boolean =>
    successorsOf(state, entry).some((newer) => stays(newer) && since(newer) > time);
  // Undoing an import takes its notes out from under later corrections, which stay.
  const isImport = marks.some(({ value }) => value === "import");

  for (const mark of marks) {
    const { target, key, of = "", value, from } = mark;
    if (from && !says(state, mark, from)) refuse(CHANGED);
    const unmakesProject =
      target === NOTEBOOK && key === "name" && !value && marks.some(({ key }) => key === GENERAL);
    if (unmakesProject && listedNotes(state, of).slice().some(stays))
      refuse(`“${projectName(state, of)}” has notes by now. Move or erase them under Projects.`);
    const entry = !isImport && state.get(target);
    if (!entry) continue;
    const marked = state.marks.get(target, key, of);
    if (CARRIED.includes(key) && marked && (isGone(entry) || hasNewer(entry, marked.written)))
      refuse(CHANGED);
    if (key !== "undone") continue;
    // A note that is dated back is struck at once, by an answer that its topic already had.
    const buildsOn = (newer: Entry): boolean =>
      stays(newer) && state.marks.get(newer.id, "link", target)?.written !== entry.written;
    if (value && successorsOf(state, entry).some(buildsOn))
      refuse("the note has a newer version by now. Undo or edit that one first.");
    for (const old of state.all(entry.standing.replaces)) {
      if (going.has(old.id) || coming.has(old.id)) continue;
      const retraction = state.marks.get((value ? entry : old).lineId, "retracted");
      const isLater = value ? retraction?.value : retraction && retraction.written >= since(entry);
      if (isLater && old.standing.retracted !== entry.standing.retracted) refuse(CHANGED);
      if (!value && (isGone(old) || hasNewer(old, since(entry)))) refuse(CHANGED);
    }
  }
}

function says(state: State, { target, key, of }: Mark, said: { value: string; text?: string }): boolean {
  const mark = state.marks.get(target, key, of);
  return (mark?.value ?? "") === said.value && (mark?.text ?? "") === (said.text ?? "");
}
