import type { JSX } from "preact";
import { useRead } from "../notebook/useRead.ts";
import { chooseProject, project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";

const MOST_OFFERED = 8;

/** "All projects" has no context and no tree. Says what is shown instead, and offers the projects. */
export function OneProject({ thing }: { thing: string }): JSX.Element | null {
  const { data } = useRead("projects");
  const names = data?.projects.map(({ name }) => name) ?? [];
  if (project.value !== undefined || names.length === 0) return null;
  return (
    <div class="notice stack tight">
      <p>This is the {thing} of your notes without a project. Each project has its own:</p>
      <div class="row">
        {names.slice(0, MOST_OFFERED).map((name) => (
          <Button label={name} key={name} dir="auto" onClick={() => chooseProject(name)} />
        ))}
      </div>
    </div>
  );
}
