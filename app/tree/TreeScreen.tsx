import "./tree.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MissingSummaries } from "../context/MissingSummaries.tsx";
import { OneProject } from "../context/OneProject.tsx";
import { currentRequest } from "../context/request.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf, route, setParams } from "../shell/router.ts";
import { project, scope } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Screen } from "../ui/Screen.tsx";
import { PeriodList } from "./PeriodList.tsx";

const MOST_LINES = 500;

export default function TreeScreen(): JSX.Element {
  const { params } = route.value;
  const block = params.get("block") ?? undefined;
  const asked = Math.floor(Number(params.get("lines")));
  const lines = asked >= 1 ? Math.min(asked, MOST_LINES) : undefined;
  const { tokens, instructions } = currentRequest();
  const { data, busy, error, retry } = useQuery(
    () => notebook.periods({ ...scope.value, block, lines, tokens }),
    [scope.value, block, lines, tokens],
  );
  const hasPeriods = !block && data?.parts.some(({ count }) => count > 1);
  const missing = useQuery(
    async () =>
      hasPeriods ? (await notebook.contextPreview({ ...scope.value, tokens, instructions })).missing : [],
    [scope.value, hasPeriods, tokens, instructions],
  );
  const shownProject = useRef(project.value);
  useEffect(() => {
    // A period belongs to one project.
    if (shownProject.current !== project.value) setParams({ block: undefined, open: undefined });
    shownProject.current = project.value;
  }, [project.value]);

  const periods = data?.whole ? [data.whole] : data?.parts;
  return (
    <Screen
      title="History"
      lead="What happened, newest first. Older events are summarised: open a period to see its notes."
    >
      {block ? <a href={hrefOf("/tree")}>Show the whole history</a> : <OneProject thing="history" />}
      {error?.name === "NotFound" ? (
        <p class="notice">That period is no longer there. Its notes may have been undone.</p>
      ) : (
        <Failure error={error} retry={retry} />
      )}
      {!periods && busy && <Busy />}
      {periods?.length === 0 && (
        <Empty icon="tree" title="No events here yet">
          <p>
            Your history grows as you <a href={hrefOf("/")}>write down what happens</a>. Rules, facts and open
            tasks are never summarised, and stand under Notes.
          </p>
        </Empty>
      )}
      {periods && periods.length > 0 && (
        <PeriodList
          periods={periods}
          label="Periods, newest first"
          wanted={missing.data ?? []}
          opened={data?.whole?.id}
        />
      )}
      <MissingSummaries blocks={missing.data ?? []} />
    </Screen>
  );
}
