/** What the review asks, and what each answer writes. */

import { DAY, formatTime, MINUTE, parseTime } from "../language/time.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { isPrivate } from "../notes/audience.ts";
import { answerHeld, retractNote, stillTrue, succeed } from "../notes/edit.ts";
import { isCandidate } from "../notes/lessons.ts";
import { markAttributes } from "../notes/marking.ts";
import { IMPORTANCE_WEIGHTS } from "../salience/score.ts";
import type { Card, CardType } from "./card-types.ts";
import { settleRequest } from "./waiting.ts";

const PUT_OFF_FOR = 7 * DAY;

export type Effect = (writer: Writer, note: Entry, other: Entry, of?: string) => void;

const set =
  (key: string, value: (writer: Writer) => string = () => "yes"): Effect =>
  (writer, { lineId }) =>
    void writer.mark({ target: lineId, key, value: value(writer) });
const check: Effect = (writer, note) => stillTrue(writer, note);
const retract: Effect = (writer, note) => retractNote(writer, note);

/** A conflict has answers of its own, in conflicts.ts. */
export const ANSWERS = {
  held: {
    private: (writer, note) => answerHeld(writer, note, "private"),
    share: (writer, note) => answerHeld(writer, note, "share"),
  },
  request: {
    grant: (writer, note, other, of) => settleRequest(writer, note, of ?? other?.id, true),
    decline: (writer, note, other, of) => settleRequest(writer, note, of ?? other?.id, false),
  },
  replacement: { replace: succeed, dismiss },
  mention: { replace: succeed, dismiss },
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

/** As if the copy had been met, not written: the first note gains a signal, and what the copy promised. */
function merge(writer: Writer, first: Entry, copy: Entry): void {
  const { origin, source, until, importance } = copy.attributes;
  writer.signal(first, { origin });
  markAttributes(writer, first, {
    until,
    source: first.attributes.source ?? source,
    importance:
      IMPORTANCE_WEIGHTS[importance] > IMPORTANCE_WEIGHTS[first.attributes.importance]
        ? importance
        : undefined,
    private: isPrivate(copy) || undefined,
    pinned: copy.standing.pinned || undefined,
    confirmed: (isCandidate(first) && !isCandidate(copy)) || undefined,
  });
  retractNote(writer, copy);
}
