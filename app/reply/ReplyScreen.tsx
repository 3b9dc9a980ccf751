import "./reply.css";
import type { JSX } from "preact";
import { parseReplies } from "../../worker/replies/parse.ts";
import { linkedFolders } from "../agents/linked.ts";
import { useAction } from "../notebook/useAction.ts";
import { hrefOf } from "../shell/router.ts";
import { project } from "../shell/scope.ts";
import { Empty } from "../ui/Empty.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Diff } from "./Diff.tsx";
import { Inbox } from "./Inbox.tsx";
import { pasted } from "./paste.ts";

export default function ReplyScreen(): JSX.Element {
  const { text, fresh, outcome } = pasted.value;
  const hasBlock = parseReplies(text).length > 0;
  const inboxes = linkedFolders.value.filter(({ letters }) => letters.length > 0);
  const read = useAction(async () => {
    const copied = await navigator.clipboard?.readText().catch(() => undefined);
    if (copied === undefined)
      throw new Error("The browser did not allow reading the clipboard. Paste into the field.");
    if (copied.trim() === "") throw new Error("The clipboard holds no text. Copy the agent's answer first.");
    pasted.value = { text: copied, fresh: true };
  });

  return (
    <Screen
      title="Reply"
      lead="Paste an agent's whole answer, here or on any screen. Nothing changes until you accept."
    >
      {hasBlock && (
        <Diff
          title="Pasted reply"
          text={text}
          expected={project.value}
          takesFocus={fresh ? pasted.value : undefined}
          outcome={outcome}
          answers
          onAccepted={(said) => {
            pasted.value = { text, outcome: said };
          }}
          onDismiss={() => {
            pasted.value = { text: "" };
          }}
        />
      )}
      {inboxes.map((folder) => (
        <Inbox key={folder.id} folder={folder} />
      ))}
      <div class="stack tight" key="field">
        <label class="field">
          The agent's answer
          <textarea
            rows={hasBlock || inboxes.length > 0 ? 3 : 6}
            dir="auto"
            spellcheck={false}
            data-main-field
            placeholder="Paste here"
            value={outcome ? "" : text}
            onInput={({ currentTarget }) => {
              pasted.value = { text: currentTarget.value };
            }}
          />
        </label>
        <button type="button" onClick={() => read.run()}>
          <Icon name="reply" /> Paste from the clipboard
        </button>
      </div>
      {text.trim() !== "" && !hasBlock && (
        <p class="notice warning" role="status">
          This text holds no reply block. Ask the agent for the block that starts with CARRYOVER and ends with
          END. It learns the form from a <a href={hrefOf("/context")}>context</a> copied with instructions.
        </p>
      )}
      {text.trim() === "" && inboxes.length === 0 && (
        <Empty icon="reply" title="No reply yet">
          <p>
            <a href={hrefOf("/context")}>Copy a context</a> into any chat. The agent ends with a few lines on
            what was decided, learned and left unfinished, and you paste them here.
          </p>
        </Empty>
      )}
    </Screen>
  );
}
