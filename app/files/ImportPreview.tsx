import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { FileOptions } from "../../worker/import/batch.ts";
import type { Preview } from "../../worker/import/importer.ts";
import type { Choices } from "../../worker/import/plan/apply.ts";
import type { FilePreview } from "../../worker/import/plan/preview.ts";
import { notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { chooseProject, project } from "../shell/scope.ts";
import { useDraft } from "../ui/draft.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { announce } from "../ui/toast.ts";
import { FileCard } from "./FileCard.tsx";
import type { Finished } from "./Outcome.tsx";
import { ANSWER_DRAFT, PASTED } from "./offer.ts";
import { Some } from "./Some.tsx";

const TYPING_PAUSE = 350;

interface Props {
  files: File[];
  /** Without a result, the person cancelled. */
  onClose: (result?: Finished) => void;
}

export function ImportPreview({ files, onClose }: Props): JSX.Element {
  const [name, setName] = useState(project.value ?? "");
  const [answers, setAnswers] = useState<Record<string, FileOptions>>({});
  const [choices, setChoices] = useState<Choices>({});
  const [attempt, setAttempt] = useState(0);
  const [shown, setShown] = useState<Preview & { into: string | null; answers: object }>();
  const [, setPasted] = useDraft(ANSWER_DRAFT);
  const [reading, saving] = [useJob(), useJob()];
  const projects = useQuery(() => notebook.projects(), []).data?.projects ?? [];
  const listId = useId();
  const into = name.trim() || null;

  useEffect(() => {
    let wanted = true;
    const read = async (): Promise<void> => {
      const preview = await reading.run((job) =>
        notebook.previewImport(files, { project: into, answers, job }).catch((error: Error) => {
          if (error.name !== "Cancelled") throw error;
        }),
      );
      if (!wanted || !preview) return;
      // Ids derive from the project, so choices made for another mean nothing.
      if (shown?.into !== into) setChoices({});
      setShown({ ...preview, into, answers });
      announce(`Preview ready: ${plural(countOf(preview.files, {}), "note")} to import.`);
    };
    const timer = setTimeout(read, shown && shown.into !== into ? TYPING_PAUSE : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
      reading.cancel();
    };
  }, [into, answers, attempt]);
  useEffect(() => () => void (shown && notebook.dropPreview(shown.ticket).catch(() => {})), [shown]);

  useEffect(() => setName(project.value ?? ""), [project.value]);

  const previews = shown?.files ?? [];
  const isFresh = shown?.into === into && shown?.answers === answers && !reading.busy && !reading.error;
  const count = countOf(previews, choices);
  const hasWork =
    previews.some(
      ({ refused, counts }) =>
        !refused && counts.new + counts.changed + counts.back + counts.gone + counts.known > 0,
    ) || previews.some(({ otherLines }) => otherLines > 0);

  const accept = async (): Promise<void> => {
    if (!shown || !isFresh || saving.busy) return;
    const report = await saving.run((job) => notebook.acceptImport(shown.ticket, choices, job));
    if (!report) return;
    if (files[0].name === PASTED) setPasted("");
    const targets = new Set(previews.flatMap(({ projects }) => projects));
    const target = targets.size === 1 ? [...targets][0] : targets.size === 0 ? into : undefined;
    // The notes must be in view afterwards. "All projects" already shows those without one.
    if (report.added > 0 && (target !== null || project.value !== undefined)) chooseProject(target);
    onClose({ report, project: target });
  };

  return (
    <>
      <label class="field into">
        Into project
        <input
          list={listId}
          dir="auto"
          maxLength={100}
          placeholder="No project"
          value={name}
          disabled={saving.busy}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
        <small>
          Choose one, or type a new name. Notes without a project go into every context. A file that names its
          projects keeps them.
        </small>
        <datalist id={listId}>
          {projects.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </label>
      <Some
        items={previews.toSorted((a, b) => Number(Boolean(b.question)) - Number(Boolean(a.question)))}
        first={20}
        noun="file"
      >
        {(some) =>
          some.map((file, index) => (
            <FileCard
              key={`${file.name} ${some.findIndex(({ name }) => name === file.name) - index}`}
              file={file}
              open={previews.length <= 3}
              into={into}
              choices={choices}
              choose={(id, choice) =>
                setChoices(({ [id]: _, ...rest }) => (choice ? { ...rest, [id]: choice } : rest))
              }
              answered={answers[file.name]}
              answer={(answer) =>
                setAnswers({ ...answers, [file.name]: { ...answers[file.name], ...answer } })
              }
            />
          ))
        }
      </Some>
      <div class="import-bar stack tight">
        <Failure
          error={reading.error ?? saving.error}
          retry={() =>
            reading.error || saving.error?.name === "NotFound" ? setAttempt(attempt + 1) : accept()
          }
        />
        <Progress job={{ ...reading, cancel: undefined }} label="Reading" />
        <Progress job={saving} label="Importing" />
        {!saving.busy && (
          <div class="row end">
            <button type="button" onClick={() => onClose()}>
              Cancel
            </button>
            <button type="button" class="primary" disabled={!isFresh || !hasWork} onClick={accept}>
              {count > 0 ? `Import ${plural(count, "note")}` : "Import"}
            </button>
          </div>
        )}
      </div>
    </>
  );
}

function countOf(files: FilePreview[], choices: Choices): number {
  const all = files.reduce((sum, { counts }) => sum + counts.new + counts.changed + counts.back, 0);
  const leftOut = Object.values(choices).filter(
    (choice) => choice === "omit" || (typeof choice === "object" && "repeats" in choice),
  );
  return all - leftOut.length;
}
