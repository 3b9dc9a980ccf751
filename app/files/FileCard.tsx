import type { JSX } from "preact";
import type { FileOptions } from "../../worker/import/batch.ts";
import type { Change, FilePreview } from "../../worker/import/plan/preview.ts";
import { plural } from "../ui/format.ts";
import { type Choosing, LineRow } from "./LineRow.tsx";
import { PASTED } from "./offer.ts";
import { Problems } from "./Problems.tsx";
import { Question } from "./Question.tsx";
import { Some } from "./Some.tsx";

interface Props extends Choosing {
  file: FilePreview;
  /** Whether its new notes show at once. */
  open: boolean;
  answered?: FileOptions;
  answer: (answer: FileOptions) => void;
}

const GROUPS: [Change, title: string, hint?: string][] = [
  ["changed", "Changed", "These lines read differently since the last import."],
  ["back", "Back", "These lines had left the file, and become current again."],
  ["gone", "Gone", "These lines have left the file. Their notes stay, unless you retract them."],
  ["new", "New"],
];

export function FileCard({ file, open, answered, answer, ...choosing }: Props): JSX.Element {
  const { counts, lines, question, refused, problems } = file;
  const facts = [
    ...GROUPS.map(([change]) => counts[change] > 0 && `${counts[change].toLocaleString("en")} ${change}`),
    counts.known > 0 && `${counts.known.toLocaleString("en")} already here`,
    file.summaries > 0 && plural(file.summaries, "summary", "summaries"),
    file.otherLines > 0 && plural(file.otherLines, "other change"),
  ].filter(Boolean);
  return (
    <section class="card stack tight">
      <div class="row spread">
        <h2 class="file-name" dir="auto">
          {file.name === PASTED ? "Pasted text" : file.name}
        </h2>
        <span class={refused ? "chip warning" : "chip"}>{refused ? "Not imported" : file.format}</span>
      </div>
      {!refused && <p class="muted small">{facts.join(" · ") || "No notes"}</p>}
      {refused && (
        <p class="notice warning" role={open ? "alert" : undefined}>
          {problems[0].line && `Line ${problems[0].line.toLocaleString("en")}: `}
          {problems[0].message}
        </p>
      )}
      {file.erases > 0 && (
        <p class="notice danger">
          This log erases {plural(file.erases, "note")} that you still have here. Undo cannot bring erased
          text back.
        </p>
      )}
      <Question question={question} answered={answered} answer={answer} />
      {file.glimpse.length > 0 && (
        <details open={open}>
          <summary>Among its new notes</summary>
          <ul class="list">
            {file.glimpse.map((text, index) => (
              <li key={index} class="import-line" dir="auto">
                {text}
              </li>
            ))}
          </ul>
        </details>
      )}
      {GROUPS.map(([change, title, hint]) => {
        const suggested = lines[change].filter(({ suggestion }) => suggestion);
        const ordered = [...suggested, ...lines[change].filter(({ suggestion }) => !suggestion)];
        return (
          ordered.length > 0 && (
            <details key={change} open={open || change !== "new" || suggested.length > 0}>
              <summary>
                {title} ({counts[change].toLocaleString("en")})
              </summary>
              {hint && <p class="muted small">{hint}</p>}
              <Some items={ordered} total={counts[change]} first={open ? 50 : 10} noun="line">
                {(some) => (
                  <ul class="list">
                    {some.map((line) => (
                      <LineRow key={line.id} line={line} change={change} {...choosing} />
                    ))}
                  </ul>
                )}
              </Some>
            </details>
          )
        );
      })}
      {!refused && <Problems problems={problems} total={counts.problems} open={open} />}
    </section>
  );
}
