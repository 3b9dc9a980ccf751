import type { JSX, TargetedSubmitEvent } from "preact";
import { useId, useRef } from "preact/hooks";
import type { FileOptions } from "../../worker/import/batch.ts";
import type { Question as Asked } from "../../worker/import/reading.ts";
import { Button } from "../ui/Button.tsx";
import { formatDay, plural } from "../ui/format.ts";

interface Props {
  question?: Asked;
  answered?: FileOptions;
  answer: (answer: FileOptions) => void;
}

/** What the person can settle, so that more of a file comes in. */
export function Question({ question, answered, answer }: Props): JSX.Element | null {
  const group = useId();
  // The question goes once it is answered, but the answer can still be changed.
  const example = useRef("");
  if (question?.about === "dateOrder") example.current = question.example;

  if (question?.about === "passphrase") {
    const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
      event.preventDefault();
      answer({ passphrase: String(new FormData(event.currentTarget).get("passphrase")) });
    };
    return (
      <form class="stack tight" onSubmit={submit}>
        <label class="field into">
          Passphrase
          <input name="passphrase" type="password" autocomplete="off" required />
        </label>
        <Button label="Open the backup" type="submit" />
      </form>
    );
  }
  if (question?.about === "leftOut") {
    return <Button label="Read it anyway" onClick={() => answer({ wanted: true })} />;
  }
  if (question?.about === "truncated") {
    return (
      <div class="stack tight">
        <p class="small">
          If there is no other copy, its whole lines can be saved. The missing ones may have retracted some of
          these notes or made them private, so look them over afterwards.
        </p>
        <Button onClick={() => answer({ salvage: true })}>
          Salvage {plural(question.wholeLines, "whole line")}
        </Button>
      </div>
    );
  }
  if (example.current === "") return null;
  const [first, second, year] = example.current.match(/\d+/g) ?? [];
  const spelled = (day = "", month = ""): string =>
    formatDay(`${year.padStart(4, "20")}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`);
  const options = [
    ["day-first", `${spelled(first, second)} (day first)`],
    ["month-first", `${spelled(second, first)} (month first)`],
  ] as const;
  return (
    <div class={question ? "notice warning" : "notice"}>
      <fieldset>
        <legend>Which date is {example.current}? Lines with such dates wait for your answer.</legend>
        {options.map(([dateOrder, label]) => (
          <label key={dateOrder}>
            <input
              type="radio"
              name={group}
              checked={answered?.dateOrder === dateOrder}
              onChange={() => answer({ dateOrder })}
            />
            {label}
          </label>
        ))}
      </fieldset>
    </div>
  );
}
