/** What `note` and `retract` write, under an agent's rules or as the person. */
import { dayAt } from "../language/day.ts";
import { headsOf } from "../log/state/chains.ts";
import { dayOf, type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { findNote, shortId, withText } from "../log/state/lookup.ts";
import type { Writer } from "../log/writer.ts";
import { markAttributes } from "../notes/attributes.ts";
import { retractNote, saidBy } from "../notes/edit.ts";
import { type Draft, inherit } from "../notes/inheritance.ts";
import { isCandidate, isOnlyProposed, maySee, type Reach } from "../notes/visibility.ts";
import { meetAgain, writeNote } from "../notes/write.ts";
import { invalid } from "../refusal.ts";
import { type Caller, enterProject, reachFor } from "./caller.ts";
import { isBeyondScope, request } from "./requests.ts";

export type Said = Pick<Draft, "text" | "shelf" | "kind" | "basis" | "until" | "source" | "private">;

export interface Saved {
  id: string;
  /** A current note said this already. */
  repeated: boolean;
  replaced: Entry[];
  /** These stay until the person agrees. */
  requested: Entry[];
}

export function saveAs(writer: Writer, caller: Caller, said: Said, ids: string[]): Saved {
  const { state, now } = writer;
  const { agent } = caller;
  const reach = reachFor(state, caller);
  const { project } = reach;
  const knows = knowerFor(caller, reach);
  const named = [...new Set(ids.map((id) => findNote(state, bare(id), knows)))];
  const twin = withText(state, said.text).findLast(
    (entry) =>
      entry.attributes.project === project &&
      isCurrent(entry, now) &&
      (knows(entry) || isOnlyProposed(entry)) &&
      (named.length > 0 || entry.attributes.shelf === (said.shelf ?? entry.attributes.shelf)),
  );
  const open = named.filter((entry) => entry !== twin && !twin?.standing.replaces.includes(entry.id));
  for (const entry of open) if (agent && entry.replaced) throw overtaken(writer, entry, knows);
  const requested = open.filter((entry) => agent && isBeyondScope(entry, project, { name: agent, reach }));
  const replaced = open.filter((entry) => !requested.includes(entry));

  const shelf = said.shelf ?? requested[0]?.attributes.shelf;
  const draft = { ...said, shelf };
  // The person's new version stays where the old one was, unless they name a project.
  const staysPut = !agent && !twin && replaced.length > 0 && caller.project === undefined;
  if (!staysPut) enterProject(writer, caller);
  const id = twin
    ? sayAgain(writer, agent, twin, draft, replaced)
    : writeNote(writer, {
        ...draft,
        ...standingOf(agent, said, inherit(replaced, draft, now).shelf),
        project: staysPut ? undefined : project,
        origin: agent,
        replaces: replaced.map((entry) => entry.id),
      }).id;
  for (const entry of requested) request(writer, entry, { newer: id, project });
  return { id, repeated: twin !== undefined, replaced, requested };
}

export function retractAs(
  writer: Writer,
  caller: Caller,
  id: string,
  reason?: string,
): { entry: Entry; isRequest: boolean } {
  const reach = reachFor(writer.state, caller);
  const knows = knowerFor(caller, reach);
  const entry = findNote(writer.state, bare(id), knows);
  if (caller.agent && entry.replaced) throw overtaken(writer, entry, knows);
  const isRequest =
    caller.agent !== undefined && isBeyondScope(entry, reach.project, { name: caller.agent, reach });
  if (isRequest) {
    enterProject(writer, caller);
    request(writer, entry, { reason, project: reach.project });
  } else if (!entry.standing.retracted) retractNote(writer, entry, reason);
  return { entry, isRequest };
}

/** An agent's rule must earn its place, whatever it replaces, unless the person stated it. */
function standingOf(agent: string | undefined, { basis }: Said, shelf?: Draft["shelf"]): Partial<Draft> {
  if (!agent) return { basis: basis ?? "stated" };
  if (shelf !== "rule" || basis === "stated") return { basis };
  return { basis: basis === "suggested" ? basis : "inferred", confirmed: false };
}

function sayAgain(
  writer: Writer,
  agent: string | undefined,
  twin: Entry,
  said: Said,
  older: Entry[],
): string {
  const { attributes, standing } = twin;
  const basis = said.basis ?? attributes.basis;
  if (older.length > 0 || (said.shelf ?? attributes.shelf) !== attributes.shelf) {
    const given = Object.fromEntries(Object.entries(said).filter(([, value]) => value !== undefined));
    const version = inherit(older, { ...saidBy(twin, older[0] ?? twin), ...given }, writer.now);
    const wasRule = attributes.shelf === "rule" && !isCandidate(twin);
    markAttributes(writer, twin, {
      ...version,
      ...(wasRule ? {} : standingOf(agent, { ...said, basis }, version.shelf)),
    });
    for (const { id } of older) writer.link(twin.id, id);
    return twin.id;
  }
  const day = dayAt(writer.now, writer.state.zone);
  const origin = agent && `${agent}, ${day}`;
  // An agent cannot make a rule of its guess by saying it three times in a row.
  const hasCounted =
    origin &&
    ((attributes.by === agent && dayOf(twin) === day) ||
      standing.signals.some(({ text }) => text === origin));
  if (!hasCounted)
    meetAgain(writer, twin, { ...said, origin, basis: said.basis ?? (agent ? null : "stated") });
  else {
    const confirmed = (said.basis === "stated" && isCandidate(twin)) || undefined;
    markAttributes(writer, twin, {
      until: said.until,
      source: said.source,
      private: said.private,
      confirmed,
    });
  }
  return twin.id;
}

/** Which ids mean something to this caller. To an agent, a hidden one reads like one that does not exist. */
function knowerFor({ agent }: Caller, reach: Reach): (entry: Entry) => boolean {
  if (!agent) return isListed;
  return (entry) => {
    const { by, project } = entry.attributes;
    // It may correct what it wrote itself, also where its context would not show it.
    const isOwn = by === agent && project === reach.project;
    return (
      maySee(reach, entry) ||
      (isOwn && (isOnlyProposed(entry) || maySee({ project, onlyRules: false }, entry)))
    );
  };
}

function overtaken(writer: Writer, entry: Entry, knows: (entry: Entry) => boolean): Error {
  const { state, now } = writer;
  const [newer] = headsOf({ state, now, day: "" }, entry).filter(knows);
  const next = newer
    ? `It now reads: [${shortId(state, newer.id)}] ${newer.text.replace(/\s+/g, " ")}\nIf that is outdated too, use its id.`
    : "Leave its id out.";
  return invalid(`Nothing was changed, because [${shortId(state, entry.id)}] has been replaced. ${next}`);
}

/** Agents copy an id with its brackets. */
function bare(id: string): string {
  return id.replace(/[[\]\s]/g, "");
}
