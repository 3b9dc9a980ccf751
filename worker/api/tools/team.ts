/** `share`, and what `note` and `retract` do to a team's files. */
import { authorOf, type Caller } from "../../agents/caller.ts";
import { bare, retractAs } from "../../agents/changes.ts";
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import { findNote, shortId, withText } from "../../log/state/lookup.ts";
import type { State } from "../../log/state/state.ts";
import { retractNote } from "../../notes/edit.ts";
import type { Draft } from "../../notes/inheritance.ts";
import { isRequest } from "../../notes/requests.ts";
import type { Checkout } from "../../platform/checkouts.ts";
import { invalid } from "../../refusal.ts";
import { IN_TIME, judge, siteOf } from "../../repository/judging.ts";
import { fileOfNote, isPersonal, type TeamFile, teamFile, writeTeamFiles } from "../../repository/sharing.ts";
import { FOLDER, isTeamsId, pathOf } from "../../repository/team.ts";
import type { TeamNote } from "../../repository/team-file.ts";
import type { Site } from "../../repository/verdicts.ts";
import type { Core, Undoable } from "../core.ts";
import type { Told } from "./told.ts";

const COMMIT = "It reaches the team once it is committed and pushed.";

/** The files are written first: a crash in between leaves a note twice, and loses none. */
export async function share(
  core: Core,
  checkout: Checkout,
  ids: string[],
  dryRun = false,
): Promise<Partial<Undoable> & { files: TeamFile[] }> {
  const { view } = await core.forAgents();
  const site = await siteOf(core.platform, view.state, checkout, IN_TIME);
  if (ids.some(isTeamsId)) throw invalid("An id that starts with u is the team's already. Leave it out.");
  const entries = [...new Set(ids.map((id) => findNote(view.state, bare(id))))];
  const files = await Promise.all(entries.map((entry) => fileOfNote(site, view, entry)));
  if (dryRun) return { files };
  writeTeamFiles(site, files);
  const { undo } = await core.act((writer) => {
    for (const [i, entry] of entries.entries()) retractNote(writer, entry, sharedAs(files[i]));
  });
  return { files, undo };
}

/** Undefined if the note is the person's own after all. */
export async function noteForTeam(
  core: Core,
  caller: Caller,
  said: Draft,
  isForTeam: boolean,
): Promise<Told<{ id: string; file: string; text: string }> | undefined> {
  const { text } = said;
  const named = (said.replaces ?? []).map(bare);
  const [ofTeam, own] = [true, false].map((is) => named.filter((id) => isTeamsId(id) === is));
  const isAsked = isForTeam || ofTeam.length > 0;
  const { view } = await (isAsked ? core.forAgents() : core.scoped());
  const site = await siteFor(core, caller, isAsked);
  const [twin] = site?.team ? withText(site.team.state, text) : [];
  if (!site?.team || (!isAsked && (!twin || said.private || own.length > 0))) return undefined;
  if (said.private)
    throw invalid("A private note cannot be the team's. Save it by itself, without their ids.");
  if (!twin && isPersonal(site, text)) return undefined;

  const { state } = site.team;
  const [older, ...merged] = new Set([twin ?? [], ofTeam.map((id) => findNote(state, id))].flat());
  const found = twin && (await judge(core.platform, view.state, site.checkout));
  const isDoubted = found?.judged.doubts[twin.id];
  if (twin && !isAsked && !isDoubted)
    return told(twin, `Already saved, as the team's [${shortId(state, twin.id)}].`);
  const { shelf = older?.attributes.shelf ?? "fact", kind, about, when, until } = said;
  // A file is judged by its last commit, so confirming it must change it.
  const checked = isDoubted && found.history?.head.slice(0, 7);
  const note = { text, shelf, kind, about, when, until, at: view.day, checked };
  const file = await teamFile(site, note as TeamNote, older);
  const copies = withText(view.state, text).filter(
    (entry) => entry.attributes.project === site.project && isCurrent(entry, view.now),
  );
  const { records } = await core.commit(
    (writer) => {
      for (const id of new Set([...own, ...copies.map((copy) => copy.id)]))
        retractAs(writer, caller, id, sharedAs(file));
      writeTeamFiles(site, [file]);
    },
    { author: authorOf(caller), texts: [] },
  );
  for (const entry of merged) site.tree.remove(pathOf(entry));
  const now = (await siteFor(core, caller))?.team?.state as State;
  const saved = withText(now, text).find((entry) => pathOf(entry) === file.path) as Entry;
  const waits = records.some(isRequest) ? " The person's own note stays until they answer in Review." : "";
  return told(saved, `Saved as [${shortId(now, saved.id)}], in ${file.path}. ${COMMIT}${waits}`);
}

export async function retractForTeam(core: Core, caller: Caller, id: string): Promise<Told<null>> {
  const site = (await siteFor(core, caller)) as Site;
  const path = pathOf(findNote(site.team?.state as State, bare(id)));
  site.tree.remove(path);
  return { text: `Retracted [${bare(id)}], by deleting ${path}. ${COMMIT}`, json: null };
}

async function siteFor(core: Core, { checkout }: Caller, isNeeded = true): Promise<Site | undefined> {
  const { state } = (await core.scoped()).view;
  const site = checkout?.root ? await siteOf(core.platform, state, checkout, IN_TIME) : undefined;
  if (!isNeeded || site?.team) return site;
  throw invalid(
    `There is no ${FOLDER} folder here, so there are no team's notes. Save it as an ordinary note; the person starts the folder with carryover share.`,
  );
}

function told(entry: Entry, text: string): Told<{ id: string; file: string; text: string }> {
  return { text, json: { id: entry.id, file: pathOf(entry), text: entry.text } };
}

function sharedAs({ path }: TeamFile): string {
  return `Shared with the team, as ${path}`;
}
