/** What the review asks, and what each answer writes. */

import { DAY, formatTime, MINUTE, parseTime } from "../language/time.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { isCandidate } from "../notes/visibility.ts";
import { IMPORTANCE_WEIGHTS } from "../salience/score.ts";
import type { CardType } from "./card-types.ts";

const PUT_OFF_FOR = 7 * DAY;

export interface Card {
  type: CardType;
  /** A conflict's rivals, oldest first. Otherwise the note in doubt, then any note that puts it in doubt. */
  entries: Entry[];
}

export type Effect = (writer: Writer, note: Entry, other: Entry) => void;

const set =
  (key: string, value: (writer: Writer) => string = () => "yes"): Effect =>
  (writer, { lineId }) =>
    void writer.mark({ target: lineId, key, value: value(writer) });
const replace: Effect = (writer, older, newer) => writer.link(newer.id, older.id);
const check = set("checked", ({ stamp }) => stamp);
const retract = set("retracted");

/** A conflict has answers of its own, in conflicts.ts. */
export const ANSWERS = {
  replacement: { replace: succeed, dismiss },
  mention: { replace, dismiss },
  lesson: { confirm: set("confirmed"), retract },
  unchecked: { check, retract },
  // A minute back, since a commit may be dated a little ahead of the clock.
  stale: { check, finish: set("until", ({ now }) => formatTime(now - MINUTE, 0)) },
  fading: {
    strengthen: (writer, note) => void writer.signal(note),
    shelve: set("shelf", () => "fact"),
    dismiss: (writer, { lineId }) =>
      void writer.mark({ target: lineId, key: "dismissed", of: "fading", value: "yes" }),
  },
  repeat: { merge, dismiss },
} satisfies Record<Exclude<CardType, "conflict">, Record<string, Effect>>;

export type AnswerTo<Type extends keyof typeof ANSWERS> = keyof (typeof ANSWERS)[Type];

/** The two notes are never suggested together again, in either order. */
export function dismiss(writer: Writer, note: Entry, other: Entry): void {
  writer.mark({ target: note.lineId, key: "dismissed", of: other.id, value: "yes" });
}

export function areDismissed({ marks }: State, a: Entry, b: Entry): boolean {
  return [marks.value(a.lineId, "dismissed", b.id), marks.value(b.lineId, "dismissed", a.id)].includes("yes");
}

export function putOff(writer: Writer, { type, entries }: Card): void {
  const value = formatTime(writer.now + PUT_OFF_FOR, 0);
  writer.mark({ target: entries[0].lineId, key: "put-off", of: type, value });
}

/** Neither put off until later, nor dismissed. */
export function isDue({ marks }: State, { type, entries: [{ lineId }] }: Card, now: number): boolean {
  if (!marks.has(lineId)) return true;
  return (
    marks.value(lineId, "dismissed", type) !== "yes" &&
    !(parseTime(marks.value(lineId, "put-off", type)) > now)
  );
}

/** The newer note takes the older one's place: a fact or a rule must not give way to a note that fades or is held back. */
function succeed(writer: Writer, older: Entry, newer: Entry): void {
  const target = newer.lineId;
  const { shelf } = older.attributes;
  const moves = newer.attributes.shelf === "journal" && (shelf === "fact" || shelf === "rule");
  if (moves) writer.mark({ target, key: "shelf", value: shelf });
  if (shelf === "rule" && !isCandidate(older) && newer.attributes.basis !== "stated")
    writer.mark({ target, key: "confirmed", value: "yes" });
  replace(writer, older, newer);
}

/** As if the copy had been met, not written: the first note gains a signal, and what the copy promised. */
function merge(writer: Writer, first: Entry, copy: Entry): void {
  const target = first.lineId;
  writer.signal(first, { origin: copy.attributes.origin });
  if (copy.attributes.private) writer.mark({ target, key: "private", value: "yes" });
  if (copy.standing.pinned) writer.mark({ target, key: "pinned", value: "yes" });
  if (isCandidate(first) && !isCandidate(copy)) writer.mark({ target, key: "confirmed", value: "yes" });
  const { importance, source, until } = copy.attributes;
  if (IMPORTANCE_WEIGHTS[importance] > IMPORTANCE_WEIGHTS[first.attributes.importance])
    writer.mark({ target, key: "importance", value: importance });
  if (source && !first.attributes.source) writer.mark({ target, key: "source", value: "yes", text: source });
  if (until && until !== first.attributes.until) writer.mark({ target, key: "until", value: until });
  retract(writer, copy, first);
}
