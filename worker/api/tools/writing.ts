import { authorOf, type Caller, reachFor, readerFor, repositoryOf } from "../../agents/caller.ts";
import { footingFor, retractAs, saveAs } from "../../agents/changes.ts";
import { retractedText, savedText } from "../../agents/results.ts";
import { nearestHere } from "../../context/finding.ts";
import { NOTEBOOK } from "../../log/format/records.ts";
import { type Entry, PLAIN } from "../../log/state/entry.ts";
import type { Writer } from "../../log/writer.ts";
import type { Draft } from "../../notes/inheritance.ts";
import { markAttributes } from "../../notes/marking.ts";
import type { Note } from "../../notes/note.ts";
import { namesakeOf } from "../../notes/projects.ts";
import { isRequest } from "../../notes/requests.ts";
import type { Claim } from "../../repository/references.ts";
import { footingOf } from "../../repository/saving.ts";
import { FOLDER, isTeamsId } from "../../repository/team.ts";
import { damageIn } from "../../sync/damage.ts";
import type { Core } from "../core.ts";
import { textsIn } from "../schemas.ts";
import { viewFor } from "./placed.ts";
import { presenterFor, recordShown, type Told } from "./told.ts";

/** In milliseconds. */
const GIT_WITHIN = 2000;

/** Gives what records the checkout on the notes that a reply has just written for its project. */
export async function footingOfReply(
  core: Core,
  caller: Caller,
  text: string,
): Promise<(writer: Writer) => void> {
  const tree = caller.checkout?.git && (await core.platform.checkouts?.())?.open(caller.checkout, GIT_WITHIN);
  const footing = tree ? await footingOf(tree, { text }) : {};
  return (writer) => {
    const { project } = reachFor(writer.state, { checkout: caller.checkout });
    for (const note of [...writer.records]) {
      if (note.type !== "note" || note.attributes.project !== project) continue;
      const { id: lineId, text, attributes } = note;
      const own = footingFor(caller, { text, basis: attributes.basis }, footing);
      markAttributes(writer, { lineId, attributes, standing: PLAIN } as Entry, own);
    }
  };
}

export async function note(
  core: Core,
  caller: Caller,
  { team = false, ...given }: Draft & { team?: boolean },
): Promise<
  Told<Pick<Note, "id" | "text"> & Partial<Note & { nearest: { note: Note }[]; requested: string[] }>>
> {
  const said = { ...given, text: given.text.trim() };
  const { agent, checkout } = caller;
  const checkouts = checkout?.root ? await core.platform.checkouts?.() : undefined;
  const tree = checkout && checkouts?.open(checkout, GIT_WITHIN);
  const isEvent = (said.shelf ?? "journal") === "journal" && !said.replaces?.length;
  // Git works while the notebook opens, and the nearest notes are judged.
  const asking = tree && checkout.git && footingOf(tree, isEvent ? { text: "" } : (said as Claim));
  // The answer to a replacement may quote a note whose mark as private is lost.
  await (agent && said.replaces?.length ? core.forAgents() : core.opened());
  const isForTeam = team || tree?.kindOf(FOLDER) || said.replaces?.some(isTeamsId);
  const forTeam = isForTeam && (await (await import("./team.ts")).noteForTeam(core, caller, said, team));
  if (forTeam) return forTeam;
  const { place } = await viewFor(core, caller, (await core.scoped()).view, { asked: true });
  const footing = await asking;
  const { result, records } = await core.commit((writer) => saveAs(writer, caller, said, footing), {
    author: authorOf(caller),
    texts: textsIn(said),
  });
  // The home folder may not have been there until now.
  if (checkout && records.some(({ id }) => id === NOTEBOOK)) checkouts?.remember(checkout);
  return core.unerased(async () => {
    const view = { ...(await core.scoped()).view, place };
    const saved = {
      ...result,
      requested: records.filter(isRequest).flatMap(({ id }) => view.state.get(id) ?? []),
    };
    const reach = reachFor(view.state, caller);
    const reads = readerFor(caller, reach);
    const own = [saved, ...saved.requested].map(({ id }) => id);
    const near = (await damageIn(core.platform.store))
      ? []
      : await nearestHere(view, reach, said.text, reads, own);
    await recordShown(core, view, caller, reach.project, near);
    const present = presenterFor(view, caller, reads);
    const namesake =
      checkout &&
      records.some(({ id }) => id === NOTEBOOK) &&
      namesakeOf(view.state, repositoryOf(view.state, checkout));
    const lines = [
      savedText(view, { reach, agent }, saved, near),
      team &&
        !agent &&
        "It is not in the team's folder, as you keep these words privately or outside this project.",
      namesake &&
        "Another project has this repository's name. If the two are one, the person can join them with carryover link.",
    ];
    return {
      text: lines.filter(Boolean).join("\n"),
      json: {
        ...present(view.state.get(saved.id) as Entry),
        nearest: near.map((entry) => ({ note: present(entry) })),
        requested: saved.requested.map(({ id }) => id),
      },
    };
  });
}

export async function retract(
  core: Core,
  caller: Caller,
  { id, reason }: { id: string; reason?: string },
): Promise<Told<{ requested: string[] } | null>> {
  if (isTeamsId(id)) return (await import("./team.ts")).retractForTeam(core, caller, id);
  if (caller.agent) await core.forAgents();
  const { result: entry, records } = await core.commit((writer) => retractAs(writer, caller, id, reason), {
    author: authorOf(caller),
    texts: [reason],
  });
  const waits = records.some(isRequest);
  const { view } = await core.scoped();
  return { text: retractedText(view, entry, waits), json: waits ? { requested: [entry.id] } : null };
}
