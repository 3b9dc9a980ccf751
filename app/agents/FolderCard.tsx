import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CONTEXT_FILE, INBOX_FILE } from "../../worker/agents/folders/files.ts";
import type { FolderStatus } from "../../worker/agents/folders/folder.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { hrefOf } from "../shell/router.ts";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { sizeInWords } from "../ui/plain-words.ts";
import { toastUndo } from "../ui/toast.ts";
import { allowFolder, refreshFolders } from "./linked.ts";

const BUDGETS = [1000, 2000, 4000, 8000, 16_000, 32_000, 100_000];
const STATES = {
  linked: ["accent", "Up to date"],
  "needs-permission": ["warning", "Needs permission"],
  failed: ["danger", "Not up to date"],
};

export function FolderCard({ folder }: { folder: FolderStatus }): JSX.Element {
  const { id, handle, name, project, tokens, acceptsInbox = false, state, problem, letters } = folder;
  const allow = useAction(() => allowFolder(folder));
  const budget = useAction(async (value: number) => {
    await notebook.changeFolder(id, { tokens: value });
    toastUndo(`The size is ${sizeInWords(value)}.`, () => notebook.changeFolder(id, { tokens }));
  });
  const [pendingTrust, setPendingTrust] = useState<boolean>();
  const trust = useAction(async (isOn: boolean) => {
    setPendingTrust(isOn);
    await notebook
      .changeFolder(id, { acceptsInbox: isOn })
      .then(refreshFolders)
      .finally(() => setPendingTrust(undefined));
  });
  const unlink = useAction(async () => {
    const removed = await notebook.unlinkFolder(id);
    const files = removed
      ? `${CONTEXT_FILE} and the answers are removed.`
      : "Its files could not be removed: delete them yourself.";
    toastUndo(`Unlinked “${name}”. ${files}`, () =>
      notebook.linkFolder(handle, { project, tokens, acceptsInbox }),
    );
    document.querySelector<HTMLElement>("main h1")?.focus();
  });

  return (
    <div class="card stack">
      <div class="row spread">
        <div class="row">
          <Icon name="folder" />
          <h3 dir="auto">{name}</h3>
          <span class="chip" dir="auto">
            {project ?? "No project"}
          </span>
          <span class={`chip ${STATES[state][0]}`} role="status">
            {STATES[state][1]}
          </span>
        </div>
        <button type="button" class="quiet" aria-label={`Unlink ${name}`} onClick={() => unlink.run()}>
          Unlink
        </button>
      </div>
      {problem && (
        <div class={`notice row ${STATES[state][0]}`} role="alert">
          <p>{problem}</p>
          {state === "needs-permission" && (
            <button type="button" class="primary" onClick={() => allow.run()}>
              Allow the folder
            </button>
          )}
        </div>
      )}
      {folder.holdsSecret && (
        <p class="notice warning" role="alert">
          The folder's files seem to hold a password or a key. Find it in the{" "}
          <a href={hrefOf("/context")}>context</a> and make that note private: it then leaves the files.
        </p>
      )}
      {folder.inboxStays && (
        <p class="notice">
          Replies that you have dealt with cannot be taken out of {INBOX_FILE} here. They are not shown again;
          empty the file yourself when no agent is at work.
        </p>
      )}
      <label class="row">
        <input
          type="checkbox"
          checked={pendingTrust ?? acceptsInbox}
          onChange={({ currentTarget }) => trust.run(currentTarget.checked)}
        />
        <span class="grow">
          Accept its replies without asking.{" "}
          <span class="muted small">
            You can undo each under Activity. A change beyond this project waits in Review.
          </span>
        </span>
      </label>
      <div class="row spread">
        <label class="row small muted">
          Size
          <select value={tokens} onChange={({ currentTarget }) => budget.run(Number(currentTarget.value))}>
            {BUDGETS.map((size) => (
              <option key={size} value={size}>
                {sizeInWords(size)} ({plural(size, "token")})
              </option>
            ))}
          </select>
        </label>
        {letters.length > 0 ? (
          <a class="button" href={hrefOf("/reply")}>
            Review {plural(letters.length, "reply", "replies")}
          </a>
        ) : (
          <span class="muted small">No reply is waiting.</span>
        )}
      </div>
    </div>
  );
}
