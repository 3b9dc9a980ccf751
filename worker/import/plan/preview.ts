/** A planned import as the Files screen shows it. */

import type { Shelf } from "../../log/format/records.ts";
import type { Entry } from "../../log/state/entry.ts";
import { projectName } from "../../log/state/projects.ts";
import type { View } from "../../log/state/view.ts";
import { isPrivate } from "../../notes/audience.ts";
import { headingsOf } from "../../notes/condition.ts";
import { inherit, inheritedBy } from "../../notes/inheritance.ts";
import { findSecrets } from "../../notes/secrets.ts";
import type { Problem } from "../../report.ts";
import type { FileNote, Question, Skipped } from "../reading.ts";
import { noteOf } from "./apply.ts";
import { goneFrom } from "./plan.ts";
import { skippedIn } from "./problems.ts";
import { CAUTIONS, type FilePlan, type Step, UPDATES } from "./step.ts";

/** Of each kind in each file. The counts are always whole. */
const MOST_LISTED = 2000;
const GLIMPSE = 10;

export type Group = "changed" | "updated" | "back" | "gone" | "new";

export interface PreviewLine
  extends Pick<FileNote, "text" | "at" | "section" | "private" | "when" | "about" | "part" | "struck"> {
  id: string;
  /** Stays the same in any project. */
  key: string;
  line?: number;
  project: string | null;
  shelf: Shelf;
  /** Why it starts private, though its file does not say so. */
  caution?: string;
  /** All other words that are saved with it. */
  remark?: string;
  /** What it seems to hold: "a password". */
  secret?: string;
  /** The texts that it would replace, and what it takes over from them. */
  was: string[];
  keeps?: string[];
  /** What its file now says of a known note. */
  updates?: string[];
}

export interface FilePreview {
  name: string;
  format: string;
  title?: string;
  refused: boolean;
  fromChat: boolean;
  question?: Question;
  counts: Record<Group | "known" | "problems", number>;
  lines: Record<Group, PreviewLine[]>;
  /** Lines that stay out because their text was erased. */
  erased: number;
  problems: (Problem & Partial<Skipped>)[];
  /** Where its notes go, by name. */
  projects: (string | null)[];
  summaries: number;
  isBackup: boolean;
  /** For a log: its marks and other lines that are new here, and the notes of this notebook that it erases. */
  otherLines: number;
  /** For a log, which comes in whole: the texts of its last few new notes. */
  glimpse: string[];
  erases: number;
}

export function previewOf({ state, now }: View, plan: FilePlan): FilePreview {
  const { reading, steps, union } = plan;
  const of = (change: Step["change"]): Step[] => steps.filter((step) => step.change === change);
  const [fresh, changed, back, known] = [of("new"), of("changed"), of("back"), of("known")];
  const updated = known.filter(({ updates }) => updates);
  const gone = goneFrom(plan, now);
  const lineOf = (step: Step): PreviewLine => {
    const { id, note, replaces, updates } = step;
    const { draft } = note;
    const said = noteOf(state, plan, step, replaces);
    const version = inherit(replaces, said, now);
    return {
      id,
      key: updates ? id : `${reading.name}:${draft.line} ${draft.part} ${draft.text}`,
      text: draft.text,
      line: draft.line,
      at: draft.at,
      section: headingsOf(draft),
      project: projectName(state, note.project),
      shelf: version.shelf ?? "journal",
      private: version.private || (step.change === "known" && isPrivate(state.get(id) as Entry)),
      caution: step.caution && CAUTIONS[step.caution],
      remark: draft.carried ? draft.source : draft.remark,
      when: version.when,
      about: version.about,
      part: draft.part?.split(" ")[1],
      struck: draft.struck || draft.carried?.replaced,
      secret: version.private || updates ? undefined : secretIn(step),
      was: replaces.map(({ text }) => text),
      keeps: inheritedBy(replaces, said, now),
      updates: updates?.map((update) => UPDATES[update]),
    };
  };
  const goneLine = ({ id, text, attributes: { at, section, project, shelf } }: Entry): PreviewLine => ({
    id,
    key: id,
    text,
    at,
    section,
    shelf,
    project: projectName(state, project),
    was: [],
  });
  const listed = <T>(all: T[]): T[] => all.slice(0, MOST_LISTED);
  const linesOf = (all: Step[]): PreviewLine[] =>
    [...listed(all), ...listed(all.slice(MOST_LISTED).filter((step) => step.caution || secretIn(step)))].map(
      lineOf,
    );
  const problems = skippedIn(plan);
  const keys = new Set(steps.map(({ note }) => note.project));
  for (const record of reading.records ?? []) if (record.type === "note") keys.add(record.attributes.project);
  return {
    name: reading.name,
    format: reading.format,
    title: reading.title,
    refused: reading.refused !== undefined,
    fromChat: reading.fromChat === true,
    question: reading.question,
    counts: {
      new: union?.added ?? fresh.length,
      known: union?.known ?? known.length - updated.length,
      updated: updated.length,
      changed: changed.length,
      back: back.length,
      gone: gone.length,
      problems: problems.length,
    },
    lines: {
      new: linesOf(fresh),
      changed: linesOf(changed),
      back: linesOf(back),
      gone: listed(gone).map(goneLine),
      updated: listed(updated).map(lineOf),
    },
    erased: of("erased").length,
    problems: listed(problems),
    projects: [...keys].map((key) => projectName(state, key)),
    summaries: reading.summaries?.length ?? 0,
    isBackup: union !== undefined,
    otherLines: reading.records?.filter((record) => record.type !== "note" && !state.has(record)).length ?? 0,
    glimpse: (reading.records ?? [])
      .slice(-MOST_LISTED)
      .filter(({ type, id }) => type === "note" && !state.get(id))
      .slice(-GLIMPSE)
      .map(({ text }) => text),
    erases: union?.erases ?? 0,
  };
}

function secretIn({ note: { draft } }: Step): string | undefined {
  return [draft.text, draft.remark, draft.section].flatMap((words) => findSecrets(words ?? ""))[0]?.kind;
}
