import type { JSX } from "preact";
import type { Project } from "../../worker/api/projects.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { toastUndo } from "../ui/toast.ts";

/** Which of the notes without a project this one's agents get. */
export function GeneralNotes({ project: { name, onlyRules } }: { project: Project }): JSX.Element {
  const change = useAction(async (wanted: boolean) => {
    const { undo } = await notebook.setOnlyRules(name, wanted);
    toastUndo(
      `“${name}” gets ${wanted ? "only the rules among" : "all of"} your notes without a project.`,
      undo,
    );
  });
  return (
    <label class="field">
      Of your notes without a project, it gets
      <select
        value={onlyRules ? "rules" : "all"}
        onChange={({ currentTarget }) => change.run(currentTarget.value === "rules")}
      >
        <option value="rules">Only the rules</option>
        <option value="all">All notes</option>
      </select>
      <small>
        {onlyRules
          ? "Personal facts and events stay out."
          : "Personal facts and events go along too, unless they are private."}
      </small>
    </label>
  );
}
