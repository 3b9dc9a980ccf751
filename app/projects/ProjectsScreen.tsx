import type { JSX } from "preact";
import { UndoneNotes } from "../erase/UndoneNotes.tsx";
import { useRead } from "../notebook/useRead.ts";
import { openOverlay } from "../shell/overlay.ts";
import { asOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Screen } from "../ui/Screen.tsx";
import { useHost } from "./host.ts";
import { ProjectCard } from "./ProjectCard.tsx";

export default function ProjectsScreen(): JSX.Element {
  const { data, standIn } = useRead("projects", { asOf: asOf.value });
  const offers = useHost("offers", undefined).data;
  return (
    <Screen
      title="Projects"
      lead="A project's notes go only to the chats and agents that work on it."
      actions={
        <Button icon="plus" label="New project" class="primary" onClick={() => openOverlay("newProject")} />
      }
    >
      {standIn}
      {data?.projects.length === 0 && (
        <Empty icon="folder" title="No projects yet">
          <p>
            Make one for each piece of work whose notes should stay apart. A note's Details move it there.
          </p>
        </Empty>
      )}
      {data?.projects.map((project) => (
        <ProjectCard
          key={project.key}
          of={{ ...project, namesake: project.namesake ?? offers?.[project.key] }}
          notes={project.notes}
        />
      ))}
      {data && <ProjectCard notes={data.withoutProject} />}
      {data && <UndoneNotes />}
    </Screen>
  );
}
