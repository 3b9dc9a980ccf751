import type { JSX } from "preact";
import type { FolderStatus } from "../../worker/agents/folders/folder.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { toastUndo } from "../ui/toast.ts";
import { Diff } from "./Diff.tsx";
import { reopenReply } from "./paste.ts";

/** What agents left in a linked folder: their replies as one diff, and any lines that are no reply. */
export function Inbox({ folder }: { folder: FolderStatus }): JSX.Element {
  const replies = folder.letters.filter(({ isReply }) => isReply);
  const strays = folder.letters.filter(({ isReply }) => !isReply);
  const textOf = (letters: typeof replies): string => letters.map(({ text }) => text).join("\n\n");
  // Only what is on the screen is settled, so a line that comes meanwhile is shown next.
  const settle = (letters: typeof replies): Promise<void> =>
    notebook.settleLetters(
      folder.id,
      letters.map(({ key }) => key),
    );
  const dismiss = useAction(async () => {
    await settle(strays);
    toastUndo("Lines dismissed.", () => reopenReply(textOf(strays)));
  });

  return (
    <>
      {replies.length > 0 && (
        <Diff
          title={`From the folder “${folder.name}”`}
          text={textOf(replies)}
          expected={folder.project}
          onAccepted={() => settle(replies)}
          onDismiss={() => settle(replies)}
        />
      )}
      {strays.length > 0 && (
        <div class="card stack tight">
          <div class="row spread">
            <h2 class="grow reply-heading">Other lines in the inbox of “{folder.name}”</h2>
            <button type="button" class="quiet" onClick={() => dismiss.run()}>
              Dismiss these lines
            </button>
          </div>
          <p class="muted small">They are no reply block. If they matter, write them as a note.</p>
          <pre dir="auto">{textOf(strays)}</pre>
        </div>
      )}
    </>
  );
}
