/** Making and naming projects, and joining git repositories to them. */

import { hashOf } from "../log/format/ids.ts";
import { compareText, NOTEBOOK } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import {
  checkedProjectName,
  isKeyTaken,
  projectKey,
  projectKeys,
  projectName,
  projectSetting,
  REPOSITORY_KEY,
  tallyOf,
} from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { Writer } from "../log/writer.ts";
import { invalid, refusal } from "../refusal.ts";
import { GENERAL } from "./audience.ts";
import { editNote } from "./edit.ts";

const REPOSITORY = "repository";
const APART = "repository-apart";

export interface Repository {
  /** The same for its clones and worktrees. Never an address. */
  hash: string;
  name: string;
}

export function setSetting(writer: Writer, project: string | null, key: string, value: string): void {
  writer.mark({ target: NOTEBOOK, key, of: project ?? "", value });
}

/** The key of a project that is there. */
export function existingProject(state: State, name: string): string {
  const key = projectKey(state, name);
  if (!isKeyTaken(state, key))
    throw refusal("NotFound", `There is no project “${name}”. Choose one from the list.`);
  return key;
}

/** Gives its key. */
export function addProject(writer: Writer, wanted: string, onlyRules = true): string {
  const name = freeName(writer.state, wanted);
  // A project that was renamed still holds its first name as its key.
  let key = name;
  for (let count = 2; isKeyTaken(writer.state, key); count++) key = `${name.slice(0, 90)} ${count}`;
  setSetting(writer, key, "name", name);
  setSetting(writer, key, GENERAL, onlyRules ? "rules" : "all");
  return key;
}

/** An empty project is listed only for its name. Its repositories start anew. */
export function removeProject(writer: Writer, key: string): void {
  for (const setting of ["name", GENERAL])
    if (projectSetting(writer.state, key, setting)) setSetting(writer, key, setting, "");
  for (const { hash, project } of repositoriesOf(writer.state))
    if (project === key) setSetting(writer, hash, REPOSITORY, "");
}

export function freeName(state: State, name: string, own?: string): string {
  const wanted = checkedProjectName(name);
  if ((named(state, wanted) ?? own) !== own)
    throw invalid(`There is already a project “${wanted}”. Choose another name, or switch to that project.`);
  return wanted;
}

function named(state: State, name: string): string | undefined {
  return projectKeys(state).find((key) => projectName(state, key) === name);
}

/** The key of the project that is made for it. Writers that do not know of each other agree on it. */
export function repositoryKey(hash: string): string {
  return REPOSITORY_KEY + hashOf([hash], 12);
}

export function projectOfRepository(state: State, hash: string): string | undefined {
  return state.marks.value(NOTEBOOK, REPOSITORY, hash) || undefined;
}

/** Gives its project's key, and makes that project if it has none. */
export function ensureRepository(writer: Writer, { hash, name }: Repository): string {
  const { state } = writer;
  const linked = projectOfRepository(state, hash);
  if (linked) return linked;
  const key = repositoryKey(hash);
  let free = checkedProjectName(name.slice(0, 90));
  for (let count = 2; (named(state, free) ?? key) !== key; count++) free = `${name.slice(0, 90)} (${count})`;
  // Defaults are dated as early as can be, so that they never beat what the person set on another device.
  const byDefault = { target: NOTEBOOK, at: 0 };
  writer.mark({ ...byDefault, key: "name", of: key, value: free });
  writer.mark({ ...byDefault, key: REPOSITORY, of: hash, value: key, text: name });
  return key;
}

/** What was saved in the project that was made for the repository moves along. */
export function linkRepository(writer: Writer, { hash, name }: Repository, project: string): void {
  writer.mark({ target: NOTEBOOK, key: REPOSITORY, of: hash, value: project, text: name });
  const made = repositoryKey(hash);
  for (const entry of made === project ? [] : [...listedNotes(writer.state, made)])
    if (!entry.replaced && !entry.standing.retracted) editNote(writer, entry, { project });
}

export function repositoriesOf(state: State): (Repository & { project: string })[] {
  return [...state.marks.all(NOTEBOOK, REPOSITORY).values()]
    .filter(({ value }) => value)
    .map(({ of, value, text }) => ({ hash: of, name: text, project: value }))
    .sort((a, b) => compareText(a.hash, b.hash));
}

/** Another project of the repository's name, unless the person has chosen already. */
export function namesakeOf(state: State, { hash, name }: Repository): string | undefined {
  const made = repositoryKey(hash);
  if ((projectOfRepository(state, hash) ?? made) !== made || state.marks.value(NOTEBOOK, APART, hash))
    return undefined;
  return projectsInUse(state).find(
    (key) => key !== made && projectName(state, key).toLowerCase() === name.toLowerCase(),
  );
}

/** The project that was made for a repository lives on in the one that this was linked to. */
export function projectNow(state: State, key: string | null): string | null {
  if (!key?.startsWith(REPOSITORY_KEY)) return key;
  return repositoriesOf(state).find(({ hash }) => repositoryKey(hash) === key)?.project ?? key;
}

/** The copy that linking made of a note, or else the note. */
export function noteNow(state: State, entry: Entry): Entry {
  const project = entry.replaced && projectNow(state, entry.attributes.project);
  if (!project || project === entry.attributes.project) return entry;
  const newer = state.all(state.links.newerThan(entry.id));
  return newer.find(({ text, attributes }) => text === entry.text && attributes.project === project) ?? entry;
}

/** It is that of a repository which has no notes yet, or whose project was erased. */
export function isUnnamed(state: State, key: string | null): boolean {
  return key?.startsWith(REPOSITORY_KEY) === true && projectName(state, key) === key;
}

export function keepApart(writer: Writer, hash: string): void {
  setSetting(writer, hash, APART, "yes");
}

/** By name, without those that were made for a repository and emptied when it was linked to another. */
export function projectsInUse(state: State): string[] {
  const left = repositoriesOf(state).flatMap(({ hash, project }) =>
    project === repositoryKey(hash) ? [] : repositoryKey(hash),
  );
  return projectKeys(state).filter((key) => !left.includes(key) || tallyOf(state, key).standing > 0);
}
