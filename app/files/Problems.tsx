import type { JSX } from "preact";
import type { Problem } from "../../worker/report.ts";
import { Some } from "./Some.tsx";

interface Props {
  problems: readonly Problem[];
  total?: number;
  open?: boolean;
  withFiles?: boolean;
}

/** The lines that are in no note, each with its reason. Neighbours with one reason share a row. */
export function Problems({ problems, total = problems.length, open, withFiles }: Props): JSX.Element | null {
  if (total === 0) return null;
  const runs: (Problem & { last?: number })[] = [];
  for (const problem of problems) {
    const run = runs.at(-1);
    const continues =
      run &&
      run.file === problem.file &&
      run.message === problem.message &&
      problem.line === (run.last ?? run.line ?? -1) + 1;
    if (continues) run.last = problem.line;
    else runs.push({ ...problem });
  }
  const placeOf = ({ file, line, last }: (typeof runs)[number]): string =>
    [withFiles && file, last ? `lines ${line} to ${last}` : line && `line ${line}`]
      .filter(Boolean)
      .join(", ");
  return (
    <details open={open}>
      <summary>Skipped or in doubt ({total.toLocaleString("en")})</summary>
      <Some items={runs} total={runs.length + total - problems.length} first={10} noun="line">
        {(some) => (
          <ul class="problems list small">
            {some.map((run, index) => (
              <li key={index}>
                <bdi class="muted">{placeOf(run)}</bdi> {run.message}
              </li>
            ))}
          </ul>
        )}
      </Some>
    </details>
  );
}
