import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { keepDraftIn } from "../journal/composer-draft.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { openOverlay } from "./overlay.ts";
import {
  choiceOf,
  chooseProject,
  listed,
  nameOf,
  pinned,
  pinnedProject,
  project,
  projectOptions,
  projects,
  textOf,
} from "./scope.ts";

const NEW = "new";

export function ProjectSwitcher(): JSX.Element {
  const chosen = project.value;
  const { data, busy } = useQuery(() => notebook.projects(), [chosen]);
  const kept = pinnedProject.value;

  useLayoutEffect(() => {
    if (!data) return;
    projects.value = data.projects;
    if (busy || !kept || pinnedProject.peek() !== kept) return;
    const name = listed(kept)?.name;
    // One that was undone or erased is left. A note that was begun in it must not reach every project for that.
    if (!name) keepDraftIn(nameOf(kept));
    if (!name || pinned(name) !== kept) chooseProject(name);
  }, [data, busy, kept]);

  const choose = (select: HTMLSelectElement): void => {
    if (select.value === NEW) {
      select.value = textOf(chosen);
      openOverlay("newProject");
    } else chooseProject(choiceOf(select.value));
  };
  return (
    <select
      class="project-switcher"
      aria-label="Current project"
      value={textOf(chosen)}
      onChange={(event) => choose(event.currentTarget)}
    >
      <option value={textOf(undefined)}>All projects</option>
      <option value={textOf(null)}>No project</option>
      {projectOptions(chosen).map(([name, label]) => (
        <option key={name} value={textOf(name)}>
          {label}
        </option>
      ))}
      <option value={NEW}>New project…</option>
    </select>
  );
}
