import type { JSX } from "preact";
import type { Project } from "../../worker/api/projects.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Button } from "../ui/Button.tsx";
import { toastUndo } from "../ui/toast.ts";

interface Props {
  project: string;
  onlyRules: boolean;
  repository: NonNullable<Project["namesake"]>;
}

/** Equal names do not make two things one, so the person says whether they are. */
export function LinkOffer({ project, onlyRules, repository }: Props): JSX.Element {
  const answer = useAction(async (links: boolean) => {
    const { undo } = await notebook.answerNamesake(project, repository, links);
    const both = `the repository “${repository.name}” and the project “${project}”`;
    toastUndo(links ? `Linked ${both}.` : `Kept ${both} apart.`, undo);
  });
  return (
    <div class="notice stack tight">
      <p>
        Your coding agents work in a repository called <bdi>{repository.name}</bdi>, and save into “
        <bdi>{repository.savesIn}</bdi>”. Link it to this project, and they get its notes
        {onlyRules ? "" : " and all your notes without a project"}. What they have saved moves here.
      </p>
      <div class="row">
        <Button label="Link the repository" class="primary" onClick={() => answer.run(true)} />
        <Button label="Keep them apart" onClick={() => answer.run(false)} />
      </div>
    </div>
  );
}
