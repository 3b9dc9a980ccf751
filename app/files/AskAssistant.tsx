import "./files.css";
import type { JSX, TargetedInputEvent } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../notebook/useAction.ts";
import { copyText } from "../ui/clipboard.ts";
import { useDraft } from "../ui/draft.ts";
import { Icon } from "../ui/Icon.tsx";
import { toast } from "../ui/toast.ts";
import { offerText } from "./offer.ts";
import { MEMORY_PROMPT } from "./prompt.ts";
import { usePasteAnywhere } from "./usePasteAnywhere.ts";

/** Laying out more than this in a text box freezes the page. */
const LONGEST_SHOWN = 20_000;

/** A prompt that makes a chat assistant list what it remembers, and a box for the answer. */
export function AskAssistant(): JSX.Element {
  const [answer, setAnswer] = useDraft("assistant-answer");
  const [showsPrompt, setShowsPrompt] = useState(false);
  usePasteAnywhere();
  const copy = useAction(async () => {
    await copyText(MEMORY_PROMPT);
    toast("Copied. Paste it into the chat, then paste the answer here.");
  });
  const preview = (text: string): void => offerText(text, { onImported: () => setAnswer("") });
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    offerText(text);
  };
  const onInput = ({
    currentTarget: { value },
    inputType,
  }: TargetedInputEvent<HTMLTextAreaElement>): void => {
    setAnswer(value);
    if (inputType === "insertFromPaste" && answer.trim() === "") preview(value);
  };
  return (
    <section class="card stack tight">
      <h2>Ask ChatGPT or Claude what it remembers</h2>
      <div class="row">
        <button type="button" onClick={() => copy.run()}>
          <Icon name="copy" /> Copy the prompt
        </button>
        <button
          type="button"
          class="quiet"
          aria-expanded={showsPrompt}
          onClick={() => setShowsPrompt(!showsPrompt)}
        >
          Show it
        </button>
      </div>
      {showsPrompt && <p class="prompt muted small">{MEMORY_PROMPT}</p>}
      <label class="field">
        Paste the answer, or any list of notes
        <textarea
          rows={2}
          dir="auto"
          placeholder="You see the notes before they are saved"
          value={answer}
          onPaste={onPaste}
          onInput={onInput}
        />
      </label>
      {answer.trim() !== "" && (
        <button type="button" onClick={() => preview(answer)}>
          Preview the notes
        </button>
      )}
    </section>
  );
}
