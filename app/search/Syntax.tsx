import type { JSX } from "preact";

const EXAMPLES = [
  ["postgres backup", "Words, in any form, begun or misspelt"],
  ["what broke last March?", "A question, with a date if you know one"],
  ['"default port"', "Exactly these words"],
  ["project:home since:2026-03", "One project, or a stretch of time"],
  ["/port \\d+/", "A pattern (regular expression)"],
];

export function Syntax(): JSX.Element {
  return (
    <section class="stack tight" aria-labelledby="search-syntax">
      <h2 id="search-syntax" class="eyebrow">
        You can search for
      </h2>
      <dl class="search-syntax small">
        {EXAMPLES.map(([example, meaning]) => (
          <div key={example}>
            <dt>
              <code>{example}</code>
            </dt>
            <dd class="muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
