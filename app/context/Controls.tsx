import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BUDGET } from "../../worker/language/budget.ts";
import { setParams } from "../shell/router.ts";
import { Segmented } from "../ui/Segmented.tsx";
import { choose, isBudget, type Request } from "./request.ts";

const PRESETS = [500, 2000, 8000, 32_000].map((tokens) => [tokens, tokens.toLocaleString("en")] as const);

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
          <label for="context-tokens">Budget in tokens</label>
          <div class="row">
            <Segmented
              label="Presets"
              options={PRESETS}
              value={tokens}
              onChange={(preset) => type(String(preset))}
            />
            <input
              id="context-tokens"
              type="number"
              inputMode="numeric"
              min={BUDGET.least}
              max={BUDGET.most}
              value={text}
              aria-invalid={isWrong}
              onInput={(event) => type(event.currentTarget.value)}
            />
          </div>
        </div>
        <label class="field">
          Focus (optional)
          <input
            type="search"
            dir="auto"
            data-main-field
            placeholder="What is this chat about?"
            value={query}
            onInput={(event) => setParams({ q: event.currentTarget.value })}
          />
        </label>
      </div>
      {isWrong && (
        <p class="small danger" role="alert">
          A budget is a whole number from {BUDGET.least} to {BUDGET.most.toLocaleString("en")}. Using{" "}
          {tokens.toLocaleString("en")} for now.
        </p>
      )}
      <label class="small">
        <input
          type="checkbox"
          checked={instructions}
          disabled={isTight}
          onChange={(event) => choose("reply", event.currentTarget.checked ? "yes" : "no")}
        />
        Include instructions, so that the agent replies with what to remember
        {isTight && ` (needs ${BUDGET.forInstructions} tokens)`}
      </label>
    </div>
  );
}
