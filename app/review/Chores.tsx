import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useCopy } from "../context/useCopy.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { type ProjectChoice, textOf } from "../shell/scope.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";

const COPIED = "Copied. Paste it into a chat, and paste the chat's answer back here.";

/** One project at a time, since two projects never share a text. */
export function Chores({ project }: { project: ProjectChoice }): JSX.Element | null {
  const { data, error, retry } = useQuery(() => notebook.chores({ project }), [project]);
  const [picked, setPicked] = useState<string>();
  const { copy, busy, dialog } = useCopy();
  if (!data) return <Failure error={error} retry={retry} />;
  const chosen = data.find((each) => textOf(each.project) === picked) ?? data.at(0);
  const { tidy = 0, when = 0 } = chosen ?? {};
  const chores = [
    [
      "tidy",
      "Tidy up with a chat",
      tidy
        ? `Copies ${plural(tidy, "group")} of similar notes, and asks which are out of date.`
        : "Nothing to tidy up.",
    ],
    [
      "when",
      "Ask a chat when notes matter",
      when
        ? `So that ${plural(when, "more note")} will arrive with the right prompt.`
        : "No note lacks that.",
    ],
  ] as const;
  return (
    <section class="stack tight" aria-label="Tidying up">
      {data.length > 1 && (
        <select
          class="review-select"
          aria-label="Project to tidy up"
          value={textOf(chosen?.project)}
          onChange={({ currentTarget }) => setPicked(currentTarget.value)}
        >
          {data.map((each) => (
            <option key={each.project} value={textOf(each.project)}>
              {each.project ?? "No project"}
            </option>
          ))}
        </select>
      )}
      {chores.map(([chore, label, what]) => (
        <div key={chore} class="row">
          <button
            type="button"
            disabled={!chosen?.[chore]}
            aria-busy={busy}
            onClick={() => copy(() => notebook.chorePrompt(chore, { project: chosen?.project }), COPIED)}
          >
            <Icon name="copy" /> {label}
          </button>
          <p class="muted small">{what}</p>
        </div>
      ))}
      <p class="muted small">
        No private note is copied, and you see the chat's <a href={hrefOf("/reply")}>reply</a> before anything
        changes.
      </p>
      {dialog}
    </section>
  );
}
