/** Checks on what screens and scripts pass in. Each refusal names the cause and the next step. */

import { parseTime } from "../language/time.ts";
import { BASES, IMPORTANCES, KINDS, MAX_TEXT, oneOf, SHELVES } from "../log/format/records.ts";
import type { NewNote } from "../notes/note.ts";
import { invalid } from "../refusal.ts";

/** In characters, for a section, a topic, a source and an origin. */
const MAX_ATTRIBUTE = 2000;

export { invalid };

export function checkedOptions<T extends object>(options: T | null | undefined): Partial<T> {
  if (options === undefined || options === null) return {};
  if (typeof options !== "object" || Array.isArray(options))
    throw invalid('Options must be an object, such as { project: "home" }.');
  return options;
}

export function checkedString(name: string, value: unknown): string {
  if (typeof value !== "string") throw invalid(`“${name}” must be text. Pass a string.`);
  return value;
}

export function checkedCount(
  name: string,
  value: unknown,
  least: number,
  most = Number.POSITIVE_INFINITY,
): number {
  if (typeof value === "number" && Math.floor(value) === value && value >= least && value <= most)
    return value;
  const range = Number.isFinite(most)
    ? `from ${least} to ${most.toLocaleString("en")}`
    : `of ${least} or more`;
  throw invalid(`“${name}” is ${String(value)}. Give a whole number ${range}.`);
}

export function checkedText(text: unknown): string {
  const stored = checkedString("text", text).normalize("NFC");
  if (stored.trim() === "") throw invalid("The note is empty. Write some text first.");
  const length = stored.length > MAX_TEXT ? [...stored].length : stored.length;
  if (length > MAX_TEXT) {
    throw invalid(
      `The text has ${length} characters, and the limit is ${MAX_TEXT}. Split it into several notes.`,
    );
  }
  return stored;
}

/** Null and empty values come back undefined. The project and `replaces` need the state, and are checked there. */
export function checkedAttributes(
  input: Partial<Record<keyof NewNote, unknown>>,
): Omit<NewNote, "text" | "project" | "replaces"> {
  const given = <T>(name: keyof NewNote, check: (name: string, value: unknown) => T): T | undefined =>
    (input[name] ?? "") === "" ? undefined : check(name, input[name]);
  return {
    shelf: given("shelf", choice(SHELVES)),
    kind: given("kind", choice(KINDS)),
    importance: given("importance", choice(IMPORTANCES)),
    basis: given("basis", choice(BASES)),
    at: given("at", checkedTime),
    until: given("until", checkedTime),
    section: given("section", checkedWords),
    topic: given("topic", checkedWords),
    source: given("source", checkedWords),
    origin: given("origin", checkedWords),
    private: given("private", checkedFlag),
  };
}

export function checkedFlag(name: string, value: unknown): boolean {
  if (typeof value !== "boolean")
    throw invalid(`“${name}” is “${String(value)}”, of type ${typeof value}. Give true or false.`);
  return value;
}

export function choice<T extends string>(values: readonly T[]): (name: string, value: unknown) => T {
  return (name, value) => {
    const chosen = oneOf(values, value);
    if (!chosen) throw invalid(`“${String(value)}” is no ${name}. Choose one of: ${values.join(", ")}.`);
    return chosen;
  };
}

function checkedTime(name: string, value: unknown): string {
  const time = checkedString(name, value);
  if (Number.isNaN(parseTime(time))) {
    throw invalid(
      `“${name}” is “${time}”, which is no date. Write 2026-03-09, or 2026-03-09T14:30:00+01:00 with its offset.`,
    );
  }
  return time;
}

function checkedWords(name: string, value: unknown): string {
  const words = checkedString(name, value);
  if (words.length > MAX_ATTRIBUTE)
    throw invalid(`“${name}” is longer than ${MAX_ATTRIBUTE} characters. Shorten it.`);
  return words;
}
