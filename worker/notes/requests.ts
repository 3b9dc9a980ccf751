/** A change that an agent may not make by itself waits for the person, as a mark on the note that it would strike. */
import { hashOf } from "../log/format/ids.ts";
import type { LogRecord, MarkRecord } from "../log/format/records.ts";
import { type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { withText } from "../log/state/lookup.ts";
import { compareWriting } from "../log/state/marks.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { retractNote, saidBy } from "./edit.ts";
import { isLesson } from "./lessons.ts";
import { writeNote } from "./write.ts";

const KEY = "request";
const RETRACT = "retract";
const NO_PROJECT = "-";
/** The new text of a request is undone for this cause, so that until the answer it is as if never written. */
export const WAITING = "request";

export interface Request {
  /** The note that would be struck. */
  target: Entry;
  /** What would replace it. Without one, it would be retracted. */
  newer?: Entry;
  reason: string;
  agent?: string;
  /** The key of the project that the agent worked in. */
  project: string | null;
  mark: MarkRecord;
}

/** `newer` is the id of the note that would replace it. */
export function request(
  writer: Writer,
  target: Entry,
  { newer, reason, project }: { newer?: string; reason?: string; project: string | null },
): void {
  const of = newer ?? `${RETRACT}.${hashOf([writer.by ?? "", project], 6)}`;
  writer.mark({ target: target.lineId, key: KEY, of, value: project ?? NO_PROJECT, text: reason });
}

export function isRequest(record: LogRecord): record is MarkRecord {
  return record.type === "mark" && record.key === KEY && record.value !== "";
}

export function isWaiting({ marks }: State, { lineId, erased }: Entry): boolean {
  return !erased && marks.value(lineId, "undone") === WAITING;
}

/** Oldest first. A request ends with its answer, or when either of its notes is no longer current. */
export function openRequests({ state, now }: Omit<View, "day">, about?: Entry[]): Request[] {
  const open: Request[] = [];
  for (const mark of about?.flatMap(({ lineId }) => state.marks.on(lineId)) ?? state.otherRecords()) {
    if (!isRequest(mark) || state.marks.get(mark.id, KEY, mark.of)?.line !== mark.line) continue;
    const [target, newer] = [state.get(mark.id), state.get(mark.of)];
    if (!target || !isCurrent(target, now)) continue;
    if (!mark.of.startsWith(RETRACT) && !(newer && (isCurrent(newer, now) || isWaiting(state, newer))))
      continue;
    const project = mark.value === NO_PROJECT ? null : mark.value;
    open.push({ target, newer, reason: mark.text, agent: mark.by, project, mark });
  }
  return open.sort((a, b) => compareWriting(a.mark, b.mark));
}

/** A granted replacement holds wherever the old note did, and not in the agent's project alone. */
export function answerRequest(
  writer: Writer,
  { target, newer, mark, reason }: Request,
  granted: boolean,
): void {
  writer.mark({ target: mark.id, key: KEY, of: mark.of, value: "" });
  const stands = newer !== undefined && isListed(newer);
  if (!granted) {
    if (stands && newer.attributes.by) retractNote(writer, newer);
  } else if (!newer) retractNote(writer, target, reason);
  else {
    const { project } = target.attributes;
    // The same text may have been granted for another note already.
    const twins = withText(writer.state, newer.text).filter(
      (twin) => twin.attributes.project === project && isCurrent(twin, writer.now),
    );
    writeNote(writer, {
      ...saidBy(newer, target),
      project,
      origin: newer.attributes.origin,
      replaces: [...new Set([target, ...twins, ...(stands ? [newer] : [])].map(({ id }) => id))],
      confirmed: isLesson(newer) || undefined,
    });
  }
}
