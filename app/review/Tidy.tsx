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

/** One project at a time, since two projects never share a text. */
export function Tidy({ project }: { project: ProjectChoice }): JSX.Element | null {
  const { data, error, retry } = useQuery(() => notebook.tidyGroups({ project }), [project]);
  const [picked, setPicked] = useState<string>();
  const { copy, busy, dialog } = useCopy();
  if (!data) return <Failure error={error} retry={retry} />;
  const chosen = data.find((each) => textOf(each.project) === picked) ?? data.at(0);
  const ask = () => notebook.tidyPrompt({ project: chosen?.project });
  return (
    <section class="stack tight" aria-label="Tidying up">
      <div class="row">
        <button
          type="button"
          disabled={!chosen}
          aria-busy={busy}
          onClick={() => copy(ask, "Copied. Paste it into a chat, and paste the chat's answer back here.")}
        >
          <Icon name="copy" /> Tidy up with a chat
        </button>
        {data.length > 1 && (
          <select
            class="review-project"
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
      </div>
      <p class="muted small">
        {chosen ? (
          <>
            Copies {plural(chosen.groups, "group")} of similar notes, without private ones, and asks which are
            out of date. You see the chat's <a href={hrefOf("/reply")}>reply</a> before anything changes.
          </>
        ) : (
          "No notes here seem to be about the same thing, so there is nothing to tidy up."
        )}
      </p>
      {dialog}
    </section>
  );
}
