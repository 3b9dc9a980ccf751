import "./activity.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Activity } from "../../worker/agents/activity-list.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { project as shown } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { formatDay, plural } from "../ui/format.ts";
import { Screen } from "../ui/Screen.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { ActivityRow } from "./ActivityRow.tsx";
import { agentTitle } from "./agent-title.ts";
import { useGivenAtHome } from "./useGivenAtHome.ts";

const PAGE = 50;
const SHOWS = [
  ["all", "All"],
  ["changes", "Changes"],
  ["given", "Given to them"],
] as const;

export default function ActivityScreen(): JSX.Element {
  const [agent, setAgent] = useState<string>();
  const [show, setShow] = useState<(typeof SHOWS)[number][0]>("all");
  const [limit, setLimit] = useState(PAGE);
  const { atHome, isUnreachable } = useGivenAtHome();
  const project = shown.value;
  const { data, error, retry } = useQuery(
    () => notebook.activity({ project, agent, show: show === "all" ? undefined : show, limit, atHome }),
    [project, agent, show, limit, atHome],
    { status: "folders" },
  );

  return (
    <Screen title="Activity" lead="What your agents saved, replaced or retracted, and what they were given.">
      <Failure error={error} retry={retry} />
      {!data && !error && <Busy />}
      {isUnreachable && (
        <p class="notice">
          To see your agents' latest work, run <code>carryover</code> in a terminal.
        </p>
      )}
      {data?.agents.length === 0 && agent === undefined ? (
        <Empty
          icon="agents"
          title={project === undefined ? "No agent has been here yet" : "No agent has worked here yet"}
        >
          <a class="button primary" href={hrefOf("/connect")}>
            Connect your agents
          </a>
        </Empty>
      ) : (
        data && (
          <>
            <div class="row spread">
              <Segmented label="Show" options={SHOWS} value={show} onChange={setShow} />
              <select
                aria-label="Agent"
                value={agent ?? ""}
                onChange={({ currentTarget }) => setAgent(currentTarget.value || undefined)}
              >
                <option value="">All agents</option>
                {[...new Set([...data.agents, ...(agent ? [agent] : [])])].map((name) => (
                  <option key={name} value={name}>
                    {agentTitle(name)}
                  </option>
                ))}
              </select>
            </div>
            <Days rows={data.rows} />
            {data.total > limit && (
              <button type="button" onClick={() => setLimit(limit + 2 * PAGE)}>
                Show earlier ({plural(data.total - limit, "more", "more")})
              </button>
            )}
          </>
        )
      )}
    </Screen>
  );
}

function Days({ rows }: Pick<Activity, "rows">): JSX.Element {
  if (rows.length === 0) return <p class="muted">Nothing of that kind yet.</p>;
  return (
    <>
      {[...new Set(rows.map(({ day }) => day))].map((day) => (
        <section key={day} class="stack tight">
          <h2 class="eyebrow">{formatDay(day, { relative: true })}</h2>
          <ul class="list activity">
            {rows
              .filter((row) => row.day === day)
              .map((row) => (
                <ActivityRow key={row.id} row={row} />
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}
