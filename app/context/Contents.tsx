import type { JSX } from "preact";
import type { ContextPreview } from "../../worker/context/preview.ts";
import { plural } from "../ui/format.ts";

const LIST = new Intl.ListFormat("en-GB");

/** What is in a context and what is kept out, in a sentence. */
export function Contents({ preview }: { preview: ContextPreview }): JSX.Element {
  const { printed, leftOut, keptBack, personal, project } = preview;
  const listed = (counts: [count: number, one: string, many?: string][]): string =>
    LIST.format(counts.filter(([count]) => count > 0).map((words) => plural(...words)));
  const held = listed([
    [printed.rule, "rule"],
    [printed.fact, "fact"],
    [printed.state, "open task"],
    [printed.journal, "event"],
    [leftOut.summarised, "summarised event"],
  ]);
  const kept = listed([
    [keptBack.personal, "personal note"],
    [keptBack.private, "private note"],
    [keptBack.held, "note that waits for your answer", "notes that wait for your answer"],
    [keptBack.excluded, "note that you left out", "notes that you left out"],
    [keptBack.lessons, "proposed rule"],
    [keptBack.withheld, "note from a newer release", "notes from a newer release"],
    [keptBack.elsewhere, "note of another project", "notes of other projects"],
    [leftOut.count, "note that did not fit", "notes that did not fit"],
  ]);
  return (
    <div class="notice accent stack tight">
      <p role="status">
        This context
        {project !== null && (
          <>
            {" "}
            for <bdi>{project}</bdi>
          </>
        )}{" "}
        holds {held || "no notes"}, and keeps {kept ? `out ${kept}` : "nothing out"}.
      </p>
      {keptBack.personal + personal > 0 && (
        <p class="small">
          {personal > 0
            ? `That includes ${plural(personal, "personal note")}, since this project gets all your notes without a project.`
            : "Of your notes without a project, this project gets only the rules."}{" "}
          Change that under <a href="#/projects">Projects</a>.
        </p>
      )}
    </div>
  );
}
