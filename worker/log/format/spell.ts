import { formatTime } from "../../language/time.ts";
import { escapeText, escapeValue } from "./escape.ts";
import { type Attributes, IMPORTANCES, KINDS, type NoteRecord, type Position, SHELVES } from "./records.ts";

/** Empty and undefined values are left out. */
export type Pairs = Record<string, string | null | undefined>;

export function formatLine(stamp: string, type: string, id: string, pairs: Pairs, text = ""): string {
  const parts = [stamp, type, id];
  for (const name in pairs) {
    const value = pairs[name];
    if (value) parts.push(`${name}=${escapeValue(value)}`);
  }
  if (text) parts.push("|", escapeText(text));
  return parts.join(" ");
}

export type WrittenAttributes = Partial<Omit<Attributes, "withheld">>;

export function notePairs(n: number, note: WrittenAttributes): Pairs {
  return {
    n: String(n),
    project: note.project,
    shelf: note.shelf === SHELVES[0] ? undefined : note.shelf,
    kind: note.kind === KINDS[0] ? undefined : note.kind,
    importance: note.importance === IMPORTANCES[0] ? undefined : note.importance,
    basis: note.basis,
    at: note.at,
    until: note.until,
    private: note.private ? "yes" : undefined,
    imported: note.imported ? "yes" : undefined,
    stays: note.stays ? "yes" : undefined,
    replaces: note.replaces?.join(","),
    topic: note.topic,
    section: note.section,
    origin: note.origin,
    source: note.source,
    by: note.by,
  };
}

export function formatPosition({ time, n, id }: Position): string {
  return `${formatTime(time, 0)},${n},${id}`;
}

/** The time of writing as the line spells it, with the writer's offset. */
export function stampOf(line: string): string {
  return line.slice(0, line.indexOf(" "));
}

/** Every device must make the same stub of a line, byte for byte. */
export function stubOf({ line, id, n, attributes }: NoteRecord): string {
  const { project, shelf, at, replaces } = attributes;
  return formatLine(stampOf(line), "erased", id, notePairs(n, { project, shelf, at, replaces }));
}
