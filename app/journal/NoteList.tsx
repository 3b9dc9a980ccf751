import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { JournalFilter, JournalRow } from "../../worker/api/journal.ts";
import type { Note } from "../../worker/notes/note.ts";
import { NoteRow } from "../note/NoteRow.tsx";
import { useRead } from "../notebook/useRead.ts";
import { scope } from "../shell/scope.ts";
import { useVisitState } from "../shell/visits.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { formatDay } from "../ui/format.ts";
import { SHELF_WORDS } from "../ui/plain-words.ts";
import { VirtualList } from "../ui/VirtualList.tsx";

/** Rows are fetched in whole pages, with one to spare on each side, so that scrolling seldom waits. */
const PAGE = 30;

function nothingIn(filter: JournalFilter): string {
  if (filter === "all") return "Write the first one above, or drop a file anywhere to import it.";
  if (filter === "struck") return "Notes that were replaced or retracted are kept here, crossed out.";
  return SHELF_WORDS[filter].meaning;
}

export function NoteList({ filter }: { filter: JournalFilter }): JSX.Element {
  const [[from, to], setRange] = useVisitState("rows", [0, 2 * PAGE]);
  const { data, error, failure } = useRead("journal", { ...scope.value, filter, from, to });
  // The same elements at each scroll, so that rows which stay are not drawn again.
  const drawn = useMemo(() => data?.rows.map((row) => <Row key={row.note.id} row={row} />), [data]);
  if (error) return failure;
  if (!data) return <Busy label="Opening your notes…" />;
  if (data.total === 0) {
    return (
      <Empty icon="journal" title="No notes here">
        <p>{scope.value.asOf ? "Nothing had been noted by that day." : nothingIn(filter)}</p>
      </Empty>
    );
  }

  const fetchAround = (first: number, end: number): void =>
    setRange([Math.max(0, Math.floor(first / PAGE) - 1) * PAGE, (Math.ceil(end / PAGE) + 1) * PAGE]);
  return (
    <VirtualList
      label="Notes"
      count={data.total}
      keyOf={(index) => data.rows[index - data.from]?.note.id}
      onRange={fetchAround}
    >
      {(index) => drawn?.[index - data.from] ?? null}
    </VirtualList>
  );
}

function Row({ row: { note, earlier, versions, opensDay } }: { row: JournalRow }): JSX.Element {
  return (
    <>
      {opensDay && <h2 class="journal-day eyebrow">{headingOf(note)}</h2>}
      <div class="journal-row">
        <NoteRow note={note} earlier={earlier} versions={versions} underDay />
      </div>
    </>
  );
}

function headingOf({ day, imported }: Note): string {
  return imported ? `Imported on ${formatDay(day)}` : formatDay(day, { relative: true });
}
