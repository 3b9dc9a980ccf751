/** What agents did by themselves, read from the lines that bear their names. So any device can list it, and undo it. */
import { groupedBy } from "../grouped.ts";
import { parseLine } from "../log/format/parse.ts";
import { compareText, type LogRecord, type MarkRecord } from "../log/format/records.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { Marks } from "../log/state/marks.ts";
import type { State } from "../log/state/state.ts";
import { marksTakingBack } from "../log/undo.ts";
import type { Writer } from "../log/writer.ts";
import { editNote } from "../notes/edit.ts";
import { noteNow, projectNow } from "../notes/projects.ts";
import { isRequest, WAITING } from "../notes/requests.ts";
import { takeBack } from "../notes/undo.ts";
import { refusal } from "../refusal.ts";

export type DeedKind = "wrote" | "replaced" | "dropped" | "requested" | "changed" | "repeated" | "summarised";

/** What one agent did to one note or summary at one time. */
export interface Deed {
  /** It starts with `written`. */
  id: string;
  agent: string;
  chat?: string;
  records: LogRecord[];
  written: number;
  /** The project's key. */
  project: string | null;
  kind: DeedKind;
  /** Undefined for a summary. */
  entry?: Entry;
  /** What it replaced. */
  older: Entry[];
  /** A reason, what was adjusted, or a summary's text. */
  words: string;
  /** False once it was undone, answered or overruled. */
  stands: boolean;
}

/** Oldest first. Those to notes that were erased since are left out. */
export function deedsOf(state: State, since = 0): Deed[] {
  const records: LogRecord[] = [];
  state.entries.peekEach((entry) => {
    if (entry.attributes.by && entry.written >= since) records.push(parseLine(entry.line));
  });
  for (const record of state.otherRecords())
    if (record.type !== "note" && signatureOf(record).by && record.written >= since) records.push(record);
  return [...groupedBy(records, (record) => `${record.written} ${record.id} ${signatureOf(record).by}`)]
    .flatMap(([id, records]) => deedOf(state, id, records) ?? [])
    .sort(
      (a, b) => a.written - b.written || (a.entry?.n ?? 0) - (b.entry?.n ?? 0) || compareText(a.id, b.id),
    );
}

/** As one change. A note that someone else has built on stays, with its earlier versions. Gives how many stay. */
export function undoDeeds(writer: Writer, deeds: Deed[]): number {
  const { state } = writer;
  // Its own note, and the copy that linking a repository made of it.
  const notesOf = ({ stands, records: [first], entry }: Deed): string[] =>
    stands && first.type === "note" && entry ? [first.id, entry.id] : [];
  const own = new Set(deeds.flatMap(notesOf));
  const isForeign = (id: string): boolean => !own.has(id) && state.get(id)?.standing.undone === false;
  const touched = new Set([...own, ...deeds.map(({ records }) => records[0].id)]);
  const staying = new Set([...touched].filter((id) => state.links.newerThan(id).some(isForeign)));
  for (const id of staying)
    if (own.has(id))
      for (const older of state.links.olderThan(id)) if (touched.has(older)) staying.add(older);
  const going = deeds.filter(({ stands, records }) => stands && !staying.has(records[0].id));

  // A mark goes back to what it was before all of them.
  const lines = new Set(deeds.flatMap(({ records }) => records.map(({ line }) => line)));
  const before = new Marks();
  for (const record of state.otherRecords())
    if (record.type === "mark" && !lines.has(record.line)) before.add(record);
  const records = going.flatMap(({ records }) => records).filter((record) => holds(state, record));
  const notes = [...new Set(going.flatMap(notesOf))];
  const marks = marksTakingBack(records, notes, ({ id, key, of }) => before.get(id, key, of));
  if (going.length === 0 && staying.size > 0)
    throw refusal(
      "NotFound",
      "That cannot be undone: the note has a newer version by now. Undo or edit that one first.",
    );
  takeBack(writer, { cause: "yes", notes, marks }, { isSorted: true });
  // Linking a repository moved only the notes that stood then. Those that stand again follow them.
  const struck = going.flatMap(({ kind, entry, older }) =>
    kind === "dropped" && entry ? entry : older.filter(({ standing }) => !standing.retracted),
  );
  for (const entry of new Set(struck)) {
    const project = projectNow(state, entry.attributes.project);
    const staysStruck = notes.includes(entry.id) || state.links.newerThan(entry.id).some(isForeign);
    if (project !== entry.attributes.project && isListed(entry) && !staysStruck)
      editNote(writer, Object.create(entry, { replaced: { value: false } }), { project, retracted: false });
  }
  return deeds.filter(({ stands }) => stands).length - going.length;
}

function signatureOf(record: LogRecord): { by?: string; chat?: string } {
  return "attributes" in record ? record.attributes : "by" in record ? record : {};
}

/** Lines are compared by their text: a checkpoint makes their objects anew. */
function holds(state: State, record: LogRecord): boolean {
  if (record.type === "mark") return state.marks.get(record.id, record.key, record.of)?.line === record.line;
  if (record.type === "summary") return !state.marks.value(record.id, "discarded");
  return (
    record.type === "note" ||
    !!state.get(record.id)?.standing.signals.some(({ line }) => line === record.line)
  );
}

function deedOf(state: State, id: string, records: LogRecord[]): Deed | undefined {
  const [first] = records;
  const { by: agent = "", chat } = signatureOf(first);
  const signed = { id, agent, chat, records, written: first.written };
  const stands = records.some((record) => holds(state, record));
  if (first.type === "summary")
    return {
      ...signed,
      kind: "summarised",
      project: projectNow(state, first.project),
      older: [],
      words: first.text,
      stands,
    };
  const stored = state.get(first.id);
  if (!stored?.text) return undefined;
  const entry = noteNow(state, stored);
  const marks = records.filter((record): record is MarkRecord => record.type === "mark");
  // The request stands for the text that waits with it.
  if (marks.some(({ value }) => value === WAITING)) return undefined;
  const [retraction, request] = [
    marks.find(({ key, value }) => key === "retracted" && value),
    marks.find(isRequest),
  ];
  const asked = state.get(request?.of ?? "")?.text;
  const linked = marks.filter(({ key, value }) => key === "link" && value === "yes").map(({ of }) => of);
  const replaced = [...(first.type === "note" ? first.attributes.replaces : []), ...linked];
  const kinds: [unknown, DeedKind][] = [
    [replaced.length, "replaced"],
    [first.type === "note", "wrote"],
    [retraction, "dropped"],
    [request, "requested"],
    [marks.length, "changed"],
  ];
  const kind = kinds.find(([applies]) => applies)?.[1] ?? "repeated";
  return {
    ...signed,
    kind,
    // A request is about a note from outside the project that the agent worked in.
    project: projectNow(state, request && request.value !== "-" ? request.value : entry.attributes.project),
    entry,
    older: state.all(replaced).filter(({ text }) => text),
    words:
      (retraction ?? request)?.text || (asked ? `To: ${asked}` : kind === "changed" ? settingsIn(marks) : ""),
    stands: stands && isListed(entry),
  };
}

function settingsIn(marks: MarkRecord[]): string {
  return marks.map(({ key, value, text }) => `${key}: ${text || value || "none"}`).join(", ");
}
