/** The notes in a format that other tools read. */

import { breathe, inSlices, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { dayOf, type Entry, isCurrent } from "../log/state/entry.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { hidingOf, isConfidential, isShareable } from "../notes/audience.ts";
import { type OwnRow, ownRowOf } from "../notes/exported.ts";
import { refusal } from "../refusal.ts";
import { treeOf } from "../tree/tree.ts";
import { writtenSummary } from "../tree/written.ts";
import { optMemZipOf } from "./optmem-export.ts";
import { csvOf, jsonOf, markdownOf } from "./own-exports.ts";

const TYPES = { markdown: "text/markdown", json: "application/json", csv: "text/csv" };
const NOTES_PER_PART = 2000;

export type ExportFormat = keyof typeof TYPES | "optmem";

/** `leftOut` counts the current notes that it must not hold. */
export async function exportNotes(
  view: View,
  format: ExportFormat,
  { project, includePrivate }: { project?: string | null; includePrivate: boolean },
  job: Job,
): Promise<{ blob: Blob; notes: number; leftOut: number }> {
  const all = [...listedNotes(view.state, project)];
  const wanted = format === "json" ? all : all.filter((entry) => isCurrent(entry, view.now));
  // An OptMem store is read by agents, and has no way to say "private".
  const entries = wanted.filter((entry) =>
    format === "optmem"
      ? isShareable(entry, view.now)
      : includePrivate || !(isConfidential(entry) || hidingOf(entry) === "newer"),
  );
  if (wanted.length === 0)
    throw refusal("InvalidInput", "There are no notes for this export. Choose another project or format.");
  if (entries.length === 0)
    throw refusal(
      "InvalidInput",
      `All ${wanted.length} notes for this export are private, so it would be empty. Include private notes, or export the log.`,
    );
  const current = (list: Entry[]): number => list.filter((entry) => isCurrent(entry, view.now)).length;
  const blob = await (format === "optmem"
    ? optMemStore(view, entries, job)
    : ownExport(format, view, entries, job));
  return { blob, notes: entries.length, leftOut: current(wanted) - current(entries) };
}

async function ownExport(format: keyof typeof TYPES, view: View, entries: Entry[], job: Job): Promise<Blob> {
  const rows: OwnRow[] = [];
  const collect = (from: number, to: number): void => {
    for (const entry of entries.slice(from, to)) rows.push(ownRowOf(entry, view));
  };
  await inSlices(entries.length, collect, { job, step: "Collecting" });
  const parts: Blob[] = [];
  const lines: string[] = [];
  for (const line of { markdown: markdownOf, json: jsonOf, csv: csvOf }[format](rows)) {
    if (lines.push(line) < NOTES_PER_PART) continue;
    parts.push(new Blob([lines.splice(0).join("")]));
    job.progress("Writing", parts.length * NOTES_PER_PART, rows.length);
    await breathe();
    stopIfCancelled(job);
  }
  return new Blob([...parts, lines.join("")], { type: `${TYPES[format]};charset=utf-8` });
}

async function optMemStore(view: View, entries: Entry[], job: Job): Promise<Blob> {
  const { state } = view;
  const ranges = new Set(state.summaries.map(({ first, last }) => first.id + last.id));
  const written = (from: number, to: number): string | undefined => {
    const [first, last] = [entries[from], entries[to]];
    if (!ranges.has(first.id + last.id)) return undefined;
    const { project } = first.attributes;
    if (
      !entries.slice(from, to + 1).every((entry) => entry.inJournal && entry.attributes.project === project)
    )
      return undefined;
    const tree = treeOf(state, project);
    return writtenSummary(view, tree, tree.spanOf(first, last))?.text;
  };
  const notes = entries.map((entry) => ({ day: dayOf(entry), text: entry.text }));
  return optMemZipOf(notes, written, job);
}
