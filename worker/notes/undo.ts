/** Taking a change back, or saying why that cannot be done any more. */
import { type LogRecord, type MarkRecord, NOTEBOOK } from "../log/format/records.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { compareWriting } from "../log/state/marks.ts";
import { projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { listedNotes } from "../log/state/timeline.ts";
import { marksOfUndo, marksTakingBack, type Undo } from "../log/undo.ts";
import type { Writer } from "../log/writer.ts";
import { refusal } from "../refusal.ts";
import { GENERAL } from "./audience.ts";

const HIDING_KEYS = ["private", "excluded"];

/** All of it or nothing. What undoes this commit in turn is the redo. */
export function takeBack(writer: Writer, undo: Undo): void {
  const { state } = writer;
  const all = marksOfUndo(undo);
  const marks = all.filter((mark) => !state.erasures.has(mark.target) && !says(state, mark, mark));
  const reason =
    marks.length > 0
      ? obstacleTo(state, marks)
      : all.some(({ target }) => state.erasures.has(target))
        ? "the note has been erased since."
        : all.length > 0
          ? "it has been undone already."
          : "it changed nothing.";
  if (reason) throw refusal("NotFound", `That cannot be undone: ${reason}`);
  for (const mark of marks) {
    writer.mark(mark);
    if (releases(state, mark)) writer.released.add(mark.target);
  }
}

/** Taking a change back chooses what held before it, but not against what the person has hidden since. */
function releases(state: State, { target, key, value }: Undo["marks"][number]): boolean {
  if (key !== "undone") return HIDING_KEYS.includes(key);
  const words = HIDING_KEYS.flatMap((each) => state.marks.get(target, each) ?? []);
  const written = state.get(target)?.written ?? 0;
  return value
    ? !words.some((mark) => mark.value === "yes" && mark.written > written)
    : words.some((mark) => mark.value === "no") && !words.some((mark) => mark.value === "yes");
}

function obstacleTo(state: State, marks: Undo["marks"]): string | undefined {
  const going = new Set(
    marks.filter(({ key, value }) => key === "undone" && value).map(({ target }) => target),
  );
  const stays = (entry?: Entry): boolean => entry !== undefined && isListed(entry) && !going.has(entry.id);
  for (const mark of marks) {
    const { target, key, of = "", value, from } = mark;
    if (from && !says(state, mark, from))
      return "it has been changed again since. Make the change that you want by hand.";
    const unmakesProject =
      target === NOTEBOOK && key === "name" && !value && marks.some(({ key }) => key === GENERAL);
    if (unmakesProject && listedNotes(state, of).slice().some(stays))
      return `“${projectName(state, of)}” has notes by now. Move or erase them under Projects.`;
  }
  // Undoing an import takes its notes out from under later corrections, which stay.
  if (marks.some(({ value }) => value === "import")) return undefined;
  // A note that is dated back is struck at once, by an answer that its topic already had.
  const isBuiltOn = (id: string): boolean =>
    state.links.newerThan(id).some((other) => {
      const newer = state.get(other);
      return stays(newer) && state.marks.get(other, "link", id)?.written !== state.get(id)?.written;
    });
  return [...going].some(isBuiltOn)
    ? "the note has a newer version by now. Undo or edit that one first."
    : undefined;
}

function says(
  state: State,
  { target, key, of }: Undo["marks"][number],
  said: { value: string; text?: string },
): boolean {
  const mark = state.marks.get(target, key, of);
  return (mark?.value ?? "") === said.value && (mark?.text ?? "") === (said.text ?? "");
}

/** For a change that is known only by its lines in the log, such as an agent's. */
export function undoOfStored(state: State, records: readonly LogRecord[]): Undo {
  const notes = records.filter(({ type }) => type === "note").map(({ id }) => id);
  const markBefore = (mark: MarkRecord): MarkRecord | undefined =>
    [...state.otherRecords()]
      .filter((other): other is MarkRecord => other.type === "mark" && other.id === mark.id)
      .filter((other) => other.key === mark.key && other.of === mark.of && compareWriting(other, mark) < 0)
      .sort(compareWriting)
      .at(-1);
  // The project that an agent's first note made stays, since the repository is linked to it.
  const own = records.filter(({ id }) => id !== NOTEBOOK);
  return { cause: "yes", notes, marks: marksTakingBack(own, notes, markBefore) };
}
