import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Imported } from "../../worker/import/importer.ts";
import { currentRequest } from "../context/request.ts";
import { useCopy } from "../context/useCopy.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { ModelOffer } from "../settings/ModelOffer.tsx";
import { hrefOf } from "../shell/router.ts";
import { chooseProject, project as chosen, type ProjectChoice } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { formatDay, plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { announce, toast, toastError } from "../ui/toast.ts";
import { Problems } from "./Problems.tsx";
import { type Undoable, undoImport } from "./undo.tsx";

export interface Finished {
  report: Imported;
  /** Those of the known notes that became private, were retracted or got an end date. */
  updated: number;
  /** Where the notes went; undefined if into several projects. */
  project: ProjectChoice;
  /** Missing if the import changed nothing. */
  undoable?: Undoable;
}

export function Outcome({
  finished: { report, updated, project, undoable },
  onUndone,
}: {
  finished: Finished;
  onUndone: () => void;
}): JSX.Element {
  const { copy, busy, dialog } = useCopy();
  const { added, known, at, problems } = report;
  const title =
    added > 0 ? `Imported ${plural(added, "note")}` : at ? "Imported, with no new note" : "Nothing new";
  useEffect(() => announce(`${title}.`), [report]);
  const copyContext = (): Promise<void> =>
    copy(
      () => notebook.contextPreview({ project: project ?? null, ...currentRequest() }),
      "Context copied. Paste it into any chat.",
    );
  return (
    <section class="card stack tight">
      <h2 class="row">
        <Icon name="check" /> {title}
      </h2>
      {updated > 0 && <p class="muted small">{plural(updated, "note was", "notes were")} updated.</p>}
      {known > updated && (
        <p class="muted small">{plural(known - updated, "note was", "notes were")} already here.</p>
      )}
      <div class="row">
        <Button icon="copy" label="Copy for a chat" class="primary" disabled={busy} onClick={copyContext} />
        <a
          class="button"
          href={hrefOf("/")}
          onClick={() => chosen.value === undefined || chooseProject(project)}
        >
          See the notes
        </a>
        {undoable && <UndoButton last={undoable} onUndone={onUndone} />}
      </div>
      <Problems problems={problems} withFiles />
      {added > 0 && <ModelOffer />}
      {dialog}
    </section>
  );
}

export function LastImport(): JSX.Element | null {
  const { data } = useQuery(() => notebook.lastImport(), [], { status: "import" });
  if (!data) return null;
  return (
    <div class="notice row">
      <p class="grow">
        Last import: {plural(data.added, "note")}, {formatDay(data.at)}
      </p>
      <UndoButton last={data} />
    </div>
  );
}

function UndoButton({ last, onUndone }: { last: Undoable; onUndone?: () => void }): JSX.Element {
  const undo = useAction(async () => {
    const redo = await undoImport(last);
    if (!redo) return;
    const run = (): void => void notebook.undo(redo).then(() => toast("The import is back."), toastError);
    toast(`The import of ${plural(last.added, "note")} is undone.`, { label: "Redo", run });
    document.querySelector<HTMLElement>("main h1")?.focus();
    onUndone?.();
  });
  return (
    <Button
      icon="undo"
      label={undo.busy ? "Undoing…" : "Undo this import"}
      aria-busy={undo.busy}
      onClick={() => undo.run()}
    />
  );
}
