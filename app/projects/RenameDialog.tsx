import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { ProjectNameDialog } from "../shell/ProjectNameDialog.tsx";
import { toastUndo } from "../ui/toast.ts";

export function RenameDialog({ name, onClose }: { name: string; onClose: () => void }): JSX.Element {
  const rename = async (wanted: string): Promise<void> => {
    const { result, undo } = await notebook.renameProject(name, wanted);
    onClose();
    toastUndo(`Renamed “${name}” to “${result}”.`, undo);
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
