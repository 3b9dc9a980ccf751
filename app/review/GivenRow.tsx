import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { plural } from "../ui/format.ts";
import { Byline } from "./Byline.tsx";
import { NoteLink } from "./NoteLink.tsx";
import { whyGiven } from "./words.ts";

type Row = Awaited<ReturnType<typeof notebook.given>>["rows"][number];

export function GivenRow({ row }: { row: Row }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { data, failure } = useRead(isOpen && "notesWithIds", row.notes);
  const lost = row.notes.length - (data ?? row.notes).length;
  return (
    <details class="review-given" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Byline agent={row.agent ?? ""} project={row.project} time={row.written} />
        <span>
          {plural(row.notes.length, "note")} {whyGiven(row)}
        </span>
      </summary>
      {failure}
      {data?.map((note) => (
        <NoteLink key={note.id} note={note} />
      ))}
      {lost > 0 && <p class="small muted">And {plural(lost, "note")} since erased or undone.</p>}
    </details>
  );
}
