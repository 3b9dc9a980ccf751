import "./reply.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { parseReplies } from "../../worker/replies/parse.ts";
import { offerText } from "../files/offer.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Diff } from "./Diff.tsx";
import { PasteField } from "./PasteField.tsx";
import { LONG, pasted } from "./paste.ts";

export default function ReplyScreen(): JSX.Element {
  const { text, outcome } = pasted.value;
  const holdsReply = useMemo(() => text.length <= LONG && parseReplies(text).length > 0, [text]);
  const longText = useQuery(async () => text.length > LONG && notebook.holdsReply(text), [text]);
  const hasReply = holdsReply || (!longText.busy && longText.data);
  const isReading = text.length > LONG && longText.busy;

  return (
    <Screen
      title="Reply"
      lead={
        !hasReply && "Paste a chat's whole answer, here or on any screen. Nothing changes until you accept."
      }
    >
      {hasReply && <Diff />}
      <PasteField key="field" text={outcome ? "" : text} isSmall={Boolean(hasReply)} />
      {isReading && <Busy label="Looking for a reply in the text…" />}
      {!hasReply && <Failure error={longText.error} />}
      {/\S/.test(text) && !hasReply && !isReading && !longText.error && (
        <div class="notice warning stack tight" role="status">
          <p>
            This text holds no reply block, which starts with CARRYOVER and ends with END. A chat learns to
            write one from a <a href="#/context">context</a>. If these are memories, import them instead.
          </p>
          <Button label="Import as notes" class="primary" onClick={() => offerText(text)} />
        </div>
      )}
      {!/\S/.test(text) && (
        <Empty icon="reply" title="No reply yet">
          <p>
            First <a href="#/context">copy a context</a> into a chat. It asks the chat to end with a few lines
            on what was decided, learned and left unfinished.
          </p>
        </Empty>
      )}
    </Screen>
  );
}
