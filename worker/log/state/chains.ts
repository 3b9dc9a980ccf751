import { groupedBy } from "../../grouped.ts";
import { compareEntries, type Entry, isCurrent, isListed } from "./entry.ts";
import { perVersion, type State } from "./state.ts";
import { timelineOf } from "./timeline.ts";
import type { View } from "./view.ts";

/** Erased and undone versions too. */
export function chainIds(state: State, id: string): string[] {
  return state.links.inForce(id, (member) => state.get(member)?.standing.undone === true);
}

/** The listed notes joined to this one by `replaces`, each before those that replace it, else by time. */
export function chainOf(state: State, entry: Entry): Entry[] {
  if (!state.links.has(entry.id)) return isListed(entry) ? [entry] : [];
  const ids = chainIds(state, entry.id);
  const depths = new Map<string, number>();
  for (const cycle of state.links.cyclesNewestFirst(ids).reverse()) {
    let depth = 0;
    for (const id of cycle) {
      for (const older of state.links.olderThan(id)) depth = Math.max(depth, (depths.get(older) ?? -1) + 1);
    }
    for (const id of cycle) depths.set(id, depth);
  }
  const depthOf = (note: Entry): number => depths.get(note.id) ?? 0;
  return state.listed(ids).sort((a, b) => depthOf(a) - depthOf(b) || compareEntries(a, b));
}

/** The current notes of this note's chain. */
export function headsOf({ state, now }: View, entry: Entry): Entry[] {
  const chain = state.links.has(entry.id) ? state.listed(chainIds(state, entry.id)) : [entry];
  return chain.filter((note) => isCurrent(note, now)).sort(compareEntries);
}

/** The replaced notes that this one reaches, in chain order. Private and retracted ones are among them. */
export function earlierThan(state: State, entry: Entry): Entry[] {
  if (entry.standing.replaces.length === 0) return [];
  const reached = new Set(entry.standing.replaces);
  for (const id of reached) for (const older of state.links.olderThan(id)) reached.add(older);
  return chainOf(state, entry).filter((note) => note !== entry && note.replaced && reached.has(note.id));
}

/** The other current notes that claim this one's place: on its chain, on its topic, or under its id. */
export function conflictsOf(view: View, entry: Entry): Entry[] {
  const { state, now } = view;
  if (!isCurrent(entry, now)) return [];
  const { project, topic } = entry.attributes;
  const rivals = new Set([
    ...headsOf(view, entry),
    ...state.versionsOf(entry.lineId),
    ...(topic ? onTopic(state, project, topic) : []),
  ]);
  return [...rivals].filter((note) => note !== entry && isCurrent(note, now)).sort(compareEntries);
}

/** Each conflict once, as its current notes, oldest first. */
export function allConflicts(view: View): Entry[][] {
  const { state, now } = view;
  const suspects = new Set([...state.links.linked(), ...state.disputedIds()]);
  for (const entry of withTopics(state)) suspects.add(entry.id);
  const conflicts: Entry[][] = [];
  const taken = new Set<Entry>();
  for (const entry of state.listed(suspects)) {
    if (taken.has(entry) || !isCurrent(entry, now)) continue;
    const group = new Set([entry]);
    for (const member of group) for (const rival of conflictsOf(view, member)) group.add(rival);
    for (const member of group) taken.add(member);
    if (group.size > 1) conflicts.push([...group].sort(compareEntries));
  }
  return conflicts.sort((a, b) => compareEntries(a[0], b[0]));
}

/** Topics match whatever their case and spacing. */
export function topicKey(project: string | null, topic: string): string {
  return JSON.stringify([project, topic.normalize("NFC").trim().toLowerCase().replace(/\s+/g, " ")]);
}

const topics = perVersion((state) =>
  groupedBy(withTopics(state), ({ attributes }) => topicKey(attributes.project, attributes.topic ?? "")),
);

/** The listed notes that answer a topic, struck ones too, oldest first. */
export function onTopic(state: State, project: string | null, topic: string): readonly Entry[] {
  return topics(state).get(topicKey(project, topic)) ?? [];
}

function withTopics(state: State): readonly Entry[] {
  return timelineOf(
    state,
    ["topics"],
    (entry) => isListed(entry) && Boolean(entry.attributes.topic),
  ).entries.slice();
}
