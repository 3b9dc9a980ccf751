/** Texts for agents, as the screens show them before they are copied. */

import type { Shelf } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import { projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { isInReach } from "../notes/audience.ts";
import { findSecrets } from "../notes/secrets.ts";
import { blockId } from "../tree/blocks.ts";
import type { Context } from "./context.ts";
import type { AgentText } from "./frame.ts";
import { type KeptBack, keptBack } from "./kept-back.ts";
import type { LeftOut } from "./left-out.ts";
import type { Line } from "./lines.ts";
import { missingSummaries } from "./summary-prompt.ts";

const MOST_LISTED = 60;

export interface NoteRef {
  id: string;
  text: string;
  pinned: boolean;
}

/** Pass `handed` to `recordCopy` once the text is on the clipboard. */
export interface Copyable extends Omit<AgentText, "lines"> {
  /** The lines that seem to hold one. `notes` are those that it came from; none for a written summary. */
  secrets: { kind: string; line: string; start: number; end: number; notes: string[] }[];
}

export interface PreviewLine extends Omit<Line, "notes" | "block"> {
  notes: NoteRef[];
  block?: string;
}

export interface ContextPreview extends Copyable {
  /** Its name. */
  project: string | null;
  lines: PreviewLine[];
  /** The pool was empty. */
  empty: boolean;
  leftOut: Omit<LeftOut, "sample"> & { sample: NoteRef[] };
  keptBack: Omit<KeptBack, "excluded"> & { excluded: number; sample: NoteRef[] };
  /** How many notes are printed whole, by shelf. */
  printed: Record<Shelf, number>;
  /** Of the notes that a project's context quotes, how many have no project and are no rules. */
  personal: number;
  /** The ids of the blocks whose written summaries it would use. */
  missing: string[];
}

/** Given the state, it does not ask again about a note that the person has let agents have. */
export function copyable({ text, tokens, handed, lines }: AgentText, state?: State): Copyable {
  const isAllowed = ({ lineId }: Entry): boolean => state?.marks.value(lineId, "excluded") === "no";
  const secrets = lines.flatMap(({ text: line, notes }) =>
    findSecrets(line).flatMap((secret) => {
      const value = line.slice(secret.start, secret.end);
      const holders = notes.filter((note) => notes.length === 1 || note.text.includes(value));
      if (holders.length > 0 && holders.every(isAllowed)) return [];
      return [{ ...secret, line, notes: holders.map(({ id }) => id) }];
    }),
  );
  return { text, tokens, handed, secrets };
}

export function previewOf(view: View, context: Context): ContextPreview {
  const { state } = view;
  const { excluded, ...kept } = keptBack(view, context.reach);
  const printed = { rule: 0, fact: 0, state: 0, journal: 0 };
  for (const { notes, block } of context.lines) if (notes[0] && !block) printed[notes[0].attributes.shelf]++;
  const lines = context.lines
    .filter(({ text }) => text !== "")
    .map(({ notes, block, ...line }) => ({
      ...line,
      notes: notes.map(refOf),
      block: block && blockId(state, block.tree, block.span),
    }));
  return {
    ...copyable(context, state),
    project: projectName(state, context.reach.project),
    lines,
    printed,
    personal: personalIn(context),
    empty: context.omitted === 0 && lines.every(({ section }) => !section),
    leftOut: { ...context.leftOut, sample: context.leftOut.sample.map(refOf) },
    keptBack: { ...kept, excluded: excluded.length, sample: excluded.slice(0, MOST_LISTED).map(refOf) },
    missing: missingSummaries(view, context).map(({ tree, span }) => blockId(state, tree, span)),
  };
}

function personalIn({ reach: { project }, lines }: Context): number {
  if (project === null) return 0;
  const quoted = new Set(lines.flatMap(({ notes }) => notes));
  return [...quoted].filter((entry) => !isInReach({ project, onlyRules: true }, entry)).length;
}

function refOf({ id, text, standing }: Entry): NoteRef {
  return { id, text, pinned: standing.pinned };
}
