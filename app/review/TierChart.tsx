import type { JSX } from "preact";
import type { Week } from "../../worker/review/week.ts";
import type { Tier } from "../../worker/salience/score.ts";
import { formatInstant } from "./dates.ts";
import { TIER_WORDS } from "./tier-words.ts";

const TIERS: Tier[] = ["hot", "warm", "cold", "forgotten"];
const [WIDTH, TOP, BOTTOM] = [300, 16, 116];

export function TierChart({ tiers }: Pick<Week, "tiers">): JSX.Element {
  const sum = (counts: Record<Tier, number>, of: Tier[]): number =>
    of.reduce((all, tier) => all + counts[tier], 0);
  const peak = Math.max(...tiers.map(({ counts }) => sum(counts, TIERS)));
  const [first, last] = [tiers[0], tiers[tiers.length - 1]];
  const step = WIDTH / tiers.length;
  const height = (count: number): number => ((BOTTOM - TOP) * count) / peak;
  const label = `Notes by strength over ${tiers.length} weeks. The table below has the figures.`;
  return (
    <section class="stack tight" aria-labelledby="review-tiers">
      <h2 id="review-tiers">How fresh your notes are</h2>
      {peak === 0 ? (
        <p class="muted small">No notes yet.</p>
      ) : (
        <>
          <svg class="chart" viewBox={`0 0 ${WIDTH} ${BOTTOM + 18}`} role="img" aria-label={label}>
            <line class="guide" x2={WIDTH} y1={TOP} y2={TOP} />
            <text y={TOP - 5}>{peak.toLocaleString("en")}</text>
            {tiers.flatMap(({ counts }, week) =>
              TIERS.map((tier, series) => (
                <rect
                  key={`${week} ${tier}`}
                  class={`series-${series}`}
                  x={week * step + 2}
                  y={BOTTOM - height(sum(counts, TIERS.slice(series)))}
                  width={step - 4}
                  height={height(counts[tier])}
                />
              )),
            )}
            <line class="axis" x2={WIDTH} y1={BOTTOM} y2={BOTTOM} />
            <text y={BOTTOM + 15}>{formatInstant(first.time)}</text>
            <text x={WIDTH} y={BOTTOM + 15} text-anchor="end">
              {formatInstant(last.time, { relative: true })}
            </text>
          </svg>
          <ul class="row legend review-plain small">
            {TIERS.map((tier, series) => (
              <li key={tier} class={`series-${series}`}>
                {last.counts[tier].toLocaleString("en")} {TIER_WORDS[tier]}
              </li>
            ))}
          </ul>
          <details>
            <summary>As a table</summary>
            <table aria-labelledby="review-tiers">
              <thead>
                <tr>
                  {["day", ...Object.values(TIER_WORDS)].map((name) => (
                    <th key={name} scope="col">
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {tiers.map(({ time, counts }) => (
                  <tr key={time}>
                    <th scope="row">{formatInstant(time)}</th>
                    {TIERS.map((tier) => (
                      <td key={tier}>{counts[tier].toLocaleString("en")}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        </>
      )}
    </section>
  );
}
