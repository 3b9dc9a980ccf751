import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ExplainedHit } from "../../worker/api/recall.ts";
import { NoteRow } from "../note/NoteRow.tsx";
import { quoted } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";

interface Props {
  hit: ExplainedHit;
  /** Undefined unless the person is selecting. */
  isTicked?: boolean;
  onTick: (isTicked: boolean) => void;
}

export function Hit({ hit, isTicked, onTick }: Props): JSX.Element {
  const { note, earlier, versions, ranges, reasons } = hit;
  const [isOpen, setOpen] = useState(false);
  const score = reasons.reduce((sum, { points }) => sum + points, 0);
  return (
    <li>
      {isTicked !== undefined && (
        <Tick
          class="search-tick"
          aria-label={`Select ${quoted(note.text)}`}
          checked={isTicked}
          disabled={note.status !== "current"}
          onChange={onTick}
        />
      )}
      <NoteRow
        note={note}
        earlier={earlier}
        versions={versions}
        ranges={ranges[note.id]}
        earlierRanges={ranges}
      >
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
  return Math.abs(share) >= 0.005 ? `${Math.round(100 * share)}%` : "under 1%";
}
