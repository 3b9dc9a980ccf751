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

const chosen = signal(choiceOf(tabStorage.get("project") ?? notebookStorage.get("project") ?? "all"));

export const project = computed(() => chosen.value);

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
  chosen.value = choice;
  for (const storage of [tabStorage, notebookStorage]) storage.set("project", textOf(choice));
}

/** What the project that had this name is called now, if it is still there. */
export function nameNow(name: string, projects: Project[]): string | undefined {
  const named = projects.find((candidate) => candidate.name === name);
  return (named ?? projects.find(({ formerly }) => formerly.includes(name)))?.name;
}

export function textOf(choice: ProjectChoice): string {
  if (choice === undefined) return "all";
  return choice === null ? "none" : `named:${choice}`;
}

export function choiceOf(text: string): ProjectChoice {
  if (text.startsWith("named:")) return text.slice("named:".length);
  return text === "none" ? null : undefined;
}
