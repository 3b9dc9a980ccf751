import type { JSX } from "preact";
import type { Project } from "../../worker/api/projects.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Choice } from "../ui/Choice.tsx";
import { toastUndo } from "../ui/toast.ts";

/** Which of the notes without a project this one's agents get. */
export function GeneralNotes({ project: { name, onlyRules } }: { project: Project }): JSX.Element {
  const change = useAction(async (wanted: boolean) => {
    const { undo } = await notebook.setOnlyRules(name, wanted);
    const what = wanted ? "only the rules among" : "all of";
    toastUndo(`“${name}” gets ${what} your notes without a project.`, undo);
  });
  return (
    <Choice
      label="Of your notes without a project, it gets"
      hint={`Personal facts and events ${onlyRules ? "stay out" : "go along too, unless they are private"}.`}
      options={[
        ["rules", "Only the rules"],
        ["all", "All notes"],
      ]}
      value={onlyRules ? "rules" : "all"}
      onChange={(which) => change.run(which === "rules")}
    />
  );
}
