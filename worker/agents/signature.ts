/** Each line that an agent writes by itself ends its attributes with `by=NAME`. */
import { escapeValue, unescapeText } from "../log/format/escape.ts";
import { parseLine } from "../log/format/parse.ts";
import type { Writer } from "../log/writer.ts";

const SIGNATURE = / by=(?:"((?:[^"\\]|\\.)*)"|([^ "]+))$/;

/** Signs all that the writer holds, so call it last. */
export function sign({ records }: Writer, agent: string): void {
  for (const [index, { line }] of records.entries()) {
    const head = headOf(line);
    records[index] = parseLine(`${head} by=${escapeValue(agent)}${line.slice(head.length)}`);
  }
}

/** Undefined for a line of the person's own. */
export function agentOf({ line }: { line: string }): string | undefined {
  const match = SIGNATURE.exec(headOf(line));
  return match ? unescapeText(match[1] ?? match[2]) : undefined;
}

function headOf(line: string): string {
  const bar = line.indexOf(" | ");
  return bar < 0 ? line : line.slice(0, bar);
}
