import type { JSX } from "preact";
import type { KeptLine } from "../../worker/import/kept-lines.ts";
import type { Problem } from "../../worker/report.ts";
import { Tick } from "../ui/Tick.tsx";
import { Some } from "./Some.tsx";

type Row = Problem & { text?: string; last?: number };

interface Props {
  problems: readonly Row[];
  total?: number;
  open?: boolean;
  withFiles?: boolean;
  /** In a preview, skipped text can be ticked back in. */
  kept?: KeptLine[];
  keep?: (kept: KeptLine[]) => void;
}

/** What is in no note, each with its reason. Neighbours with one reason share it. */
export function Problems({
  problems,
  total = problems.length,
  open,
  withFiles,
  kept = [],
  keep,
}: Props): JSX.Element | null {
  if (total === 0) return null;
  const runs: (Row & { texts: KeptLine[] })[] = [];
  for (const problem of problems) {
    const { file, message, line, text } = problem;
    const run = runs.at(-1);
    const gap = (line ?? Number.NaN) - (run?.last ?? run?.line ?? Number.NaN);
    if (run && run.file === file && run.message === message && (gap === 0 || gap === 1)) run.last = line;
    else runs.push({ ...problem, texts: [] });
    if (text && line) runs[runs.length - 1].texts.push({ line, text });
  }
  const placeOf = ({ file, line, last }: Row): string =>
    [withFiles && file, last && last !== line ? `lines ${line} to ${last}` : line && `line ${line}`]
      .filter(Boolean)
      .join(", ");
  const tickOf = (skipped: KeptLine, index: number): JSX.Element => {
    const others = kept.filter(({ line, text }) => line !== skipped.line || text !== skipped.text);
    const isKept = others.length < kept.length;
    return (
      <Tick key={index} checked={isKept} onChange={() => keep?.(isKept ? others : [...kept, skipped])}>
        <span class="visually-hidden">Import anyway: </span>
        <span class="skipped-text" dir="auto">
          {skipped.text}
        </span>
      </Tick>
    );
  };
  return (
    <details open={open}>
      <summary>Skipped or in doubt ({total.toLocaleString("en")})</summary>
      {runs.some(({ texts }) => texts.length > 0) && (
        <p class="muted small">Tick a text to import it anyway.</p>
      )}
      <Some items={runs} total={runs.length + total - problems.length} first={10} noun="line">
        {(some) => (
          <ul class="problems list small">
            {some.map((run, index) => (
              <li key={index}>
                <bdi class="muted">{placeOf(run)}</bdi> {run.message}
                {run.texts.map(tickOf)}
              </li>
            ))}
          </ul>
        )}
      </Some>
    </details>
  );
}
