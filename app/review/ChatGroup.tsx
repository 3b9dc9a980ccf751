import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Chat } from "../../worker/review/week.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { agentTitle } from "./agent-title.ts";
import { Byline } from "./Byline.tsx";
import { ChangeLine, DEEDS } from "./ChangeLine.tsx";
import { KeyButton } from "./KeyButton.tsx";

const standing = ({ counts }: Chat): number => Object.values(counts).reduce((all, count) => all + count, 0);

export async function answerChats(chats: Chat[], answer: "keep" | "undo"): Promise<void> {
  const ids = chats.map(({ id }) => id);
  const { result: left, undo } = await notebook.answerChats(ids, answer);
  const count = chats.reduce((all, chat) => all + standing(chat), -left);
  const what = `${plural(count, "change")} ${chats.length > 1 ? `of ${chats.length} chats` : `by ${agentTitle(chats[0].agent)}`}`;
  const rest =
    left > 0 ? ` ${plural(left, "change stays", "changes stay")}, since a later change builds on it.` : "";
  toastUndo(`${answer === "keep" ? "Kept" : "Took back"} ${what}.${rest}`, undo);
}

export function ChatGroup({ chat, onWhole }: { chat: Chat; onWhole: () => void }): JSX.Element {
  const answer = useAction(answerChats);
  const { project, from, counts, total, changes, isSeen } = chat;
  const heading = useId();
  const tally = Object.entries(DEEDS).flatMap(([kind, words]) => {
    const count = counts[kind as keyof typeof counts];
    return count ? `${count.toLocaleString("en")} ${words.toLowerCase()}` : [];
  });
  return (
    <section class="card review-item review-chat" tabIndex={-1} aria-labelledby={heading}>
      <header class="row spread">
        <h3 id={heading}>
          <Byline agent={chat.agent} project={project} time={from} />
        </h3>
        {changes.length < total && <p class="muted small">{tally.join(", ")}</p>}
      </header>
      <ul class="list">
        {changes.map((change) => (
          <ChangeLine key={change.id} change={change} />
        ))}
        {changes.length < total && (
          <li>
            <Button class="quiet" onClick={onWhole}>
              Show all {total.toLocaleString("en")}
            </Button>
          </li>
        )}
      </ul>
      <div class="row review-answers">
        {!isSeen && (
          <KeyButton press="K" onClick={() => answer.run([chat], "keep")}>
            Keep all
          </KeyButton>
        )}
        {tally.length > 0 && (
          <KeyButton press="X" class="quiet" onClick={() => answer.run([chat], "undo")}>
            Undo all
          </KeyButton>
        )}
      </div>
    </section>
  );
}
