/** The lines of a reply that write no note: DROP, SAME, WHEN and SUMMARY. */

import { changedSinceHandoff } from "../context/handoffs/since.ts";
import { hashOf } from "../log/format/ids.ts";
import { MAX_TEXT, NOTEBOOK } from "../log/format/records.ts";
import { type Entry, statusOf } from "../log/state/entry.ts";
import type { Writer } from "../log/writer.ts";
import { retractNote } from "../notes/edit.ts";
import { markAttributes } from "../notes/marking.ts";
import { blockId, blocksWithId } from "../tree/blocks.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { isIn, type Span, type Tree } from "../tree/tree.ts";
import { summariesOf, writeSummary } from "../tree/written.ts";
import type { Item } from "./item.ts";
import { claim, known, type Option, type Planning, refused, type Step, signalFor } from "./step.ts";

const TAKEN = "summary-taken";

export function dropStep(planning: Planning, id: string, target: Entry, reason: string): Step {
  if (target.standing.retracted || !claim(planning, "drop", target.id))
    return { ...known("Retracted already.", [target]), known: 0 };
  if (target.replaced) return struckMeanwhile(planning, id, target);
  const text = [...reason].slice(0, MAX_TEXT).join("");
  const options: Option[] = [
    { action: "drop", strikes: [target], write: (writer) => retractNote(writer, target, text) },
  ];
  if (!planning.named.SAME.has(target)) return { status: "new", options, targets: [target] };
  const problem = `The reply both drops “${id}” and says that it still holds, so it stays. Retract it if it is untrue.`;
  return refused(problem, [target], options);
}

export function sameStep(planning: Planning, id: string, target: Entry): Step {
  const signal = signalFor(planning, target);
  if (!signal) return known("This chat has already counted toward it.", [target]);
  if (target.replaced || target.standing.retracted) return struckMeanwhile(planning, id, target);
  const write = (writer: Writer): void => {
    signal.write(writer);
    if (["fact", "state"].includes(target.attributes.shelf))
      writer.mark({ target: target.lineId, key: "checked", value: writer.stamp });
  };
  return { status: "new", options: [{ ...signal, write }], targets: [target], known: 1 };
}

export function whenStep(planning: Planning, id: string, target: Entry, when: string): Step {
  if (when === "")
    return refused(`This WHEN does not say when “${id}” matters. Ask the agent for the whole line.`);
  if (!claim(planning, "when", target.id) || target.attributes.when === when)
    return known("The note has this already.", [target]);
  if (target.replaced || target.standing.retracted) return struckMeanwhile(planning, id, target);
  const write = (writer: Writer): void => markAttributes(writer, target, { when });
  const remark = target.attributes.when && `Until now: ${target.attributes.when}`;
  return { status: "new", options: [{ action: "annotate", remark, write }], targets: [target], known: 1 };
}

export function summaryStep(planning: Planning, item: Item): Step {
  const { view, sender } = planning;
  const id = item.ids[0] ?? "";
  const block = blockInReach(planning, id);
  if (typeof block === "string") return refused(block);
  const { tree, span } = block;
  const summarised = summarisedOf(view, tree.project);
  const text = item.text.replace(/\s+/g, " ");
  // Erasing a note drops the summaries over it, and a second paste must not bring one back.
  const of = hashOf([sender.stamp, blockId(view.state, tree, span), text], 12);
  const taken =
    view.state.marks.value(NOTEBOOK, TAKEN, of) !== "" ||
    summariesOf(view.state, tree, span).some((summary) => summary.text === text);
  if (taken || !claim(planning, "summary", id, text)) return { ...known("Accepted before."), known: 0 };
  if (span.end - span.start < 2) return refused(`“${id}” is a single note, which needs no summary.`);
  if (text === "" || [...text].length > MAX_TEXT)
    return refused(
      `The summary of “${id}” must be one line of 1 to ${MAX_TEXT} characters. Ask for it again.`,
    );
  // The latest copy under the stamp decides: an older one may have been out of date already.
  const handed = sender.handoffs.find((each) => each.kind !== "answer") ?? sender.handoffs[0];
  const copies = sender.handoffs.filter((each) => each === handed || each.kind === "answer");
  if (summarised.count(span) === 0 || copies.some((each) => changedSinceHandoff(view, each, tree, span)))
    return refused(
      `Notes under “${id}” were replaced, retracted or hidden in the meantime, so its summary is skipped. Ask for it again.`,
    );
  const outdated = [...planning.leaving.keys()].some((entry) => {
    const position = summarised.positionOf(entry);
    return isIn(span, position) && summarised.has(position);
  });
  const write = (writer: Writer): void => {
    writeSummary(writer, tree, span, text);
    writer.mark({ target: NOTEBOOK, key: TAKEN, of, value: "yes" });
  };
  return {
    status: "new",
    options: [{ action: "summarise", write }],
    targets: [],
    remark: `Stands for ${span.end - span.start} notes.`,
    problem: outdated
      ? `This reply also takes away a note under “${id}”, so the automatic summary stands in. Amend the written one under History.`
      : undefined,
  };
}

function blockInReach({ view, sender }: Planning, id: string): { tree: Tree; span: Span } | string {
  // A note written since may share the prefix that was unique when the agent read it.
  const handed = sender.handoffs.flatMap(({ blocks }) => blocks.map((block) => block.id));
  const fits = [...new Set(handed.filter((full) => id.length >= 8 && full.startsWith(id)))];
  const all = blocksWithId(view.state, fits.length === 1 ? fits[0] : id);
  const { project, agent, reach } = sender;
  const found = all.filter(({ tree }) =>
    tree.project === null ? !reach.onlyRules && (!agent || project === null) : tree.project === project,
  );
  if (found.length === 1) return found[0];
  if (found.length > 1)
    return `The id “${id}” is ambiguous: ${found.length} blocks start with it. Ask for the summary again with a fresh prompt.`;
  return all.length > 0 && !agent
    ? `The block “${id}” belongs to another project. A reply changes only its own project's notes.`
    : `The id “${id}” is unknown: no block has it. Ask for the summary again with a fresh prompt.`;
}

function struckMeanwhile({ view }: Planning, id: string, target: Entry): Step {
  return refused(
    `The note “${id}” was ${statusOf(target, view.now)} in the meantime, so this line is skipped. Open the note to see what holds now.`,
    [target],
  );
}
