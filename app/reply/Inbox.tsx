import type { JSX } from "preact";
import type { FolderStatus } from "../../worker/agents/folders/folder.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { toastUndo } from "../ui/toast.ts";
import { Diff } from "./Diff.tsx";
import { LONG } from "./paste.ts";

type Letters = FolderStatus["letters"];

/** What agents left in a linked folder: their replies as one diff, and any lines that are no reply. */
export function Inbox({ folder: { id, name, project, letters } }: { folder: FolderStatus }): JSX.Element {
  const replies = letters.filter(({ isReply }) => isReply);
  const strays = letters.filter(({ isReply }) => !isReply);
  const textOf = (some: Letters): string => some.map(({ text }) => text).join("\n\n");
  // Only what is on the screen is settled, so a line that comes meanwhile is shown next.
  const settle = (some: Letters): Promise<unknown> =>
    notebook.settleLetters(
      id,
      some.map(({ key }) => key),
    );
  const dismiss = useAction(async () => {
    await settle(strays);
    toastUndo("Dismissed the other lines.", () => notebook.reopenLetters(id, strays), {
      redo: () => settle(strays),
    });
  });

  return (
    <>
      {replies.length > 0 && (
        <Diff
          title={`From the folder “${name}”`}
          text={textOf(replies)}
          expected={project}
          choicesOf={[`inbox-${id}`, replies[0].key]}
          onSettled={() => settle(replies)}
          onReopened={() => notebook.reopenLetters(id, replies)}
        />
      )}
      {strays.length > 0 && (
        <div class="card stack tight">
          <div class="row spread">
            <h2 class="grow reply-heading">Other lines in the inbox of “{name}”</h2>
            <button type="button" class="quiet" onClick={() => dismiss.run()}>
              Dismiss these lines
            </button>
          </div>
          <p class="muted small">They are no reply block. If they matter, write them as a note.</p>
          <pre dir="auto">{textOf(strays).slice(0, LONG)}</pre>
          {textOf(strays).length > LONG && <p class="muted small">The rest is in the folder's inbox file.</p>}
        </div>
      )}
    </>
  );
}
