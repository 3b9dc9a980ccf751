/** JSON as values that know their lines. */
import { LIMITS, tooDeep } from "../limits.ts";
import { Unreadable } from "../reading.ts";

export type Json = Record<string, unknown>;

/** The key under which each object is told its line. */
const LINE = "\u0000line";

/** Outside strings: what Python writes for a missing number, and the comma that an edit by hand leaves. */
const SLIPS = /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|(NaN|-?Infinity)|(?<=[^,\s]\s{0,20}),\s*(?=[}\]])/g;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function lineOf(value: unknown, near: number): number {
  return isObject(value) && typeof value[LINE] === "number" ? value[LINE] : near;
}

export function spelled(value: unknown): string {
  if (Array.isArray(value)) return value.map(spelled).join(", ");
  if (!isObject(value)) return String(value ?? "");
  return Object.entries(value)
    .flatMap(([key, inner]) => (key === LINE ? [] : `${key}=${spelled(inner)}`))
    .join(", ");
}

/** JSON.parse tells no positions, so each object gets its line as a first field. This also checks the nesting. */
export function withLineNumbers(lines: readonly string[]): string[] {
  const key = JSON.stringify(LINE);
  let depth = 0;
  let opened = false;
  return lines.map((line, index) => {
    let [marked, done, inString] = ["", 0, false];
    // A line of JSON Lines starts afresh, whatever damage the one before it has.
    if (line.startsWith("{") && !/[[:,]\s*$/.test(lines[index - 1]?.slice(-20) ?? "")) depth = 0;
    for (let at = 0; at < line.length; at++) {
      const character = line[at];
      if (inString) {
        if (character === "\\") at++;
        else if (character === '"') inString = false;
        continue;
      }
      if (character === " " || character === "\t") continue;
      if (opened && character === '"') {
        marked += `${line.slice(done, at)}${key}:${index + 1},`;
        done = at;
      }
      [opened, inString] = [character === "{", character === '"'];
      if ((opened || character === "[") && ++depth > LIMITS.nesting) throw tooDeep(index + 1);
      if (character === "}" || character === "]") depth--;
    }
    return marked + line.slice(done);
  });
}

export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const mended = text.replace(SLIPS, (_, string, number) => string ?? (number ? "null" : ""));
    return mended === text ? undefined : parsed(mended);
  }
}

/** Engines word their errors differently; where one names no place, the end is the likeliest. */
export function malformed(lines: readonly string[]): Unreadable {
  const text = lines.join("\n").trimEnd();
  let line = text.split("\n").length;
  try {
    JSON.parse(text);
  } catch (error) {
    const [, position, named] = /position (\d+)|line (\d+)/.exec((error as Error).message) ?? [];
    line = position ? text.slice(0, +position).split("\n").length : Number(named ?? line);
  }
  return new Unreadable("The JSON is truncated or damaged here. Mend it, or export the file again.", line);
}
