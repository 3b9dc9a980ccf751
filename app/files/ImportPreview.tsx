import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ImportOptions, Preview } from "../../worker/import/importer.ts";
import type { FilePreview } from "../../worker/import/plan/preview.ts";
import { PASTED } from "../../worker/notes/pasted.ts";
import { notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { chooseProject, project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { Tick } from "../ui/Tick.tsx";
import { announce } from "../ui/toast.ts";
import { choicesById, countOf } from "./choices.ts";
import { Destination } from "./Destination.tsx";
import { FileCard } from "./FileCard.tsx";
import type { Finished } from "./Outcome.tsx";
import type { Offer } from "./offer.ts";
import { isAsked, PersonalQuestion } from "./PersonalQuestion.tsx";
import { Some } from "./Some.tsx";

const TYPING_PAUSE = 350;

interface Props {
  offer: Offer;
  /** Without a result, the person cancelled. */
  onClose: (result?: Finished) => void;
}

export function ImportPreview({ offer, onClose }: Props): JSX.Element {
  const [files, options, choices] = [offer.files.value, offer.options.value, offer.choices.value];
  const [attempt, setAttempt] = useState(0);
  const [shown, setShown] = useState<Preview & { of: unknown[] }>();
  const [keepsOut, setKeepsOut] = useState<boolean>();
  const [reading, saving] = [useJob(), useJob()];
  const name = options.project === undefined ? (project.value ?? "") : (options.project ?? "");
  const into = name.trim() || null;
  const asked = [files, options, into];
  const change = (changed: ImportOptions): void => {
    offer.options.value = { ...options, ...changed };
  };

  useEffect(() => {
    let wanted = true;
    const read = async (): Promise<void> => {
      const preview = await reading.run((job) =>
        notebook
          .previewImport(files, {
            ...options,
            project: into,
            projectIsDefault: options.project === undefined,
            job,
          })
          .catch((error: Error) => {
            if (error.name !== "Cancelled") throw error;
          }),
      );
      if (!wanted || !preview) return;
      setShown({ ...preview, of: asked });
      announce(`Preview ready: ${plural(countOf(preview.files, offer.choices.peek()), "note")} to import.`);
    };
    const timer = setTimeout(read, shown ? TYPING_PAUSE : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
      reading.cancel();
    };
  }, [...asked, attempt]);
  useEffect(() => () => void (shown && notebook.dropPreview(shown.ticket).catch(() => {})), [shown]);
  // The notes changed under the preview, so it shows the new plan by itself.
  useEffect(() => void (saving.error?.name === "NotFound" && setAttempt(attempt + 1)), [saving.error]);

  const previews = shown?.files ?? [];
  const isFresh = shown?.of.every((part, index) => part === asked[index]) && !reading.busy && !reading.error;
  const [count, updated] = [countOf(previews, choices), countOf(previews, choices, ["updated"])];
  const erased = previews.reduce((sum, file) => sum + file.erased, 0);
  const hasWork = previews.some(
    ({ refused, counts, otherLines }) =>
      otherLines > 0 ||
      (!refused &&
        counts.new + counts.changed + counts.back + counts.gone + counts.updated + counts.known > 0),
  );
  const isFromChat = (file: FilePreview): boolean =>
    file.fromChat || (file.name === PASTED && !options.private && !options.shelf);
  const personal = previews.filter(isFromChat).flatMap(({ lines }) => lines.new.filter(isAsked));
  const isKeptOut = keepsOut ?? (previews.some(({ fromChat }) => fromChat) && shown?.open.inUse === false);

  const accept = async (): Promise<void> => {
    if (!shown || !isFresh || saving.busy) return;
    const onlyRulesFor = personal.length > 0 && isKeptOut ? shown.open.projects : [];
    const report = await saving.run((job) =>
      notebook.acceptImport(shown.ticket, choicesById(previews, choices), { onlyRulesFor, job }),
    );
    if (!report) return;
    const targets = new Set(previews.flatMap(({ projects }) => projects));
    const target = targets.size === 1 ? [...targets][0] : targets.size === 0 ? into : undefined;
    // Only a project that the person named becomes the chosen one, never one that a file names.
    if (report.added > 0 && target === into && (into !== null || project.value !== undefined))
      chooseProject(into);
    const { at, added } = report;
    const undoable = at ? { at, added, wasBackup: previews.some(({ isBackup }) => isBackup) } : undefined;
    onClose({ report, updated, project: target, undoable });
  };

  return (
    <>
      <div class="import-body stack">
        <Destination
          name={name}
          options={options}
          preview={shown}
          isPaste={files.every((file) => file.name === PASTED)}
          disabled={saving.busy}
          change={change}
        />
        {shown && personal.length > 0 && (
          <PersonalQuestion
            lines={personal}
            choices={choices}
            open={shown.open}
            isKeptOut={isKeptOut}
            keepOut={setKeepsOut}
          />
        )}
        {(erased > 0 || options.anew) && (
          <Tick
            class="notice"
            checked={options.anew === true}
            onChange={() => change({ anew: !options.anew })}
          >
            Some of this text was erased from your notes. Bring it in anew
          </Tick>
        )}
        <Some items={previews.toSorted((a, b) => rankOf(a) - rankOf(b))} first={20} noun="file">
          {(some) =>
            some.map((file, index) => (
              <FileCard
                key={`${file.name} ${some.findIndex(({ name }) => name === file.name) - index}`}
                file={file}
                open={previews.filter(({ refused }) => !refused).length <= 3}
                alone={previews.length === 1}
                asksPersonal={isFromChat(file)}
                choices={choices}
                choose={(key, choice) => {
                  offer.choices.value = { ...choices, [key]: { ...choices[key], ...choice } };
                }}
                answered={options.answers?.[file.name]}
                answer={(answer) =>
                  change({
                    answers: {
                      ...options.answers,
                      [file.name]: { ...options.answers?.[file.name], ...answer },
                    },
                  })
                }
              />
            ))
          }
        </Some>
      </div>
      <div class="action-bar at-end import-bar stack tight">
        <Failure
          error={reading.error ?? saving.error}
          retry={
            reading.error
              ? () => setAttempt(attempt + 1)
              : saving.error?.name === "NotFound"
                ? undefined
                : accept
          }
        />
        <Progress job={{ ...reading, cancel: undefined }} label="Reading" />
        <Progress job={{ ...saving, cancel: undefined }} label="Importing" />
        <div class="row end">
          <Button label="Cancel" onClick={() => (saving.busy ? saving.cancel() : onClose())} />
          <Button class="primary" disabled={!isFresh || !hasWork || saving.busy} onClick={accept}>
            {count > 0 ? `Import ${plural(count, "note")}` : "Import"}
            {updated > 0 && ` and update ${updated.toLocaleString("en")}`}
          </Button>
        </div>
      </div>
    </>
  );
}

/** Files that wait for an answer, then those that are read, then the rest. */
function rankOf({ question, refused }: FilePreview): number {
  return question && question.about !== "leftOut" ? 0 : refused ? 2 : 1;
}
