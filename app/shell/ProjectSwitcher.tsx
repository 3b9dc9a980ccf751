import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { keepDraftIn } from "../journal/composer-draft.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { openOverlay } from "./overlay.ts";
import { choiceOf, chooseProject, nameNow, project, textOf } from "./scope.ts";

const NEW = "new";

export function ProjectSwitcher(): JSX.Element {
  const chosen = project.value;
  const { data, busy } = useQuery(() => notebook.projects(), [chosen]);
  const names = data?.projects.map(({ name }) => name) ?? [];
  const isUnlisted = typeof chosen === "string" && !names.includes(chosen);

  useEffect(() => {
    if (!data || busy || !isUnlisted || project.peek() !== chosen) return;
    const renamed = nameNow(chosen, data.projects);
    // One that was undone or erased is left. A note that was begun in it must not reach every project for that.
    if (!renamed) keepDraftIn(chosen);
    chooseProject(renamed);
  }, [data, busy, isUnlisted, chosen]);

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
      {(isUnlisted ? [...names, chosen] : names).map((name) => (
        <option key={name} value={textOf(name)}>
          {name}
        </option>
      ))}
      <option value={NEW}>New project…</option>
    </select>
  );
}
