import type { JSX } from "preact";
import type { ReplyOptions } from "../../worker/replies/destination.ts";
import type { Item } from "../../worker/replies/item.ts";
import { useCopy } from "../context/useCopy.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Button } from "../ui/Button.tsx";

interface Props {
  text: string;
  options: ReplyOptions;
  questions: Item[];
  primary: boolean;
}

/** What the agent asked with SEARCH and ZOOM, and the one click that copies the answer. */
export function AgentQuestions({ text, options, questions, primary }: Props): JSX.Element {
  const ask = () => notebook.replyAnswer(text, options);
  const answer = useQuery(ask, [text, options.project, options.into]);
  const { copy, busy, dialog } = useCopy();

  return (
    <div class="stack tight reply-answer">
      <div class="row spread">
        <div class="grow reply-heading">
          <h3>The agent asks</h3>
          {questions.map(({ keyword, text: query, ids }, index) => (
            <p key={index} class="small">
              {keyword === "SEARCH" ? "Search for " : "Zoom into "}
              <bdi>“{keyword === "SEARCH" ? query : ids.join(" ")}”</bdi>
            </p>
          ))}
        </div>
        <Button
          icon="copy"
          label="Copy answer"
          class={primary ? "primary" : undefined}
          aria-busy={busy}
          onClick={() => copy(ask, "Answer copied. Paste it into the chat.")}
        />
      </div>
      {answer.failure}
      {dialog}
      <details>
        <summary>Read the answer</summary>
        <pre dir="auto">{answer.data?.text ?? "Looking…"}</pre>
      </details>
    </div>
  );
}
