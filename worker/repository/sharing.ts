/** All that Carryover ever writes into a team's folder passes here. */
import { dayOf, type Entry } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import { audienceOf, isShareable } from "../notes/audience.ts";
import { bareWords, hiddenTwins } from "../notes/gate/hidden-words.ts";
import { findSecrets, loadSecretPatterns, secretRefusal } from "../notes/secrets.ts";
import { invalid } from "../refusal.ts";
import { FOLDER, pathOf } from "./team.ts";
import { fileNameFor, README, readTeamFile, spellTeamFile, type TeamNote } from "./team-file.ts";
import type { Site } from "./verdicts.ts";

export interface TeamFile {
  path: string;
  content: string;
}

/** The file of one of the person's notes. Its source stays behind, as it may name anything of theirs. */
export async function fileOfNote(site: Site, view: View, entry: Entry): Promise<TeamFile> {
  const { project, shelf, kind, about, when, until } = entry.attributes;
  const refuse = (why: string): Error => invalid(`[${shortId(view.state, entry.id)}] was not shared: ${why}`);
  if (project !== site.project)
    throw refuse(
      `it belongs to ${project === null ? "no" : "another"} project. Move it to this repository's project first.`,
    );
  if (!["project", "retracted"].includes(audienceOf(entry)))
    throw refuse(
      "it is private, or waits for your answer in Review. Only what your own agents get can be shared.",
    );
  if (!isShareable(entry, view.now)) throw refuse("it was replaced, retracted or shared, or has expired.");
  const said = { text: entry.text, shelf, about, when, until, at: dayOf(entry) };
  return teamFile(site, { ...said, kind: kind === "observation" ? undefined : kind });
}

/** With `older`, it takes the place of that note of the team's. */
export async function teamFile(
  site: Site,
  note: TeamNote & { checked?: string },
  older?: Entry,
): Promise<TeamFile> {
  const [fault] = site.team?.isRefused ? site.team.faults : [];
  if (fault) throw invalid(`Nothing can be written to ${fault.file}: ${fault.why}.`);
  const path = older ? pathOf(older) : `${FOLDER}/${fileNameFor(note.text)}`;
  const earlier = site.tree.read(path);
  // The name is that of the first words, which the team may have corrected since.
  if (!older && site.tree.kindOf(path) && !earlier?.includes(note.text))
    throw invalid(`${path} began with these words, and has been changed since. Edit that file instead.`);
  const content = spellTeamFile(note, earlier);
  await loadSecretPatterns([content]);
  const [secret] = findSecrets(content);
  if (secret) throw secretRefusal(secret);
  try {
    readTeamFile(content);
  } catch (error) {
    throw invalid(`This note would be left out as a file, because ${(error as Error).message}.`);
  }
  return { path, content };
}

/** Whether the person keeps these words from the repository's team: hidden, general or in another project. */
export function isPersonal({ state, project }: Site, text: string): boolean {
  const words = bareWords(text);
  for (let seq = 0; seq < state.entries.length; seq++) {
    const entry = state.entries.peek(seq);
    if (entry && entry.attributes.project !== project && bareWords(entry.text) === words) return true;
  }
  return hiddenTwins(state)(text).length > 0;
}

export function writeTeamFiles({ tree, team }: Site, files: TeamFile[]): void {
  if (!team) tree.write(`${FOLDER}/README.md`, README);
  for (const { path, content } of files) tree.write(path, content);
}
