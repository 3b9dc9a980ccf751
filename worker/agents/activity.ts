/** What agents did by themselves, read from the lines that they signed. So any device can list it, and undo it. */
import { hashOf } from "../log/format/ids.ts";
import { parseLine } from "../log/format/parse.ts";
import type { LogRecord, MarkRecord } from "../log/format/records.ts";
import { stampOf } from "../log/format/spell.ts";
import type { Entry } from "../log/state/entry.ts";
import { compareWriting } from "../log/state/marks.ts";
import type { State } from "../log/state/state.ts";
import type { MarkToWrite, Writer } from "../log/writer.ts";
import { refusal } from "../refusal.ts";
import { agentOf } from "./signature.ts";

export type DeedKind = "wrote" | "replaced" | "dropped" | "changed" | "requested" | "summarised";

export interface Deed {
  id: string;
  agent: string;
  /** With the writer's offset. */
  at: string;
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
  record: LogRecord;
}

const KIND_BY_KEY: Record<string, DeedKind> = {
  retracted: "dropped",
  link: "replaced",
  request: "requested",
};

/** Latest first. Erased notes are left out. */
export function deedsOf(state: State): Deed[] {
  const deeds: Deed[] = [];
  for (const entry of state.entries)
    if (entry?.text && entry.attributes.origin && agentOf(entry)) deeds.push(noteDeed(state, entry));
  // What an agent sets on a note as it writes it is part of that writing.
  const writings = new Set(deeds.map(({ record }) => `${record.id} ${record.written}`));
  for (const record of state.otherRecords()) {
    if (!agentOf(record)) continue;
    const entry = state.get(record.id);
    if (record.type === "summary") {
      const stands = !state.marks.value(record.id, "discarded");
      deeds.push({
        ...signed(record),
        kind: "summarised",
        project: record.project,
        older: [],
        words: record.text,
        stands,
      });
    } else if (
      record.type === "mark" &&
      record.value &&
      entry?.text &&
      !writings.has(`${record.id} ${record.written}`)
    )
      deeds.push(markDeed(state, record, entry));
  }
  return deeds.sort((a, b) => compareWriting(b.record, a.record));
}

export function undoDeed(writer: Writer, id: string): void {
  const deed = deedsOf(writer.state).find((each) => each.id === id);
  if (!deed?.stands)
    throw refusal(
      "NotFound",
      "That has been undone or changed since. Open the note to see how it stands now.",
    );
  writer.mark(reversalOf(writer.state, deed.record));
}

function noteDeed(state: State, entry: Entry): Deed {
  const record = parseLine(entry.line);
  const older = entry.standing.replaces
    .filter((id) => (state.marks.get(entry.id, "link", id)?.written ?? record.written) === record.written)
    .flatMap((id) => state.get(id) ?? [])
    .filter(({ text }) => text);
  const [kind, { project }] = [
    older.length > 0 ? ("replaced" as const) : ("wrote" as const),
    entry.attributes,
  ];
  return { ...signed(record), kind, project, entry, older, words: "", stands: !entry.standing.undone };
}

function markDeed(state: State, mark: MarkRecord, entry: Entry): Deed {
  const replaced = mark.key === "link" ? state.get(mark.of) : undefined;
  const kind = KIND_BY_KEY[mark.key] ?? "changed";
  return {
    ...signed(mark),
    kind,
    // A request is about a note of another project than the one that the agent worked in.
    project: kind === "requested" && mark.value !== "-" ? mark.value : entry.attributes.project,
    entry,
    older: replaced?.text ? [replaced] : [],
    words: mark.text,
    stands: state.marks.get(mark.id, mark.key, mark.of) === mark && !entry.standing.undone,
  };
}

function signed(record: LogRecord): Pick<Deed, "id" | "agent" | "at" | "record"> {
  return {
    id: hashOf([record.line], 16),
    agent: agentOf(record) as string,
    at: stampOf(record.line),
    record,
  };
}

function reversalOf(state: State, record: LogRecord): MarkToWrite {
  if (record.type !== "mark")
    return { target: record.id, key: record.type === "summary" ? "discarded" : "undone", value: "yes" };
  const { id: target, key, of } = record;
  const before = [...state.otherRecords()]
    .filter((other): other is MarkRecord => other.type === "mark" && other.id === target && other !== record)
    .filter((other) => other.key === key && other.of === of)
    .sort(compareWriting)
    .at(-1);
  return { target, key, of, value: before?.value ?? "", text: before?.text };
}
