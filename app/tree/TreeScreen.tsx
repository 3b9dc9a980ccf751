import "./tree.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MissingSummaries } from "../context/MissingSummaries.tsx";
import { OneProject } from "../context/OneProject.tsx";
import { currentRequest } from "../context/request.ts";
import { useRead } from "../notebook/useRead.ts";
import { route, setParams } from "../shell/router.ts";
import { project, scope } from "../shell/scope.ts";
import { Empty } from "../ui/Empty.tsx";
import { Screen } from "../ui/Screen.tsx";
import { PeriodList } from "./PeriodList.tsx";

const MOST_LINES = 500;

export default function TreeScreen(): JSX.Element {
  const { params } = route.value;
  const block = params.get("block") ?? undefined;
  const asked = Math.floor(Number(params.get("lines")));
  const lines = asked >= 1 ? Math.min(asked, MOST_LINES) : undefined;
  const { tokens, instructions } = currentRequest();
  const { data, error, standIn } = useRead("periods", { ...scope.value, block, lines, tokens });
  const hasPeriods = !block && Boolean(data?.parts.some(({ count }) => count > 1));
  const preview = useRead(hasPeriods && "contextPreview", { ...scope.value, tokens, instructions });
  const missing = preview.data?.missing ?? [];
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
      {block ? <a href="#/tree">Show the whole history</a> : <OneProject thing="history" />}
      {error?.name === "NotFound" ? (
        <p class="notice">That period is no longer there. Its notes may have been undone.</p>
      ) : (
        standIn
      )}
      {periods?.length === 0 && (
        <Empty icon="tree" title="No events here yet">
          <p>
            Your history grows as you <a href="#/">write down what happens</a>. Rules, facts and open tasks
            are never summarised, and stand under Notes.
          </p>
        </Empty>
      )}
      {periods && periods.length > 0 && (
        <PeriodList
          periods={periods}
          label="Periods, newest first"
          wanted={missing}
          opened={data?.whole?.id}
        />
      )}
      <MissingSummaries blocks={missing} />
    </Screen>
  );
}
