/** The few fields of YAML front matter that say what a file is. Real files are often not valid YAML, so lines are matched. */
import { oneLine } from "../reading.ts";

const FIELD = /^\s*([\w-]+):(?:\s+(.*))?$/;
const LONGEST = 200;

export interface FrontMatter {
  /** Counted from 1; both are its `---` lines. */
  first: number;
  last: number;
  /** By lower-case name, at any depth: `type` may stand under `metadata`. */
  fields: Map<string, string>;
}

export function frontMatterOf(lines: readonly string[]): FrontMatter | undefined {
  const start = lines.findIndex((line) => line.trim() !== "");
  if (lines[start]?.trim() !== "---") return undefined;
  const fields = new Map<string, string>();
  for (let index = start + 1; index < Math.min(lines.length, start + LONGEST); index++) {
    const line = lines[index].trimEnd();
    if (line === "---" || line === "...")
      return fields.size > 0 ? { first: start + 1, last: index + 1, fields } : undefined;
    const [, name, value = ""] = FIELD.exec(line) ?? [];
    if (name && (!fields.has(name.toLowerCase()) || line.startsWith(name)))
      fields.set(name.toLowerCase(), oneLine(value).replace(/^(["'])(.*)\1$|^[>|][+-]?$/, "$2"));
    if (!name && fields.size === 0 && line !== "") return undefined;
  }
}
