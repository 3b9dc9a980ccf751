import type { JSX } from "preact";
import type { SweepReport } from "../../worker/api/decay.ts";
import { notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { project } from "../shell/scope.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { announce } from "../ui/toast.ts";
import { formatInstant } from "./dates.ts";
import { NoteLink } from "./NoteLink.tsx";
import { PolicySettings } from "./PolicySettings.tsx";
import { TIER_WORDS } from "./tier-words.ts";

const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

export function SweepPanel(): JSX.Element {
  const { data: last, error, retry } = useQuery(() => notebook.lastSweep(), [], { status: "sweep" });
  const job = useJob();
  async function sweep(): Promise<void> {
    const report = job.busy ? undefined : await job.run((name) => notebook.sweep({ job: name }));
    if (report) announce(summaryOf(report));
  }
  return (
    <section class="stack tight" aria-labelledby="review-sweep">
      <div class="row spread">
        <h2 id="review-sweep">Fading</h2>
        <button type="button" onClick={sweep}>
          See what has faded
        </button>
      </div>
      {job.progress && <Progress job={job} />}
      <Failure error={job.error} />
      <Failure error={error} retry={retry} />
      <p class="muted small">{last ? summaryOf(last) : "Not looked at yet."}</p>
      <div>
        {last?.moves.map(({ from, to, count, examples }) => (
          <details key={`${from} ${to}`}>
            <summary>
              {plural(count, "note")} from {TIER_WORDS[from]} to {TIER_WORDS[to]}
            </summary>
            <ul class="small">
              {examples.map((note) => (
                <li key={note.id}>
                  <NoteLink note={note} />
                </li>
              ))}
              {count > examples.length && (
                <li class="muted">and {plural(count - examples.length, "other")}</li>
              )}
            </ul>
          </details>
        ))}
        <details>
          <summary>
            How notes{" "}
            {project.value ? (
              <>
                in <bdi>{project.value}</bdi>
              </>
            ) : (
              "without a project"
            )}{" "}
            fade
          </summary>
          <PolicySettings project={project.value ?? null} />
        </details>
      </div>
    </section>
  );
}

function summaryOf({ at, since, tiers, moves }: SweepReport): string {
  const when = (time: number): string =>
    `${formatInstant(time, { relative: true }).replace(/^[TY]/, (letter) => letter.toLowerCase())} at ${CLOCK.format(time)}`;
  const swept = Object.values(tiers).reduce((all, count) => all + count);
  const moved = moves.reduce((all, { count }) => all + count, 0);
  const result = moved === 0 ? "Nothing changed" : `${moved.toLocaleString("en")} grew warmer or colder`;
  return `Looked at ${plural(swept, "note")} in all projects, ${when(at)}. ${result}${since ? ` since ${when(since)}` : ""}.`;
}
