import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ExplainedHit, Results as Found } from "../../worker/api/recall.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { NoteRow } from "../note/NoteRow.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { chooseProject, project, scope } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { announce } from "../ui/toast.ts";
import { plural } from "../ui/wording.ts";
import { filterValue, including } from "./filter-text.ts";

const [PAGE, AT_ONCE] = [20, 7];
/** A screen reader hears of the results once typing pauses. */
const ANNOUNCE_AFTER = 600;

interface Props {
  query: string;
  onAsk: (query: string) => void;
}

export function Results({ query, onAsk }: Props): JSX.Element {
  const [more, setMore] = useState({ query, limit: PAGE });
  const limit = more.query === query ? more.limit : PAGE;
  const { data, busy, error, retry } = useQuery(
    () => notebook.search(query, { ...scope.value, includePrivate: true, limit }),
    [query, scope.value, limit],
  );
  // The same elements until the next answer, so that a keystroke draws no hit again.
  const drawn = useMemo(() => data?.hits.map((hit) => <Hit key={hit.note.id} hit={hit} />), [data]);
  const count = useGrowingCount(
    useMemo(() => query, [data]),
    data?.hits.length ?? 0,
  );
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
    <div class="row">
      {hits.length < total && (
        <button type="button" onClick={() => setMore({ query, limit: limit + PAGE })}>
          Show more
        </button>
      )}
      {held.struck > 0 && (
        <button type="button" onClick={() => onAsk(including(query, "struck"))}>
          Show {plural(held.struck, "struck note")}
        </button>
      )}
      {held.forgotten > 0 && (
        <button type="button" onClick={() => onAsk(including(query, "forgotten"))}>
          Show {plural(held.forgotten, "forgotten note")}
        </button>
      )}
      {project.value !== undefined && !filterValue(query, "project") && (
        <button type="button" onClick={() => chooseProject(undefined)}>
          Search all projects
        </button>
      )}
    </div>
  );
  if (total === 0) {
    return (
      <Empty icon="search" title="No note matches">
        {busy ? <Busy label="Searching…" /> : <p>Try other words, or fewer filters.</p>}
        {offers}
      </Empty>
    );
  }
  return (
    <div class="stack tight" aria-busy={busy}>
      <div class="row search-summary">
        <p class="muted small">{summary}</p>
        {busy && <Busy label="Searching…" />}
      </div>
      <ol class="list search-hits" aria-label="Results">
        {drawn?.slice(0, count)}
      </ol>
      {offers}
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

function Hit({ hit: { note, earlier, ranges, reasons } }: { hit: ExplainedHit }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const score = reasons.reduce((sum, { points }) => sum + points, 0);
  return (
    <li>
      <NoteRow note={note} earlier={earlier} ranges={ranges[note.id]} earlierRanges={ranges}>
        <details class="search-why" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>Why it ranks here</summary>
          {isOpen && (
            <ul class="small muted">
              {reasons.map(({ text, points }) => (
                <li key={text}>
                  <span>{text}</span> <span>{shareOf(points / score)}</span>
                </li>
              ))}
              <li>
                {reasons.length > 0
                  ? "Rare words weigh more. Of equal matches, the newest comes first."
                  : "It matches, and patterns and filters list the newest first."}
              </li>
            </ul>
          )}
        </details>
      </NoteRow>
    </li>
  );
}

function shareOf(share: number): string {
  return Math.abs(share) < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;
}

function summaryOf({ total, misspelt }: Found): string {
  const count = total === 0 ? "No note matches" : plural(total, "note");
  const words = misspelt.map((word) => `“${word}”`).join(", ");
  return words && total > 0 ? `${count}, with spellings close to ${words}` : count;
}
