import "./note.css";
import type { ComponentChildren, JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { formatDay, plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { NoteLabels } from "./NoteLabels.tsx";
import { NoteText, type Ranges } from "./NoteText.tsx";

const EARLIER_SHOWN = 4;

interface Props {
  note: Note;
  /** What it replaced, in chain order. */
  earlier?: Note[];
  /** How many there are with this one, where `earlier` holds only the latest. */
  versions?: number;
  ranges?: Ranges;
  /** What matched in the earlier notes, by id. */
  earlierRanges?: Record<string, Ranges>;
  /** The list has headings with the day, so the row gives the time of day. */
  underDay?: boolean;
  children?: ComponentChildren;
}

/** A note in any list: its struck history, its text, and a link to its own screen. */
export function NoteRow({
  note,
  earlier = [],
  versions = earlier.length + 1,
  ranges,
  earlierRanges,
  underDay,
  children,
}: Props): JSX.Element {
  // A move or a new date leaves the same words behind, and striking those would mislead.
  const history = earlier.filter(({ text }, index) => text !== (earlier[index + 1] ?? note).text);
  const shown = history.filter(
    ({ id }, index) => index >= history.length - EARLIER_SHOWN || earlierRanges?.[id]?.length,
  );
  const unshown = history.length - shown.length + versions - 1 - earlier.length;
  const text = <NoteText text={note.text} ranges={ranges} />;
  const href = `#/note/${note.id}`;
  return (
    <div class={note.tier === "forgotten" ? "note faded" : "note"} data-note={note.id}>
      {unshown > 0 && (
        <a class="small" href={href}>
          {plural(unshown, "earlier version")}
        </a>
      )}
      {shown.map((version) => (
        <p key={version.id} class="note-earlier">
          <span class="visually-hidden">Replaced: </span>
          <NoteText as="s" text={version.text} ranges={earlierRanges?.[version.id]} />{" "}
          <time dateTime={version.day}>{dateOf(version)}</time>
        </p>
      ))}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the link below is the keyboard's way */}
      <p class="note-text" dir="auto" onClick={openOnClick}>
        {note.status === "current" ? text : <s>{text}</s>}
      </p>
      <div class="note-labels">
        <time dateTime={note.time}>{underDay ? timeOfDay(note) : dateOf(note)}</time>
        <NoteLabels note={note} />
        <a class="note-open" href={href} aria-label={`Details of note ${note.shortId}`}>
          <Icon name="right" />
        </a>
      </div>
      {children}
    </div>
  );
}

/** Unless the click followed a link in the text, or selected some of it. */
function openOnClick({ target }: MouseEvent): void {
  if ((target as Element).closest("a, label") || !getSelection()?.isCollapsed) return;
  (target as Element).closest(".note")?.querySelector<HTMLElement>(".note-open")?.click();
}

export function dateOf({ day, imported }: Note): string {
  return imported ? `imported on ${formatDay(day)}` : formatDay(day);
}

/** On the writer's clock. A bare date has none. */
function timeOfDay({ time, imported }: Note): string {
  return imported ? "" : time.slice(11, 16);
}
