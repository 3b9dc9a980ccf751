import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Project } from "../../worker/api/projects.ts";
import { EraseProject } from "../erase/EraseDialog.tsx";
import { RetentionSettings } from "../erase/RetentionSettings.tsx";
import { PolicySettings } from "../review/PolicySettings.tsx";
import { navigate } from "../shell/router.ts";
import { chooseProject, project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { GeneralNotes } from "./GeneralNotes.tsx";
import { LinkOffer } from "./LinkOffer.tsx";
import { RenameDialog } from "./RenameDialog.tsx";
import { TeamNotes } from "./TeamNotes.tsx";

/** Without `of`, the card stands for the notes without a project. */
export function ProjectCard({ of, notes }: { of?: Project; notes: number }): JSX.Element {
  const name = of?.name ?? null;
  const [dialog, setDialog] = useState<"rename" | "erase">();
  const [showsSettings, setShowsSettings] = useState(false);
  const close = (): void => setDialog(undefined);
  const open = (): void => {
    chooseProject(name);
    navigate("/");
  };
  return (
    <section class="card stack tight" aria-label={name === null ? "No project" : `Project ${name}`}>
      <div class="row spread">
        <div class="row">
          <h2 dir="auto">{name ?? "No project"}</h2>
          <span class="muted small">{plural(notes, "note")}</span>
          {project.value === name && <span class="chip accent">current</span>}
        </div>
        <div class="row">
          <Button label="Open" onClick={open} />
          {name !== null && <Button label="Rename" onClick={() => setDialog("rename")} />}
        </div>
      </div>
      {of?.namesake && <LinkOffer project={of.name} onlyRules={of.onlyRules} repository={of.namesake} />}
      {of && of.repositories.length > 0 && (
        <p class="muted small">
          Coding agents use it in the repository <bdi>{of.repositories.join(", ")}</bdi>.
        </p>
      )}
      {of && <TeamNotes project={of.name} />}
      {of && <GeneralNotes project={of} />}
      <details onToggle={(event) => setShowsSettings(event.currentTarget.open)}>
        <summary>Fading and erasing</summary>
        {showsSettings && (
          <div class="stack">
            <PolicySettings project={name} />
            <hr />
            <RetentionSettings project={name} />
            {name !== null && (
              <Button label="Erase project…" class="danger" onClick={() => setDialog("erase")} />
            )}
          </div>
        )}
      </details>
      {name !== null && dialog === "rename" && <RenameDialog name={name} onClose={close} />}
      {name !== null && dialog === "erase" && <EraseProject project={name} onClose={close} />}
    </section>
  );
}
