/** What every screen is looking at: a project, and perhaps a day in the past. */
import { computed, signal } from "@preact/signals";
import type { Project } from "../../worker/api/projects.ts";
import { BY_KEY } from "../../worker/language/by-key.ts";
import { endOfDay, systemZone } from "../../worker/language/day.ts";
import { formatTime } from "../../worker/language/time.ts";
import type { Scope } from "../../worker/notes/note.ts";
import { notebookStorage, tabStorage } from "../ui/storage.ts";

/** A project's name; null for the notes without one; undefined for all projects. */
export type ProjectChoice = string | null | undefined;

/** As the switcher last heard. */
export const projects = signal<Project[]>([]);

/** Pass it where a change is made. Unlike a name, it cannot come to mean another project. */
export const pinnedProject = signal(
  choiceOf(tabStorage.get("project") ?? notebookStorage.get("project") ?? "all"),
);

export const project = computed(() => nameOf(pinnedProject.value));

/** A day such as 2026-03-09, or undefined for the present. It is not remembered: a new visit is in the present. */
export const asOfDay = signal<string | undefined>(undefined);

export function returnToPresent(): void {
  asOfDay.value = undefined;
}

/** The last instant of that day, here. */
export const asOf = computed(() => {
  if (!asOfDay.value) return undefined;
  const end = endOfDay(asOfDay.value, systemZone) - 1;
  return formatTime(end, systemZone.offsetAt(end));
});

/** Pass it to the worker's reading calls, and list it in `useQuery`'s deps. */
export const scope = computed<Scope>(() => ({ project: project.value, asOf: asOf.value }));

/** Each tab keeps its own choice, and a new tab starts with the latest. */
export function chooseProject(choice: ProjectChoice): void {
  pinnedProject.value = pinned(choice);
  for (const storage of [tabStorage, notebookStorage]) storage.set("project", textOf(pinnedProject.peek()));
}

/** For a choice that is kept. The notebook takes it in the place of the name. */
export function pinned<Choice extends ProjectChoice>(choice: Choice): Choice {
  const found = projects.peek().find(({ name }) => name === choice);
  return found ? (["", found.key, found.name].join(BY_KEY) as Choice) : choice;
}

/** Undefined for a project that is not listed. */
export function listed(choice: string): Project | undefined {
  const [name, key] = choice.split(BY_KEY);
  return projects.value.find((each) => each.key === key || each.name === name);
}

export function nameOf<Choice extends ProjectChoice>(choice: Choice): Choice {
  return (choice && (listed(choice)?.name ?? choice.split(BY_KEY).at(-1))) as Choice;
}

/** The lists of projects have entries of their own by these names. */
export function isReserved(name: string): boolean {
  return /^\s*(?:no project|all projects|new project…)\s*$/i.test(name);
}

/** The names for a list, with one that is not listed yet, or any more. */
export function projectOptions(also: ProjectChoice): [name: string, label: string][] {
  const names = new Set([...projects.value.map(({ name }) => name), ...(also ? [also] : [])]);
  return [...names].map((name) => [name, isReserved(name) ? `“${name}”` : name]);
}

export function textOf(choice: ProjectChoice): string {
  if (choice === undefined) return "all";
  return choice === null ? "none" : `named:${choice}`;
}

export function choiceOf(text: string): ProjectChoice {
  if (text.startsWith("named:")) return text.slice("named:".length);
  return text === "none" ? null : undefined;
}
