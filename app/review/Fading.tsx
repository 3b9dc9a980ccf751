import type { JSX } from "preact";
import type { SweepReport } from "../../worker/api/decay.ts";
import type { Note } from "../../worker/notes/note.ts";
import { changeNote } from "../note/change.ts";
import { notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { useRead } from "../notebook/useRead.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural, quoted } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { announce } from "../ui/toast.ts";
import { NoteLink } from "./NoteLink.tsx";
import { PolicySettings } from "./PolicySettings.tsx";
import { formatMoment, TIER_WORDS } from "./words.ts";

const DAYS_DRAWN = 14;

export function Fading({ project }: { project: ProjectChoice }): JSX.Element {
  const soon = useRead("aboutToFade", { project });
  const { data: last, failure } = useRead("lastSweep");
  const job = useJob();
  const keep = (note: Note): Promise<void> =>
    changeNote(note, { shelf: "fact" }, `Made ${quoted(note.text)} a fact. Facts do not fade.`);
  async function sweep(): Promise<void> {
    const report = job.busy ? undefined : await job.run((name) => notebook.sweep({ job: name }));
    if (report) announce(summaryOf(report));
  }
  return (
    <section class="stack tight" aria-label="Fading">
      {soon.failure}
      {soon.data && (
        <p class="muted small">
          {plural(soon.data.total, "note fades", "notes fade")} in the next two weeks. A faded note goes first
          when a context is short of room.
        </p>
      )}
      <ul class="list review-fading">
        {soon.data?.strongest.map(({ note, days }) => (
          <li key={note.id}>
            <NoteLink note={note} />
            <span class="review-bar" style={{ width: `${(100 * days) / DAYS_DRAWN}%` }} />
            <span class="muted small">{plural(Math.ceil(days), "day")} left</span>
            <Button
              label="Keep"
              class="quiet"
              aria-label={`Keep ${quoted(note.text)} as a fact`}
              run={() => keep(note)}
            />
          </li>
        ))}
      </ul>
      <Button label="See what has faded" id="review-sweep" onClick={sweep} />
      {job.progress && <Progress job={job} />}
      <Failure error={job.error} />
      {failure}
      <p class="muted small">{last ? summaryOf(last) : "Not looked at yet."}</p>
      <div>
        {last?.moves.map(({ from, to, count, examples }) => (
          <details key={`${from} ${to}`}>
            <summary>
              {plural(count, "note")} from {TIER_WORDS[from]} to {TIER_WORDS[to]}
            </summary>
            {examples.map((note) => (
              <NoteLink key={note.id} note={note} />
            ))}
            {count > examples.length && (
              <p class="muted small">and {plural(count - examples.length, "other")}</p>
            )}
          </details>
        ))}
        <details>
          <summary>
            How notes <bdi>{project ? `in ${project}` : "without a project"}</bdi> fade
          </summary>
          <PolicySettings project={project ?? null} />
        </details>
      </div>
    </section>
  );
}

function summaryOf({ at, since, tiers, moves }: SweepReport): string {
  const when = (time: number): string =>
    formatMoment(time).replace(/^[TY]/, (letter) => letter.toLowerCase());
  const swept = Object.values(tiers).reduce((all, count) => all + count);
  const moved = moves.reduce((all, { count }) => all + count, 0);
  const result = moved === 0 ? "Nothing changed" : `${moved.toLocaleString("en")} grew warmer or colder`;
  return `Looked at ${plural(swept, "note")} in all projects, ${when(at)}. ${result}${since ? ` since ${when(since)}` : ""}.`;
}
