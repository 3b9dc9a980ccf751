import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { toastUndo } from "../ui/toast.ts";
import { closeOverlay } from "./overlay.ts";
import { ProjectNameDialog } from "./ProjectNameDialog.tsx";
import { chooseProject } from "./scope.ts";

export default function NewProjectDialog(): JSX.Element {
  return (
    <ProjectNameDialog title="New project" action="Create project" onSubmit={create} onClose={closeOverlay}>
      <p class="muted small">
        Its notes reach only its own chats and agents. Of your other notes it gets only the rules, which you
        can change under Projects.
      </p>
    </ProjectNameDialog>
  );
}

async function create(name: string): Promise<void> {
  const { result, undo } = await notebook.createProject(name);
  chooseProject(result);
  closeOverlay();
  toastUndo(`Made the project “${result}”.`, undo);
}
