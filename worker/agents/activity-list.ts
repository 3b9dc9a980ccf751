/** The Activity screen's list: what agents did and what they were given, in one order of time. */
import type { Handoff, HandoffKind } from "../context/handoffs/handed.ts";
import { dayAt } from "../language/day.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { type Deed, deedsOf } from "./activity.ts";

interface Happening {
  id: string;
  agent: string;
  /** The project's name. */
  project: string | null;
  /** The person's day. */
  day: string;
  written: number;
}

export type DeedRow = Happening & Pick<Deed, "kind" | "words" | "stands"> & { note?: Note; older: Note[] };
export type GivenRow = Happening & { kind: "given"; as: HandoffKind; noteIds: string[] };

export interface Activity {
  /** All that were ever active in this scope. */
  agents: string[];
  total: number;
  rows: (DeedRow | GivenRow)[];
}

export interface ActivityFilter {
  /** A key. Undefined for all projects. */
  project?: string | null;
  agent?: string;
  show?: "changes" | "given";
  limit: number;
}

export function activityOf(
  view: View,
  handoffs: Handoff[],
  { project, agent, show, limit }: ActivityFilter,
): Activity {
  const { state } = view;
  const given = handoffs.filter(
    (handoff): handoff is Handoff & { agent: string } => handoff.agent !== undefined,
  );
  const inScope = [...deedsOf(state), ...given].filter(
    (each) => project === undefined || each.project === project,
  );
  const chosen = inScope
    .filter((each) => agent === undefined || each.agent === agent)
    .filter((each) => show === undefined || show === ("stands" in each ? "changes" : "given"))
    .sort((a, b) => b.written - a.written);
  const present = presenter(view);
  const rows = chosen.slice(0, limit).map((each): DeedRow | GivenRow => {
    const { agent, written } = each;
    const happening = {
      agent,
      written,
      project: projectName(state, each.project),
      day: dayAt(written, state.zone),
    };
    if (!("stands" in each)) {
      const id = `${written} ${agent} ${each.stamp}`;
      return { ...happening, id, kind: "given", as: each.kind, noteIds: each.notes };
    }
    const { id, kind, words, stands, entry, older } = each;
    return {
      ...happening,
      id,
      kind,
      words,
      stands,
      note: entry && present(entry),
      older: older.map(present),
    };
  });
  return { agents: [...new Set(inScope.map((each) => each.agent))].sort(), total: chosen.length, rows };
}
