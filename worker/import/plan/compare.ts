/** Sets a file against its earlier notes: which lines moved, were reworded, left or came back. */

import { parseTime } from "../../language/time.ts";
import { importedId } from "../../log/format/ids.ts";
import { type Entry, isCurrent, isListed } from "../../log/state/entry.ts";
import type { View } from "../../log/state/view.ts";
import { withPlainSigns } from "../likeness.ts";
import { isAsImported, isGone, placeOf } from "./earlier.ts";
import { findErased, findRefronted } from "./fronts.ts";
import { type Line, pairUp } from "./pairing.ts";
import { type FilePlan, PASTED, type Step } from "./step.ts";

/** `held` are the ids that the file's lines stand for. */
export function compare(
  plan: FilePlan,
  earlier: Entry[],
  held: Set<string>,
  { state, now, anew }: Pick<View, "state" | "now"> & { anew: boolean },
): void {
  const steps = plan.steps.filter(({ note }) => !note.draft.carried);
  if (steps.length < plan.steps.length) return;
  const projects = new Set(steps.map(({ note }) => note.project));
  const present = earlier.filter((entry) => projects.has(entry.attributes.project) && !isGone(state, entry));
  const missing = new Set(present.filter((entry) => !held.has(entry.id) && isAsImported(entry)));
  findMoved(steps, missing, held);
  if (earlier.length > 0 && plan.reading.name !== PASTED) {
    findRefronted(steps, missing, held, now);
    if (!anew) findErased(steps, earlier, state);
  }

  for (const step of steps) {
    const entry = state.get(step.id);
    if (step.change !== "back" || !entry?.replaced) continue;
    const heads = state.links
      .chainOf(entry.id)
      .flatMap((id) => state.get(id) ?? [])
      .filter((other) => isListed(other) && !other.replaced);
    const ofFile = heads.filter((head) => !held.has(head.id) && isAsImported(head));
    const returnsAfter = (ofFile[0] ?? heads[0] ?? entry).id;
    step.replaces = ofFile.length > 0 ? ofFile : [entry];
    step.id = importedId({ ...step.note, returnsAfter });
  }
  if (missing.size === 0 || plan.reading.name === PASTED) return;

  const returnedTo = new Set(steps.flatMap(({ replaces }) => replaces));
  const kept = new Set(present.filter(({ id }) => held.has(id)).map(({ id }) => id));
  const inOrder = present
    .map((entry) => ({ entry, line: placeOf(entry)?.line ?? 0 }))
    .sort((a, b) => a.line - b.line);
  const old = placed(inOrder, kept, ({ entry }) => entry.id)
    .filter(
      ({ entry }) =>
        missing.has(entry) && !returnedTo.has(entry) && (isCurrent(entry, now) || entry.replaced),
    )
    .map(({ entry, after }) => ({
      ...entry.attributes,
      text: entry.text,
      isEvent: entry.inJournal,
      after,
      entry,
    }));
  const fresh = placed(
    steps.map((step) => ({ step })),
    kept,
    ({ step }) => step.id,
  )
    .filter(({ step }) => step.change === "new" && !step.note.draft.struck)
    .map(({ step, after }): Line & { step: Step } => ({
      ...step.note,
      isEvent: step.note.draft.shelf === "journal",
      after,
      step,
    }));
  const pairs = pairUp(old, fresh);
  // Nothing in common and little alike: this is another file of the same name.
  const isKnown = kept.size > 0 || steps.some(({ change, isReread }) => change === "back" || isReread);
  if (!isKnown && pairs.size < Math.min(missing.size, steps.length) / 2) return;
  for (const [{ step }, { entry }] of pairs) Object.assign(step, { change: "changed", replaces: [entry] });
  // A line that is damaged, or waits for an answer, has not left.
  const replaced = new Set(steps.flatMap(({ replaces }) => replaces));
  plan.left = [...missing].filter((entry) => !plan.reading.incomplete || replaced.has(entry));
}

/** A line under another heading is the same line. So is one under another date, unless that makes it another event. */
function findMoved(steps: Step[], missing: Set<Entry>, held: Set<string>): void {
  // Other quotes may mend a command, but are no reason to revive a note.
  const retractedKey = (text: string): string => `\n${withPlainSigns(text)}`;
  const byText = new Map<string, Entry[]>();
  for (const entry of missing) {
    const text = entry.standing.retracted ? retractedKey(entry.text) : entry.text;
    if (!byText.get(text)?.push(entry)) byText.set(text, [entry]);
  }
  for (const step of missing.size > 0 ? steps : []) {
    const { text, at, project, draft } = step.note;
    const twins = step.change === "new" ? (byText.get(text) ?? byText.get(retractedKey(text)) ?? []) : [];
    const index = twins
      .slice(0, 50)
      .findIndex(
        ({ attributes }) =>
          attributes.project === project &&
          (draft.struck ||
            draft.isStamped ||
            draft.shelf !== "journal" ||
            Object.is(parseTime(attributes.at ?? ""), parseTime(at ?? ""))),
      );
    if (index < 0) continue;
    const [entry] = twins.splice(index, 1);
    Object.assign(step, { id: entry.id, change: "known" });
    missing.delete(entry);
    held.add(entry.id);
  }
}

function placed<T>(
  lines: T[],
  kept: ReadonlySet<string>,
  idOf: (line: T) => string,
): (T & { after: string })[] {
  let after = "";
  return lines.map((line) => {
    if (kept.has(idOf(line))) after = idOf(line);
    return { ...line, after };
  });
}
