import type { JSX } from "preact";
import type { Choices } from "../../worker/import/plan/apply.ts";
import type { Change, PreviewLine } from "../../worker/import/plan/preview.ts";
import { formatDay } from "../ui/format.ts";

export interface Choosing {
  into: string | null;
  choices: Choices;
  /** Without a choice, the line goes back to what "Import" does by itself. */
  choose: (id: string, choice?: Choices[string]) => void;
}

export function LineRow({
  line,
  change,
  into,
  choices,
  choose,
}: Choosing & { line: PreviewLine; change: Change }): JSX.Element {
  const { id, text, suggestion } = line;
  const choice = choices[id];
  const toggle = (checked: boolean, on?: Choices[string], off?: Choices[string]) => ({
    checked,
    onChange: () => choose(id, checked ? off : on),
  });
  const words = (
    <span class="grow" dir="auto">
      {line.struck ? <s>{text}</s> : text}
    </span>
  );
  const details = [
    line.at && formatDay(line.at),
    line.section,
    line.project !== into && (line.project ?? "no project"),
    line.line && `line ${line.line}`,
  ];
  return (
    <li class="import-line">
      {change === "gone" ? (
        <p class="row">{words}</p>
      ) : (
        <label>
          <input type="checkbox" {...toggle(choice !== "omit", undefined, "omit")} />
          {words}
        </label>
      )}
      <div class={change === "gone" ? "muted small" : "under muted small"}>
        <p class="row">
          {line.shelf !== "journal" && <span class="chip accent">{line.shelf}</span>}
          {line.struck && <span class="chip warning">no longer true</span>}
          <bdi class="grow">{details.filter(Boolean).join(" · ")}</bdi>
        </p>
        {change === "gone" && (
          <label>
            <input type="checkbox" {...toggle(choice === "retract", "retract")} /> Retract this note
          </label>
        )}
        {choice !== "omit" && change === "changed" && (
          <label>
            <input type="checkbox" {...toggle(choice !== "beside", undefined, "beside")} />
            <span>
              Replace <q dir="auto">{line.was[0]}</q>
            </span>
          </label>
        )}
        {change === "back" &&
          line.was.map((was) => (
            <p key={was}>
              Replaces <q dir="auto">{was}</q>
            </p>
          ))}
        {choice !== "omit" && suggestion && (
          <label class="suggestion">
            <input
              type="checkbox"
              {...toggle(
                typeof choice === "object",
                suggestion.relation === "repeats" ? { repeats: suggestion.id } : { replaces: suggestion.id },
              )}
            />
            <span>
              This {suggestion.relation} <q dir="auto">{suggestion.text}</q>
              {suggestion.relation === "repeats" ? ": keep only that note" : ": strike that note"}
            </span>
          </label>
        )}
      </div>
    </li>
  );
}
