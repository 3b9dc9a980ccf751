import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { project, scope } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { sizeInWords } from "../ui/plain-words.ts";

const [WIDTH, HEIGHT] = [300, 22];
/** Rules, facts, state, history, framing and what is free, as classes of review.css. */
const SERIES = [0, 4, 1, 2, 3, 5];

export function BudgetChart(): JSX.Element {
  const { data, error, retry } = useQuery(() => notebook.contextBudget(scope.value), [scope.value]);
  const parts = data ? [...data.parts, { name: "Free", tokens: data.budget - data.tokens }] : [];
  const width = (tokens: number): number => (WIDTH * Math.max(0, tokens)) / (data?.budget ?? 1);
  const left = (at: number): number => parts.slice(0, at).reduce((sum, { tokens }) => sum + width(tokens), 0);
  return (
    <section class="stack tight" aria-labelledby="review-budget">
      <h2 id="review-budget">What fills the context</h2>
      <Failure error={error} retry={retry} />
      {!data && !error && <Busy />}
      {data && (
        <>
          <p class="muted small">
            A context of {sizeInWords(data.budget)}, for{" "}
            {project.value ? <bdi>{project.value}</bdi> : "the notes without a project"}.
          </p>
          <svg
            class="chart"
            viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
            role="img"
            aria-label="The context by its parts. The list below has the figures."
          >
            {parts.map(({ name, tokens }, at) => (
              <rect
                key={name}
                class={`series-${SERIES[at]}`}
                x={left(at)}
                width={width(tokens)}
                height={HEIGHT}
              />
            ))}
          </svg>
          <ul class="legend review-plain small">
            {parts.map(({ name, tokens }, at) => (
              <li key={name} class={`row series-${SERIES[at]}`}>
                <span class="grow">{name}</span>{" "}
                <span class="muted">{Math.round((100 * tokens) / data.budget)}%</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
