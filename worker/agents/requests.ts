/** A change that reaches beyond an agent's scope waits for the person, as a mark on the note that it would strike. */
import type { MarkRecord } from "../log/format/records.ts";
import { type Entry, isCurrent } from "../log/state/entry.ts";
import { compareWriting } from "../log/state/marks.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { retractNote } from "../notes/edit.ts";
import { isLesson, type Reach } from "../notes/visibility.ts";
import { writeNote } from "../notes/write.ts";

const KEY = "request";
const RETRACT = "retract";
const NO_PROJECT = "-";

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

/**
 * Notes without a project hold for other projects too. A coding agent without a project may only have lost its
 * folder, so there it changes nothing but its own.
 */
export function isBeyondScope(
  { attributes }: Entry,
  project: string | null,
  agent?: { name: string; reach: Reach },
): boolean {
  if (attributes.project !== project) return true;
  return project === null && agent?.reach.onlyRules === true && attributes.by !== agent.name;
}

/** `newer` is the id of the note that would replace it, which is written in the agent's own project. */
export function request(
  writer: Writer,
  target: Entry,
  { newer, reason, project }: { newer?: string; reason?: string; project: string | null },
): void {
  const [of, value] = [newer ?? RETRACT, project ?? NO_PROJECT];
  if (writer.state.marks.value(target.lineId, KEY, of) === value) return;
  writer.mark({ target: target.lineId, key: KEY, of, value, text: reason });
}

/** Oldest first. A request ends with its answer, or when either of its notes is no longer current. */
export function openRequests({ state, now }: View): Request[] {
  const open: Request[] = [];
  for (const mark of state.otherRecords()) {
    if (mark.type !== "mark" || mark.key !== KEY || !mark.value) continue;
    if (state.marks.get(mark.id, KEY, mark.of)?.line !== mark.line) continue;
    const [target, newer] = [state.get(mark.id), state.get(mark.of)];
    if (!target || !isCurrent(target, now)) continue;
    if (mark.of !== RETRACT && !(newer && isCurrent(newer, now))) continue;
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
  if (granted && !newer) retractNote(writer, target, reason);
  if (!granted || !newer) return;
  const { origin, basis, until, source } = newer.attributes;
  writeNote(writer, {
    ...{ text: newer.text, origin, basis, until, source },
    project: target.attributes.project,
    replaces: [target.id, newer.id],
    confirmed: isLesson(newer) || undefined,
  });
}
