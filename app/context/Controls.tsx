import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BUDGET } from "../../worker/language/budget.ts";
import { Field } from "../ui/Field.tsx";
import { sizeInWords } from "../ui/plain-words.ts";
import { Segmented } from "../ui/Segmented.tsx";
import { Tick } from "../ui/Tick.tsx";
import { choose, isBudget, type Request, setFocus } from "./request.ts";

const PRESETS = [
  [500, "Small"],
  [BUDGET.usual, "Medium"],
  [8000, "Large"],
] as const;

export function Controls({ tokens, query, instructions }: Request): JSX.Element {
  // On the way to 5000 one types 5, which is no budget yet.
  const [typed, setTyped] = useState<{ text: string; at: number }>();
  const text = typed?.at === tokens ? typed.text : String(tokens);
  const isWrong = !isBudget(Number(text));
  const type = (value: string): void => {
    const fits = isBudget(Number(value));
    setTyped({ text: value, at: fits ? Number(value) : tokens });
    if (fits) choose("tokens", Number(value));
  };
  const isTight = tokens < BUDGET.forInstructions;
  return (
    <div class="stack tight">
      <div class="context-controls">
        <div class="field">
          <span>Size: up to {sizeInWords(tokens)}</span>
          <Segmented
            label="Size"
            options={PRESETS}
            value={tokens}
            onChange={(preset) => type(String(preset))}
          />
        </div>
        <Field
          label="Focus (optional)"
          rows={2}
          dir="auto"
          data-main-field
          placeholder="The message you are about to send"
          value={query}
          onText={setFocus}
          aria-describedby="focus-hint"
        />
      </div>
      <p id="focus-hint" class="small muted">
        With a focus, the notes that matter for it come first, and one copy holds them and your message.
      </p>
      <details>
        <summary>More options</summary>
        <div class="stack tight">
          <Field
            label="Exact size in tokens, which is how chats count text"
            class="context-tokens"
            type="number"
            inputMode="numeric"
            min={BUDGET.least}
            max={BUDGET.most}
            value={text}
            aria-invalid={isWrong}
            onText={type}
          />
          {isWrong && (
            <p class="small danger" role="alert">
              Give a whole number from {BUDGET.least} to {BUDGET.most.toLocaleString("en")}. Using{" "}
              {tokens.toLocaleString("en")} for now.
            </p>
          )}
          <Tick
            class="small"
            checked={instructions}
            disabled={isTight}
            onChange={(isOn) => choose("reply", isOn ? "yes" : "no")}
          >
            Ask the chat to end with what is worth remembering
            {isTight && ` (needs a size of ${BUDGET.forInstructions} or more)`}
          </Tick>
        </div>
      </details>
    </div>
  );
}
