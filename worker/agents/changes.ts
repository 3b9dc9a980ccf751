/** Which notes `note` and `retract` mean, for an agent or for the person at a terminal. */
import type { Attributes } from "../log/format/attributes.ts";
import { headsOf } from "../log/state/chains.ts";
import { type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { findNote, shortId, withText } from "../log/state/lookup.ts";
import type { Writer } from "../log/writer.ts";
import { audienceOf, isInReach, maySee, type Reach } from "../notes/audience.ts";
import { retractNote } from "../notes/edit.ts";
import type { Draft } from "../notes/inheritance.ts";
import { markAttributes } from "../notes/marking.ts";
import { openRequests } from "../notes/requests.ts";
import { saveNote } from "../notes/save.ts";
import { invalid } from "../refusal.ts";
import { type Caller, enterProject, reachFor } from "./caller.ts";

/** What a note records of the checkout in which it is written. */
export type Footing = Pick<Attributes, "commit" | "uncommitted" | "branch">;

const MOST_UNCOMMITTED = 20;

/** The part of it that is one note's. What the person stated has no branch. */
export function footingFor(
  { agent }: Caller,
  said: Draft,
  { commit, uncommitted, branch }: Footing,
): Footing {
  const words = [said.text, said.source, said.about].join().replaceAll("\\", "/");
  return {
    commit,
    uncommitted: uncommitted?.filter((line) => words.includes(line.split(" ")[2])).slice(0, MOST_UNCOMMITTED),
    branch: agent && said.basis !== "stated" ? branch : undefined,
  };
}

export interface Saved {
  id: string;
  /** A current note said this already. */
  repeated: boolean;
  older: Entry[];
}

export function saveAs(
  writer: Writer,
  caller: Caller,
  { replaces, ...said }: Draft,
  footing: Footing = {},
): Saved {
  const { state, now } = writer;
  const { agent } = caller;
  const reach = reachFor(state, caller);
  const knows = knowerFor(caller, reach);
  const named = [...new Set(replaces?.map((id) => findNote(state, bare(id), knows)))];
  // An end or a hiding for a general note's very words is meant for that note, and for no copy of it.
  const isAboutIt = agent !== undefined && Boolean(said.until || said.private);
  const twin = withText(state, said.text).findLast(
    (entry) =>
      (entry.attributes.project === reach.project || (isAboutIt && maySee(reach, entry))) &&
      isCurrent(entry, now) &&
      (knows(entry) || audienceOf(entry) === "proposed") &&
      (named.length > 0 || entry.attributes.shelf === (said.shelf ?? entry.attributes.shelf)),
  );
  const older = named.filter((entry) => entry !== twin && !twin?.standing.replaces.includes(entry.id));
  for (const entry of older) if (agent && entry.replaced) throw overtaken(writer, entry, knows);
  // The person's new version stays where the old one was, unless they name a project.
  const staysPut = !agent && !twin && older.length > 0 && caller.project === undefined;
  if (!staysPut) enterProject(writer, caller);
  const asked = openRequests({ state, now }, older).find(
    ({ newer, mark }) => newer?.text === said.text && mark.by === agent && !isListed(newer),
  );
  const draft = { ...said, id: asked?.newer?.id, project: staysPut ? undefined : reach.project };
  // The person who says a proposed rule again has stated it.
  if (!agent && twin && older.length === 0) draft.basis ??= "stated";
  const isHere = !staysPut || older[0].attributes.project === reach.project;
  const here = footingFor(caller, said, footing);
  const id = saveNote(writer, twin || !isHere ? draft : { ...draft, ...here }, older, twin);
  // Said again, it holds for the checkout as that is now. A branch gets no hold on what was true without it.
  if (twin && here.commit && twin.attributes.project === reach.project)
    markAttributes(writer, twin, { ...here, branch: (twin.attributes.branch && here.branch) ?? null });
  return { id, repeated: twin !== undefined, older };
}

export function retractAs(writer: Writer, caller: Caller, id: string, reason?: string): Entry {
  const reach = reachFor(writer.state, caller);
  const knows = knowerFor(caller, reach);
  const entry = findNote(writer.state, bare(id), knows);
  if (caller.agent && entry.replaced) throw overtaken(writer, entry, knows);
  if (caller.project !== undefined && !isInReach(reach, entry) && !caller.agent)
    throw invalid(`[${bare(id)}] is not among that project's notes. Leave out the project, or check the id.`);
  // A request names the project that it came from.
  if (caller.agent) enterProject(writer, caller);
  if (!entry.standing.retracted) retractNote(writer, entry, reason);
  return entry;
}

/** Which ids mean something to this caller. To an agent, a hidden one reads like one that does not exist. */
function knowerFor({ agent }: Caller, reach: Reach): (entry: Entry) => boolean {
  if (!agent) return isListed;
  return (entry) => {
    const { by, project } = entry.attributes;
    // It may correct what it wrote itself, also where its context would not show it.
    const isOwn = by === agent && project === reach.project;
    return maySee(reach, entry) || (isOwn && ["project", "proposed", "repeat"].includes(audienceOf(entry)));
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
export function bare(id: string): string {
  return id.replace(/[[\]\s]/g, "");
}
