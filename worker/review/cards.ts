/** What the review asks, and what each answer writes. */

import { DAY, formatTime, MINUTE } from "../language/time.ts";
import { earlierThan } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { answerHeld, retractNote, stillTrue, succeed } from "../notes/edit.ts";
import { answerRequest, openRequests } from "../notes/requests.ts";
import { invalid } from "../refusal.ts";
import type { CardType } from "./card-types.ts";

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
    grant: settleRequest(true),
    decline: settleRequest(false),
  },
  doubtful: { check, retract },
  unmerged: { retract: dropWithBranch, check },
  replacement: { replace: succeed, dismiss, wrong: (writer, _, newer) => retractNote(writer, newer) },
  lesson: { confirm: set("confirmed"), retract },
  unchecked: { check, retract },
  // A minute back, since a commit may be dated a little ahead of the clock.
  stale: { check, finish: set("until", ({ now }) => formatTime(now - MINUTE, 0)) },
  team: {
    dismiss: (writer, { lineId }) =>
      void writer.mark({ target: lineId, key: "dismissed", of: "team", value: "yes" }),
  },
} satisfies Record<Exclude<CardType, "conflict">, Record<string, Effect>>;

/** The two notes are never suggested together again, in either order. */
export function dismiss(writer: Writer, note: Entry, other: Entry): void {
  writer.mark({ target: note.lineId, key: "dismissed", of: other.id, value: "yes" });
}

export function areDismissed({ marks }: State, a: Entry, b: Entry): boolean {
  return [marks.value(a.lineId, "dismissed", b.id), marks.value(b.lineId, "dismissed", a.id)].includes("yes");
}

/** `of` tells one request from another about the same note. */
export function putOff(writer: Writer, { lineId }: Entry, of: string): void {
  writer.mark({ target: lineId, key: "put-off", of, value: formatTime(writer.now + PUT_OFF_FOR, 0) });
}

/** What it replaced on its branch must hold again, and a retraction would leave that struck. */
function dropWithBranch(writer: Writer, note: Entry): void {
  if (note.standing.replaces.length === 0) retractNote(writer, note);
  else
    for (const { lineId, attributes } of [note, ...earlierThan(writer.state, note)])
      if (attributes.branch === note.attributes.branch)
        writer.mark({ target: lineId, key: "undone", value: "yes" });
}

function settleRequest(granted: boolean): Effect {
  return (writer, target, other, of = other?.id) => {
    const request = openRequests(writer, [target]).find(({ mark }) => mark.of === (of ?? mark.of));
    if (!request) throw invalid("This request was settled in the meantime. Open its note to see how.");
    answerRequest(writer, request, granted);
  };
}
