import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FileOptions } from "../../worker/import/batch.ts";
import type { FilePreview, Group } from "../../worker/import/plan/preview.ts";
import { PASTED } from "../../worker/notes/pasted.ts";
import { plural } from "../ui/format.ts";
import { type Choosing, LineRow } from "./LineRow.tsx";
import { Problems } from "./Problems.tsx";
import { Question } from "./Question.tsx";
import { Some } from "./Some.tsx";

interface Props extends Choosing {
  file: FilePreview;
  /** Whether its new notes show at once. */
  open: boolean;
  alone: boolean;
  answered?: FileOptions;
  answer: (answer: FileOptions) => void;
}

const GROUPS: [Group, title: string, hint?: string][] = [
  ["changed", "Changed", "These lines read differently since the last import."],
  [
    "updated",
    "Updated",
    "These notes are here already, and the file now marks, moves, strikes or hides their lines.",
  ],
  ["back", "Back", "These lines had left the file, and become current again."],
  ["gone", "Gone", "These lines have left the file. Their notes stay, unless you retract them."],
  ["new", "New"],
];

export function FileCard({ file, open, alone, answered, answer, ...choosing }: Props): JSX.Element {
  const { counts, lines, question, refused, problems } = file;
  const facts = [
    ...GROUPS.map(([change]) => counts[change] > 0 && `${counts[change].toLocaleString("en")} ${change}`),
    counts.known > 0 && `${counts.known.toLocaleString("en")} already here`,
    file.summaries > 0 && plural(file.summaries, "summary", "summaries"),
    file.otherLines > 0 && plural(file.otherLines, "other change"),
  ].filter(Boolean);
  // Its heading would say nothing new, and on a phone it would push the notes out of sight.
  const isPlainPaste = alone && file.name === PASTED && counts.new > 0 && facts.length === 1;
  return (
    <section class="card stack tight">
      <div class={isPlainPaste ? "visually-hidden" : "row spread"}>
        <h2 class="file-name" dir="auto">
          {file.name === PASTED ? "Pasted text" : file.name}
        </h2>
        <span class={refused ? "chip warning" : "chip"}>{refused ? "Not imported" : file.format}</span>
      </div>
      {!refused && !isPlainPaste && (
        <p class="muted small">{[file.title, ...facts].filter(Boolean).join(" · ") || "No notes"}</p>
      )}
      {refused && (
        <p
          class={problems[0].message.startsWith("Skipped") ? "muted small" : "notice warning"}
          role={alone ? "alert" : undefined}
        >
          {(problems[0].line ?? 0) > 1 && `Line ${problems[0].line?.toLocaleString("en")}: `}
          {problems[0].message}
        </p>
      )}
      {file.erases > 0 && (
        <p class="notice danger">
          This backup erases {plural(file.erases, "note")} that you still have here. Undo cannot bring erased
          text back.
        </p>
      )}
      {file.isBackup && (
        <p class="muted small">
          A backup joins your notes whole, and reaches every device that you sync with. So does undoing it.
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
      {GROUPS.map(
        ([group, title, hint]) =>
          lines[group].length > 0 && (
            <Lines key={group} {...{ file, group, title, hint, open }} {...choosing} />
          ),
      )}
      {!refused && (
        <Problems
          problems={problems}
          total={counts.problems}
          open={open}
          kept={answered?.kept ?? []}
          keep={(kept) => answer({ kept })}
        />
      )}
    </section>
  );
}

interface LinesProps extends Choosing, Pick<Props, "file" | "open"> {
  group: Group;
  title: string;
  hint?: string;
}

function Lines({ file, group, title, hint, open, ...choosing }: LinesProps): JSX.Element {
  const [lines, count] = [file.lines[group], file.counts[group]];
  const asking = lines.filter(({ secret, caution }) => secret || caution);
  // What would go to every agent must not be at the end of a long list.
  const general = choosing.asksPersonal ? lines.filter(({ shelf }) => shelf === "rule") : [];
  // A row may look for its nearest notes, so none is made before it shows.
  const [isOpen, setOpen] = useState(open || group !== "new" || asking.length > 0);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title} ({count.toLocaleString("en")})
      </summary>
      {hint && <p class="muted small">{hint}</p>}
      {isOpen && (
        <Some
          items={[...new Set([...asking, ...general, ...lines])]}
          total={count}
          first={open ? 50 : 10}
          noun="line"
        >
          {(some) => (
            <ul class="list">
              {some.map((line) => (
                <LineRow key={line.id} line={line} group={group} {...choosing} />
              ))}
            </ul>
          )}
        </Some>
      )}
    </details>
  );
}
