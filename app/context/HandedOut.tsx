import type { JSX } from "preact";
import { agentTitle } from "../activity/agent-title.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Failure } from "../ui/Failure.tsx";
import { formatDay, plural } from "../ui/format.ts";

type Handoff = Awaited<ReturnType<typeof notebook.handedOut>>[number];

const MOST_LISTED = 50;

const KINDS: Record<Handoff["kind"], string> = {
  context: "a context",
  past: "a context of an earlier day",
  subagent: "a subagent’s rules",
  prompt: "the notes on a prompt",
  file: "the notes on a file",
  changes: "a copy of changes",
  summaries: "a summary prompt",
  answer: "an answer to a search",
  folder: "the linked folder",
  tidy: "a list to tidy up",
};

/** When a note went to an agent. */
export function HandedOut({ id }: { id: string }): JSX.Element {
  const { data, error, retry } = useQuery(() => notebook.handedOut(id), [id], { status: "handoffs" });
  if (!data) return <Failure error={error} retry={retry} />;
  if (data.length === 0)
    return <p class="small muted">This device has not given it to a chat or an agent lately.</p>;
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

function describe({ at, kind, project, agent, quoted }: Handoff): string {
  const to = agent && kind !== "folder" ? `to ${agent === "script" ? "a script" : agentTitle(agent)}, ` : "";
  const where = `${quoted ? "in" : "under a summary in"} ${KINDS[kind]}${project === null ? "" : ` for ${project}`}`;
  return `${formatDay(at, { relative: true })}, ${at.slice(11, 16)}, ${to}${where}`;
}
