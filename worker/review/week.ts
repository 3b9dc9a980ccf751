/** What agents changed, a group for each chat, and which of it the person has seen. */

import { type Deed, type DeedKind, deedsOf, undoDeeds } from "../agents/activity.ts";
import { DAY, MINUTE } from "../language/time.ts";
import { hashOf } from "../log/format/ids.ts";
import { NOTEBOOK } from "../log/format/records.ts";
import { headsOf } from "../log/state/chains.ts";
import { projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { invalid } from "../refusal.ts";

/** A silence that ends a chat. Lines that name their chat need one too: some clients keep one server for all chats. */
const [PAUSE, PAUSE_WITHIN_RUN] = [30 * MINUTE, 120 * MINUTE];
/** A person may skip a few weeks. */
const NEW_FOR = 30 * DAY;
const LINES_AT_FIRST = 12;

export type Change = Pick<Deed, "id" | "kind" | "words" | "stands"> & {
  note?: Note;
  older: Note[];
  /** The note as it reads now, where the person corrected it. */
  corrected?: Note;
};

export interface Chat {
  /** It names the chat and a span of time, so that an answer never covers what arrived after it was shown. */
  id: string;
  agent: string;
  project: string | null;
  from: number;
  isSeen: boolean;
  /** Of the changes that stand. */
  counts: Partial<Record<DeedKind, number>>;
  total: number;
  /** Oldest first. */
  changes: Change[];
}

interface Filter {
  /** A key. Undefined for all projects. */
  project?: string | null;
  agent?: string;
  /** Also what was seen, taken back, or is old. */
  all?: boolean;
  limit: number;
  /** The chats to give with all their changes. */
  whole?: string[];
}

/** Latest first. `agents` are all that were active in this scope. */
export function weekOf(view: View, filter: Filter): { agents: string[]; total: number; chats: Chat[] } {
  const { state, now } = view;
  const { project, agent, all, limit, whole } = filter;
  const isSeen = seenIn(state);
  const isHere = (deed: Deed): boolean => project === undefined || deed.project === project;
  const deeds = deedsOf(state, all ? 0 : now - NEW_FOR);
  const groups = byChat(deeds.filter((deed) => all || !isSeen(deed)))
    .filter((group) => group.some(isHere) && (all || group.some(({ stands }) => stands)))
    .filter(([first]) => agent === undefined || first.agent === agent)
    .reverse();
  const present = presenter(view);
  const changeOf = ({ id, kind, words, stands, entry, older }: Deed): Change => {
    const head = entry?.replaced ? headsOf(view, entry)[0] : undefined;
    const corrected = head && !head.attributes.by ? present(head) : undefined;
    return { id, kind, words, stands, note: entry && present(entry), older: older.map(present), corrected };
  };
  const chats = groups.slice(0, limit).map((group): Chat => {
    const [first] = group;
    const id = `${laneOf(first)}.${first.written}.${group.at(-1)?.written}`;
    // What it did to other notes must not hide behind what it merely added.
    const weightiest = new Set(
      group
        .toSorted((a, b) => Number(a.kind === "wrote") - Number(b.kind === "wrote"))
        .slice(0, LINES_AT_FIRST),
    );
    const counts: Chat["counts"] = {};
    for (const { kind, stands } of group) if (stands) counts[kind] = (counts[kind] ?? 0) + 1;
    return {
      ...{ id, agent: first.agent, from: first.written, counts, total: group.length },
      project: projectName(state, group.find((deed) => deed.project)?.project ?? null),
      isSeen: group.every(isSeen),
      changes: group.filter((deed) => whole?.includes(id) || weightiest.has(deed)).map(changeOf),
    };
  });
  const agents = [...new Set(deeds.filter(isHere).map((deed) => deed.agent))];
  return { agents, total: groups.length, chats };
}

/** Either answer marks the chats as seen. Gives how many changes could not be undone. */
export function answerChats(writer: Writer, ids: string[], answer: "keep" | "undo"): number {
  let since = Infinity;
  for (const id of ids) {
    if (!/^\w+\.\d+\.\d+$/.test(id)) throw invalid(`“${id}” names no chat. Take its id from the activity.`);
    const [lane, from, to] = id.split(".");
    writer.mark({ target: NOTEBOOK, key: "seen", of: `${lane}.${from}`, value: to });
    since = Math.min(since, Number(from));
  }
  return answer === "undo" ? undoDeeds(writer, deedsOf(writer.state, since).filter(within(ids))) : 0;
}

function seenIn({ marks }: State): (deed: Deed) => boolean {
  return within([...marks.all(NOTEBOOK, "seen").values()].map(({ of, value }) => `${of}.${value}`));
}

function within(chatIds: string[]): (deed: Deed) => boolean {
  const spans = new Map<string, number[][]>();
  for (const [lane, ...span] of chatIds.map((id) => id.split(".")))
    spans.set(lane, [...(spans.get(lane) ?? []), span.map(Number)]);
  return (deed) =>
    !!spans.get(laneOf(deed))?.some(([from, to]) => from <= deed.written && deed.written <= to);
}

function laneOf({ agent, chat, project }: Deed): string {
  return hashOf([agent, chat ?? project], 8);
}

function byChat(deeds: Deed[]): Deed[][] {
  const [groups, open] = [[] as Deed[][], new Map<string, Deed[]>()];
  for (const deed of deeds) {
    const lane = `${deed.agent} ${deed.chat ?? deed.project}`;
    const group = open.get(lane);
    const pause = deed.written - (group?.at(-1)?.written ?? -Infinity);
    if (group && pause < (deed.chat ? PAUSE_WITHIN_RUN : PAUSE)) group.push(deed);
    else open.set(lane, groups[groups.push([deed]) - 1]);
  }
  return groups;
}
