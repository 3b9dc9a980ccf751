import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { ProjectNameDialog } from "../shell/ProjectNameDialog.tsx";
import { chooseProject, project } from "../shell/scope.ts";
import { toastUndo } from "../ui/toast.ts";

export function RenameDialog({ name, onClose }: { name: string; onClose: () => void }): JSX.Element {
  const rename = async (wanted: string): Promise<void> => {
    const wasCurrent = project.peek() === name;
    const { result, undo } = await notebook.renameProject(name, wanted);
    if (wasCurrent) chooseProject(result);
    onClose();
    toastUndo(`Renamed “${name}” to “${result}”.`, undo, {
      after(isUndone) {
        const [from, to] = isUndone ? [result, name] : [name, result];
        if (project.peek() === from) chooseProject(to);
      },
    });
  };
  return (
    <ProjectNameDialog
      title="Rename project"
      action="Rename"
      initial={name}
      onSubmit={rename}
      onClose={onClose}
    />
  );
}
