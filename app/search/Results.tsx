import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Results as Found } from "../../worker/api/recall.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { useRead } from "../notebook/useRead.ts";
import { chooseProject, project, scope } from "../shell/scope.ts";
import { useVisitState } from "../shell/visits.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { announce } from "../ui/toast.ts";
import { filterValue, including, searchInstead } from "./filter-text.ts";
import { Hit } from "./Hit.tsx";
import { NoResults } from "./NoResults.tsx";
import { Selection } from "./Selection.tsx";

const [PAGE, AT_ONCE] = [20, 7];
/** A screen reader hears of the results once typing pauses. */
const ANNOUNCE_AFTER = 600;

export function Results({ query }: { query: string }): JSX.Element {
  const [more, setMore] = useVisitState("more", { query, limit: PAGE });
  const limit = more.query === query ? more.limit : PAGE;
  const { data, busy, error, retry } = useRead("search", query, {
    ...scope.value,
    includePrivate: true,
    limit,
  });
  // Only the ticked notes that are shown are ever changed.
  const [ticks, setTicks] = useVisitState<string[] | undefined>("ticks", undefined);
  const ticked = scope.value.asOf ? undefined : ticks;
  // The same elements until the next answer, so that a keystroke draws no hit again.
  const drawn = useMemo(
    () =>
      data?.hits.map((hit) => {
        const { id } = hit.note;
        const tick = (isTicked: boolean): void =>
          setTicks([...(ticked ?? []).filter((other) => other !== id), ...(isTicked ? [id] : [])]);
        return <Hit key={id} hit={hit} isTicked={ticked?.includes(id)} onTick={tick} />;
      }),
    [data, ticked],
  );
  const answered = useMemo(() => query, [data]);
  const count = useGrowingCount(answered, data?.hits.length ?? 0);
  const summary = data && summaryOf(data);
  useEffect(() => {
    if (!summary || busy) return;
    const timer = setTimeout(() => announce(summary), ANNOUNCE_AFTER);
    return () => clearTimeout(timer);
  }, [summary, busy]);

  if (error) {
    const isTheQuery = isRefusal(error, "InvalidInput") || isRefusal(error, "Timeout");
    return <Failure error={error} retry={isTheQuery ? undefined : retry} />;
  }
  if (!data) return <Busy label="Searching…" />;

  const { total, hits, held } = data;
  const offers = (
    <>
      {hits.length < total && (
        <Button label="Show more" onClick={() => setMore({ query, limit: limit + PAGE })} />
      )}
      {held.struck > 0 && (
        <Button onClick={() => searchInstead(including(query, "struck"))}>
          Show {plural(held.struck, "outdated note")}
        </Button>
      )}
      {held.forgotten > 0 && (
        <Button onClick={() => searchInstead(including(query, "forgotten"))}>
          Show {plural(held.forgotten, "faded note")}
        </Button>
      )}
      {project.value !== undefined && !filterValue(query, "project") && (
        <Button label="Search all projects" onClick={() => chooseProject(undefined)} />
      )}
    </>
  );
  if (total === 0) return busy ? <Busy label="Searching…" /> : <NoResults query={query}>{offers}</NoResults>;
  const current = hits.map(({ note }) => note).filter(({ status }) => status === "current");
  const selected = current.filter(({ id }) => ticked?.includes(id));
  return (
    <div class="stack tight" aria-busy={busy}>
      <div class="row search-summary">
        <p class="muted small">
          {ticked ? `${selected.length} of ${plural(total, "note")} selected` : summary}
        </p>
        {busy && <Busy label="Searching…" />}
        {ticked && (
          <Button
            label="Select all shown"
            class="quiet"
            onClick={() => setTicks(current.map(({ id }) => id))}
          />
        )}
        {!scope.value.asOf && (
          <Button
            label={ticked ? "Done" : "Select"}
            class="quiet"
            onClick={() => setTicks(ticked ? undefined : [])}
          />
        )}
      </div>
      <ol class="list search-hits" aria-label="Results">
        {drawn?.slice(0, count)}
      </ol>
      <div class="row">{offers}</div>
      {ticked && <Selection notes={selected} onDone={() => setTicks(undefined)} />}
    </div>
  );
}

/** A new query's hits are drawn a few at a time, so that the next keystroke never waits long. */
function useGrowingCount(answered: string, total: number): number {
  const [grown, setGrown] = useState({ answered, count: AT_ONCE });
  const count = grown.answered === answered ? grown.count : AT_ONCE;
  useEffect(() => {
    if (count >= total) return;
    const timer = setTimeout(() => setGrown({ answered, count: count + AT_ONCE }));
    return () => clearTimeout(timer);
  }, [answered, count, total]);
  return count;
}

function summaryOf({ total, misspelt }: Found): string {
  const count = total === 0 ? "No note matches" : plural(total, "note");
  const words = misspelt.map((word) => `“${word}”`).join(", ");
  return words && total > 0 ? `${count}, with spellings close to ${words}` : count;
}
