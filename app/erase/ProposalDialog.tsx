import "./erase.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Retention } from "../../worker/api/erasing.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { formatDay, plural } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";
import { Confirmation } from "./Confirmation.tsx";

/** Only notes that were on the screen are erased, so a long proposal takes several turns. */
const AT_ONCE = 500;

interface Props {
  project: string | null;
  onClose: () => void;
}

export function ProposalDialog({ project, onClose }: Props): JSX.Element {
  const [proposal, setProposal] = useState<Retention>();
  const [error, setError] = useState<unknown>();
  const [kept, setKept] = useState<string[]>([]);
  // Asked once: a sync must not slip a note into a list that the person has already read.
  useEffect(
    () => void notebook.retention(project, { limit: AT_ONCE }).then(setProposal, setError),
    [project],
  );
  const { notes = [], due = 0 } = proposal ?? {};
  const going = notes.map(({ id }) => id).filter((id) => !kept.includes(id));
  return (
    <Confirmation
      title="Erase old faded notes?"
      target={{ notes: going }}
      blocked={going.length === 0}
      onClose={onClose}
      wide
    >
      <Failure error={error} />
      {!proposal && !error && <Busy />}
      <p class="muted small">
        {due > notes.length && `These are the oldest of ${plural(due, "note")}. `}
        Untick any that you want to keep. A pinned note is never proposed.
      </p>
      <ul class="list proposal">
        {notes.map(({ id, text, day }) => (
          <li key={id}>
            <Tick
              checked={!kept.includes(id)}
              onChange={(goes) => setKept(goes ? kept.filter((other) => other !== id) : [...kept, id])}
            >
              <NoteText as="span" class="grow" text={text} inline />
              <span class="muted small">{formatDay(day)}</span>
            </Tick>
          </li>
        ))}
      </ul>
    </Confirmation>
  );
}
