/** A planned import as the Files screen shows it. */

import { breathe, type Job, stopIfCancelled } from "../../jobs/slices.ts";
import type { Shelf } from "../../log/format/records.ts";
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import { projectName, tallyOf } from "../../log/state/projects.ts";
import type { View } from "../../log/state/view.ts";
import type { Problem } from "../../report.ts";
import type { Question } from "../reading.ts";
import { problemsOf } from "./apply.ts";
import type { IdentifiedFile } from "./identify.ts";
import { type FilePlan, planImport, type Step } from "./plan.ts";

/** Of each kind in each file. The counts are always whole. */
const MOST_LISTED = 500;
const GLIMPSE = 10;
const MOST_COMPARED = 300;

type Relation = "repeats" | "replaces";
/** The review's judgement of a text against the notebook. */
export type FindSimilar = (
  view: View,
  text: string,
  scope: { project?: string | null; includePrivate: boolean },
) => Promise<{ entry: Entry; relation: Relation }[]>;

export type Change = "changed" | "back" | "gone" | "new";

export interface PreviewLine {
  /** The key of its choice. */
  id: string;
  text: string;
  line?: number;
  at?: string;
  section?: string;
  project: string | null;
  shelf: Shelf;
  struck?: boolean;
  /** The texts that it would replace. */
  was: string[];
  suggestion?: { relation: Relation; id: string; text: string };
}

export interface FilePreview {
  name: string;
  format: string;
  refused: boolean;
  question?: Question;
  counts: Record<Change | "known" | "problems", number>;
  lines: Record<Change, PreviewLine[]>;
  problems: Problem[];
  /** Where its notes go, by name. */
  projects: (string | null)[];
  summaries: number;
  /** For a log: its marks and other lines that are new here, and the notes of this notebook that it erases. */
  otherLines: number;
  /** For a log, which comes in whole: the texts of its last few new notes. */
  glimpse: string[];
  erases: number;
}

export async function previewOf(
  view: View,
  files: readonly IdentifiedFile[],
  findSimilar: FindSimilar,
  job: Job,
): Promise<FilePreview[]> {
  const plans = planImport(view.state, view.now, files);
  const previews = plans.map((plan) => filePreview(view, plan));
  const asked = plans.flatMap(({ steps, left }, index) => {
    const own = new Set([...steps.map(({ id }) => id), ...left.map(({ id }) => id)]);
    const fresh = steps.filter(({ change }) => change === "new");
    return previews[index].lines.new.flatMap((line, place) => {
      const { project, draft } = fresh[place]?.note ?? {};
      const isWorthIt =
        draft && !draft.struck && !draft.carried && tallyOf(view.state, project ?? null).listed > 0;
      return isWorthIt ? { line, project, own } : [];
    });
  });
  for (const [index, { line, project, own }] of asked.slice(0, MOST_COMPARED).entries()) {
    job.progress("Looking for repeats", index, Math.min(asked.length, MOST_COMPARED));
    await breathe();
    stopIfCancelled(job);
    const found = await findSimilar(view, line.text, { project, includePrivate: true });
    const mayHold = ({ entry, relation }: (typeof found)[number]): boolean =>
      !own.has(entry.id) &&
      (relation === "repeats" ||
        !line.at ||
        entry.attributes.imported ||
        Date.parse(line.at) + 86_400_000 > entry.time);
    const best = found.find(mayHold);
    if (best) line.suggestion = { relation: best.relation, id: best.entry.id, text: best.entry.text };
  }
  return previews;
}

function filePreview({ state, now }: View, plan: FilePlan): FilePreview {
  const { reading, steps, left, union } = plan;
  const of = (change: Step["change"]): Step[] => steps.filter((step) => step.change === change);
  const [fresh, changed, back] = [of("new"), of("changed"), of("back")];
  const replaced = new Set(steps.flatMap(({ replaces }) => replaces));
  const gone = left.filter((entry) => !replaced.has(entry) && isCurrent(entry, now));
  const lineOf = ({ id, note: { draft, project }, replaces }: Step): PreviewLine => ({
    id,
    text: draft.text,
    line: draft.line,
    at: draft.at,
    section: draft.section,
    project: projectName(state, project),
    shelf: draft.shelf ?? "journal",
    struck: draft.struck || draft.carried?.replaced,
    was: replaces.map(({ text }) => text),
  });
  const noteOf = ({ id, text, attributes: { at, section, project, shelf } }: Entry): PreviewLine => ({
    id,
    text,
    at,
    section,
    shelf,
    project: projectName(state, project),
    was: [],
  });
  const listed = <T>(all: T[]): T[] => all.slice(0, MOST_LISTED);
  const problems = problemsOf(plan);
  const keys = new Set(steps.map(({ note }) => note.project));
  for (const record of reading.records ?? []) if (record.type === "note") keys.add(record.attributes.project);
  return {
    name: reading.name,
    format: reading.format,
    refused: reading.refused !== undefined,
    question: reading.question,
    counts: {
      new: union?.added ?? fresh.length,
      known: union?.known ?? of("known").length,
      changed: changed.length,
      back: back.length,
      gone: gone.length,
      problems: problems.length,
    },
    lines: {
      new: listed(fresh).map(lineOf),
      changed: listed(changed).map(lineOf),
      back: listed(back).map(lineOf),
      gone: listed(gone).map(noteOf),
    },
    problems: listed(problems),
    projects: [...keys].map((key) => projectName(state, key)),
    summaries: reading.summaries?.length ?? 0,
    otherLines: reading.records?.filter((record) => record.type !== "note" && !state.has(record)).length ?? 0,
    glimpse: (reading.records ?? [])
      .slice(-MOST_LISTED)
      .filter(({ type, id }) => type === "note" && !state.get(id))
      .slice(-GLIMPSE)
      .map(({ text }) => text),
    erases: union?.erases ?? 0,
  };
}
