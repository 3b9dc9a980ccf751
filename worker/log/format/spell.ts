import { formatTime } from "../../language/time.ts";
import { ALL_ATTRIBUTES, type Attributes, spellValue } from "./attributes.ts";
import { escapeText, escapeValue } from "./escape.ts";
import type { NoteRecord, Position } from "./records.ts";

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
  const pairs: Pairs = { n: String(n) };
  for (const [name, attribute] of ALL_ATTRIBUTES)
    if (note[name]) pairs[name] = spellValue(attribute, note[name]);
  return pairs;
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
