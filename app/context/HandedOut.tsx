import type { JSX } from "preact";
import type { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { agentTitle } from "../review/agent-title.ts";
import { formatMoment, whyGiven } from "../review/words.ts";
import { plural } from "../ui/format.ts";

type Handoff = Awaited<ReturnType<typeof notebook.handedOut>>[number];

const MOST_LISTED = 50;

/** When a note went to an agent. */
export function HandedOut({ id }: { id: string }): JSX.Element {
  const { data, failure } = useRead("handedOut", id);
  if (!data) return failure;
  if (data.length === 0) return <p class="small muted">No chat or agent was given it lately.</p>;
  if (data.length === 1) return <p class="small muted">Given out: {describe(data[0])}.</p>;
  return (
    <details>
      <summary>
        Given out {plural(data.length, "time")}, last: {describe(data[0])}
      </summary>
      <ul class="small muted">
        {data.slice(0, MOST_LISTED).map((handoff) => (
          <li key={`${handoff.at} ${handoff.agent}`}>{describe(handoff)}</li>
        ))}
        {data.length > MOST_LISTED && <li>and {plural(data.length - MOST_LISTED, "earlier time")}</li>}
      </ul>
    </details>
  );
}

function describe(handoff: Handoff): string {
  const { written, agent, quoted } = handoff;
  const to = agent && `to ${agent === "script" ? "a script" : agentTitle(agent)}`;
  return [formatMoment(written), to, whyGiven(handoff), !quoted && "under a summary"]
    .filter(Boolean)
    .join(", ");
}
