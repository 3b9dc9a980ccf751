/** Leaving: the whole log, or the notes in another tool's format. */

import type { OwnRow } from "../import/readers/own-rows.ts";
import { breathe, inSlices, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { formatDocument } from "../log/format/document.ts";
import { dayOf, type Entry, isCurrent } from "../log/state/entry.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isShareable } from "../notes/visibility.ts";
import { checkedOptions, choice, invalid } from "./checks.ts";
import type { Core } from "./core.ts";
import type { Carryover } from "./scripting.ts";

const FORMATS = ["markdown", "json", "csv", "optmem"] as const;
const TYPES = { markdown: "text/markdown", json: "application/json", csv: "text/csv" };
const NOTES_PER_PART = 2000;

export type ExportFormat = (typeof FORMATS)[number];

export interface ExportCalls extends Pick<Carryover, "exportLog"> {
  /** With `project` left out it spans all projects. `leftOut` counts current notes that the format must not hold. */
  exportNotes(
    format: ExportFormat,
    o?: { project?: string | null; job?: string },
  ): Promise<{ blob: Blob; notes: number; leftOut: number }>;
}

export function exportCalls(core: Core): ExportCalls {
  return {
    async exportLog() {
      const { view } = await core.scoped();
      return new Blob(formatDocument(view.state.lines()), { type: "text/plain;charset=utf-8" });
    },

    async exportNotes(wanted, options) {
      const format = choice(FORMATS)("format", wanted);
      const { project: name, job: jobName } = checkedOptions(options);
      return core.job(jobName, async (job) => {
        const { view, project } = await core.scoped({ project: name });
        const all = [...listedNotes(view.state, project)];
        const current = all.filter((entry) => isCurrent(entry, view.now));
        // An OptMem store is read by agents, and has no way to say "private".
        const entries =
          format === "json"
            ? all
            : format === "optmem"
              ? current.filter((entry) => isShareable(entry, view.now))
              : current;
        if (entries.length === 0)
          throw invalid("There are no notes for this export. Choose another project or format.");
        const blob = await (format === "optmem"
          ? optMemStore(view, entries, job)
          : ownExport(format, view, entries, job));
        return {
          blob,
          notes: entries.length,
          leftOut: format === "optmem" ? current.length - entries.length : 0,
        };
      });
    },
  };
}

async function ownExport(format: keyof typeof TYPES, view: View, entries: Entry[], job: Job): Promise<Blob> {
  const [{ ownRowOf }, { csvOf, jsonOf, markdownOf }] = await Promise.all([
    import("../import/readers/own-rows.ts"),
    import("../export/own-exports.ts"),
  ]);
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
  const [{ optMemZipOf }, { treeOf }, { writtenSummary }] = await Promise.all([
    import("../export/optmem-export.ts"),
    import("../tree/tree.ts"),
    import("../tree/written.ts"),
  ]);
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
  return new Blob([(await optMemZipOf(notes, written, job)) as Uint8Array<ArrayBuffer>], {
    type: "application/zip",
  });
}
