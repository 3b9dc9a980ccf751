/** What a file now says of the lines that the notebook already has. */
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { isPrivate } from "../../notes/audience.ts";
import { latestOf } from "./sources.ts";
import type { FilePlan, Step, Update } from "./step.ts";

/** The mark that dates what an import last set on a note. Any later mark is the person's. */
export const REFRESHED = "refreshed";
/** What a person can set on a note, and its line's next version keeps. */
export const SETTABLE = ["shelf", "kind", "importance", "basis", "until", "about", "when"] as const;

export function isPersons(key: string): boolean {
  return key === "section" || SETTABLE.some((each) => each === key);
}

/** A file's notes are given in the order of their lines. Each new number costs a mark, so the old ones stay while they give that order. */
export function renumber(steps: readonly Step[], ours: ReadonlySet<Entry>, state: State): void {
  const lines = steps.flatMap((step) => {
    const [entry, { line, shelf, struck }] = [state.get(step.id), step.note.draft];
    const isKept = entry !== undefined && ours.has(entry);
    return shelf === "journal" || struck || (entry && !isKept) || step.change === "erased"
      ? []
      : { step, line, stored: isKept ? Number(entry.attributes.line) : line };
  });
  const isInOrder = lines.every(
    ({ line, stored }, at) => at === 0 || stored > lines[at - 1].stored || line === lines[at - 1].line,
  );
  for (const { step, line, stored } of isInOrder ? [] : lines)
    if (stored !== line) step.patch = { ...step.patch, line: String(line) };
}

export function isSetByPerson({ marks }: State, { lineId }: Entry, key: string): boolean {
  const mark = marks.get(lineId, key);
  return (
    isPersons(key) &&
    Boolean(mark?.value) &&
    (mark?.written ?? 0) > (marks.get(lineId, REFRESHED, key)?.written ?? 0)
  );
}

/** What the person has since decided against the file stands. */
export function update(
  step: Step,
  entry: Entry,
  isOurs: boolean,
  { reading, source }: FilePlan,
  { state, now }: { state: State; now: number },
): void {
  const { draft } = step.note;
  const { attributes, lineId } = entry;
  const isLive = isCurrent(entry, now);
  const isRevived =
    state.marks.value(lineId, "retracted") !== "" || state.marks.value(lineId, "until") === "none";
  const isOpen = (version: Entry): boolean =>
    !isPrivate(version) && state.marks.value(version.lineId, "private") !== "no";
  if (isOurs && (isLive || step.change === "back")) {
    const { title, section, lead, part, governs, about, when, shelf } = draft;
    const isSorted =
      shelf !== "journal" && (section !== attributes.section || reading.format === "Instructions");
    const said = Object.entries({
      title,
      section,
      lead,
      part,
      governs,
      about,
      when: when ?? attributes.when,
      file: source.file,
      ...(isSorted && { shelf }),
    });
    const differing = said.filter(
      ([key, value]) =>
        String(value ?? "") !== String(attributes[key as "section"] || "") &&
        !isSetByPerson(state, entry, key),
    );
    if (differing.length > 0)
      step.patch = Object.fromEntries(differing.map(([key, value]) => [key, value ?? null]));
  }
  const updates = [
    draft.private && [entry, ...latestOf(state, entry)].some(isOpen) && "private",
    draft.struck && isLive && !isRevived && "struck",
    draft.until &&
      isLive &&
      draft.until !== attributes.until &&
      !state.marks.value(lineId, "until") &&
      "until",
    ["title", "section", "shelf"].some((key) => step.patch && key in step.patch) && "moved",
  ].filter(Boolean) as Update[];
  if (updates.length > 0) step.updates = updates;
}
