import "./files.css";
import type { JSX, TargetedInputEvent } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { useDraft } from "../ui/draft.ts";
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
  const copy = async (): Promise<void> => {
    await copyText(MEMORY_PROMPT);
    toast("Copied. Paste it into the chat, then paste the answer here.");
  };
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
        <Button icon="copy" label="Copy the prompt" run={copy} />
        <Button
          label="Show it"
          class="quiet"
          aria-expanded={showsPrompt}
          onClick={() => setShowsPrompt(!showsPrompt)}
        />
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
      {answer.trim() !== "" && <Button label="Preview the notes" onClick={() => preview(answer)} />}
    </section>
  );
}
