import type { JSX } from "preact";
import type { FormerLink } from "../../worker/api/agents.ts";
import { notebook } from "../notebook/bridge.ts";
import { chooseProject } from "../shell/scope.ts";
import { allowFolder, nameOf } from "../sync/folders.ts";
import { Button } from "../ui/Button.tsx";
import { openReply } from "./paste.ts";

export function FormerFolder({ link, onChange }: { link: FormerLink; onChange: () => void }): JSX.Element {
  const { id, handle, project, waiting } = link;

  const review = (): void => {
    chooseProject(project);
    openReply(waiting ?? "");
  };
  return (
    <div class="notice warning stack tight">
      <p>
        <strong>
          Linked folders are gone, so “<bdi>{nameOf(handle)}</bdi>” is no longer kept up to date.
        </strong>{" "}
        <a href="#/connect">Connect its agent</a>, have it run <code>carryover wake</code> and{" "}
        <code>carryover reply</code>, or share notes in the repository with <code>carryover share</code>. Take
        the lines about CARRYOVER.md out of its AGENTS.md or CLAUDE.md.
      </p>
      <p>
        {waiting === undefined
          ? "Carryover cannot reach the folder. Allow it, or look through its CARRYOVER*.md files and delete them: they may hold notes that you erase later."
          : "The copy of your notes is removed from it."}
        {waiting && " Replies still wait there. Delete CARRYOVER-inbox*.md once you have dealt with them."}
      </p>
      <div class="row">
        {waiting && <Button label="Review the replies" class="primary" onClick={review} />}
        {waiting === undefined && (
          <Button label="Allow the folder" class="primary" run={() => allowFolder(handle).then(onChange)} />
        )}
        <Button label="Forget the folder" run={() => notebook.forgetFolder(id).then(onChange)} />
      </div>
    </div>
  );
}
