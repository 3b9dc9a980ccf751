/** What agents did by themselves, read from the lines that bear their names. So any device can list it, and undo it. */
import { parseLine } from "../log/format/parse.ts";
import { compareText, type LogRecord, type MarkRecord } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { isRequest, WAITING } from "../notes/requests.ts";
import { takeBack, undoOfStored } from "../notes/undo.ts";
import { refusal } from "../refusal.ts";

export type DeedKind = "wrote" | "replaced" | "dropped" | "requested" | "changed" | "repeated" | "summarised";

/** What one agent did to one note or summary at one time. */
export interface Deed {
  id: string;
  agent: string;
  written: number;
  /** The project's key. */
  project: string | null;
  kind: DeedKind;
  /** Undefined for a summary. */
  entry?: Entry;
  /** What it replaced. */
  older: Entry[];
  /** A reason, or a summary's text. */
  words: string;
  /** False once it was undone, answered or overruled. */
  stands: boolean;
}

/** Latest first. Those to notes that were erased since are left out. */
export function deedsOf(state: State): Deed[] {
  return [...signedLines(state)]
    .flatMap(([id, records]) => deedOf(state, id, records) ?? [])
    .sort((a, b) => b.written - a.written || compareText(a.id, b.id));
}

export function undoDeed(writer: Writer, id: string): void {
  const records = signedLines(writer.state).get(id);
  if (!records) throw refusal("NotFound", "That cannot be undone: the note has been erased since.");
  takeBack(writer, undoOfStored(writer.state, records));
}

function signedLines(state: State): Map<string, LogRecord[]> {
  const byDeed = new Map<string, LogRecord[]>();
  const add = (record: LogRecord): void => {
    const id = `${record.id} ${record.written} ${agentOf(record)}`;
    byDeed.set(id, [...(byDeed.get(id) ?? []), record]);
  };
  for (const entry of state.entries) if (entry.attributes.by) add(parseLine(entry.line));
  for (const record of state.otherRecords()) if (record.type !== "note" && agentOf(record)) add(record);
  return byDeed;
}

function agentOf(record: LogRecord): string | undefined {
  return "attributes" in record ? record.attributes.by : "by" in record ? record.by : undefined;
}

function deedOf(state: State, id: string, records: LogRecord[]): Deed | undefined {
  const [first] = records;
  const signed = { id, agent: agentOf(first) as string, written: first.written };
  if (first.type === "summary") {
    const stands = !state.marks.value(first.id, "discarded");
    return { ...signed, kind: "summarised", project: first.project, older: [], words: first.text, stands };
  }
  const entry = state.get(first.id);
  if (!entry?.text) return undefined;
  const marks = records.filter((record): record is MarkRecord => record.type === "mark");
  // The request stands for the text that waits with it.
  if (marks.some(({ value }) => value === WAITING)) return undefined;
  const [retraction, request] = [
    marks.find(({ key, value }) => key === "retracted" && value),
    marks.find(isRequest),
  ];
  const linked = marks.filter(({ key, value }) => key === "link" && value === "yes").map(({ of }) => of);
  const replaced = [...(first.type === "note" ? first.attributes.replaces : []), ...linked];
  const kinds: [unknown, DeedKind][] = [
    [replaced.length, "replaced"],
    [first.type === "note", "wrote"],
    [retraction, "dropped"],
    [request, "requested"],
    [marks.length, "changed"],
  ];
  const holds = (record: LogRecord): boolean =>
    record.type === "mark"
      ? state.marks.get(record.id, record.key, record.of)?.line === record.line
      : record.type === "note" || entry.standing.signals.some(({ line }) => line === record.line);
  return {
    ...signed,
    kind: kinds.find(([applies]) => applies)?.[1] ?? "repeated",
    // A request is about a note from outside the project that the agent worked in.
    project: request && request.value !== "-" ? request.value : entry.attributes.project,
    entry,
    older: replaced.flatMap((older) => state.get(older) ?? []).filter(({ text }) => text),
    words: (retraction ?? request)?.text || state.get(request?.of ?? "")?.text || "",
    stands: !entry.standing.undone && records.some(holds),
  };
}
