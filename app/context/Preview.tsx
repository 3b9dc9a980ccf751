import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Reason } from "../../worker/context/lines.ts";
import type { PreviewLine } from "../../worker/context/preview.ts";
import { hrefOf } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { ChoiceList, NoteChoices } from "./NoteChoices.tsx";

const PAGE = 200;

const REASONS: Record<Reason, string> = {
  rule: "Rule",
  pinned: "Pinned",
  newest: "Newest note",
  focus: "Matches the focus",
  state: "Open task",
  salient: "Among the most important",
  recent: "Recent",
  fits: "Fits",
  changed: "New",
  later: "May update an earlier note",
  automatic: "Automatic summary",
  written: "Written summary",
};

/** The context's lines as an agent gets them, each with the reason why it is in. */
export function Preview({ lines }: { lines: PreviewLine[] }): JSX.Element {
  const [most, setMost] = useState(PAGE);
  const rows = rowsOf(lines);
  return (
    <div class="card context-preview">
      {rows.slice(0, most).map((row, index) => (
        <Row key={row[0].block ?? row[0].notes[0]?.id ?? index} lines={row} />
      ))}
      {rows.length > most && (
        <Button onClick={() => setMost(most + 5 * PAGE)}>
          Show more ({plural(rows.length - most, "line")} below)
        </Button>
      )}
    </div>
  );
}

function Row({ lines }: { lines: PreviewLine[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [{ text, why, section, block }] = lines;
  const notes = lines.flatMap((line) => line.notes);
  if (!why) {
    return (
      <p class={section ? "context-heading" : "context-frame muted small"} dir="auto">
        {text}
      </p>
    );
  }
  return (
    <div class="context-line">
      <div class="context-text">
        {lines.map((line, index) => (
          <LineText key={index} text={line.text} />
        ))}
      </div>
      <div class="context-why">
        <a
          class={why === "pinned" || why === "focus" || why === "written" ? "chip accent" : "chip plain"}
          href={block ? hrefOf("/tree", { block }) : `#/note/${notes[0].id}`}
          title={block ? "Open it in History" : "Open the note"}
        >
          {REASONS[why]}
        </a>
        {!block && <NoteChoices note={notes[0]} />}
      </div>
      {block && notes.length > 0 && (
        <details onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>Quotes {plural(notes.length, "note")}</summary>
          {open && <ChoiceList notes={notes} />}
        </details>
      )}
    </div>
  );
}

/** The id and the dates step back, and do not decide which way the words run. */
function LineText({ text }: { text: string }): JSX.Element {
  const [lead] = /^(?:\[\w+\] (?:[\d-]{10}(?: to [\d-]{10})? (?:\(\d+ notes\) )?)?|… )?/.exec(text) ?? [""];
  return (
    <p>
      <span class="context-lead">{lead}</span>
      <bdi>{text.slice(lead.length)}</bdi>
    </p>
  );
}

/** The lines of one block make one row. */
function rowsOf(lines: PreviewLine[]): PreviewLine[][] {
  const rows: PreviewLine[][] = [];
  for (const line of lines) {
    const last = rows.at(-1);
    if (line.block && last?.[0].block === line.block) last.push(line);
    else rows.push([line]);
  }
  return rows;
}
