/** What a file says about itself. Real front matter is often not valid YAML, so lines are matched. */
import { type Calendar, dateOfField, isUsable, type Spelled } from "../dates/dates.ts";
import { hides, keyOf, retires } from "../flags.ts";
import { oneLine } from "../reading.ts";
import { PROPERTY } from "./asides.ts";

const FIELD = /^(\s*)["']?([\p{L}\p{N}_$@][\p{L}\p{N}_. -]{0,40}?)["']?\s?[:=]\s*(.*)$/u;
const LONGEST = 200;

export class FrontMatter {
  /** Its `---` lines, counted from 1. Without any, both are 0. */
  first = 0;
  last = 0;
  /** By name in lower case and without signs, at any depth: `type` may stand under `metadata`. */
  private readonly fields = new Map<string, string>();

  constructor(lines: readonly string[]) {
    const start = lines.findIndex((line) => line.trim() !== "");
    const fence = lines[start]?.trim();
    if (fence === "---" || fence === "+++") this.readFenced(lines, start);
    // Logseq's are the properties that open a page.
    else
      for (const line of lines.slice(start, start + LONGEST)) {
        const [, , name, value = ""] = PROPERTY.exec(line) ?? [];
        if (!name) break;
        this.fields.set(keyOf(name), value.trim());
      }
  }

  /** The first of these fields that has a value. */
  field(...names: string[]): string {
    return names.map((name) => this.fields.get(name)).find(Boolean) ?? "";
  }

  date(calendar: Calendar, ...names: string[]): Spelled | undefined {
    return names
      .map((name) => dateOfField(this.field(name).replace(/^\[\[|\]\]$/g, ""), calendar))
      .find(isUsable);
  }

  get isPrivate(): boolean {
    return [...this.fields].some(([key, value]) => hides(key, value));
  }

  /** A project that is archived or inactive is still truly described. */
  get isRetired(): boolean {
    return [...this.fields].some(
      ([key, value]) => retires(key, value) && !/archived|inactive|rejected/i.test(value),
    );
  }

  /** YAML between `---`, or TOML between `+++`. */
  private readFenced(lines: readonly string[], start: number): void {
    const { fields } = this;
    let [key, isFolded] = ["", false];
    for (let index = start + 1; index < Math.min(lines.length, start + LONGEST); index++) {
      const line = lines[index].trimEnd();
      if (line === lines[start].trim() || line === "...") {
        if (fields.size > 0) [this.first, this.last] = [start + 1, index + 1];
        return;
      }
      const [, indent, name, value = ""] = (isFolded && /^\s/.test(line) ? null : FIELD.exec(line)) ?? [];
      const item = /^\s*- (.+)/.exec(line)?.[1];
      if (name) [key, isFolded] = [keyOf(name), /^[>|][+-]?$/.test(value)];
      if (name && (!fields.has(key) || indent === "")) fields.set(key, scalarOf(value));
      else if (item && key) fields.set(key, [fields.get(key), scalarOf(item)].filter(Boolean).join(", "));
      else if (key && !name && /^\s+[^\s#]/.test(line))
        fields.set(key, oneLine(`${fields.get(key)} ${line}`));
      else if (fields.size === 0 && line !== "" && !line.startsWith("#")) break;
    }
    fields.clear();
  }
}

/** Without its quotes and its comment. A `#` with a word right after it is a tag. */
function scalarOf(value: string): string {
  return oneLine(value)
    .replace(/(?<=^(?:true|false|yes|no)) #.*|(?:^| )# [^"']*$/i, "")
    .replace(/^(["'])(.*)\1$|^(?:[>|][+-]?|null|~)$/, "$2");
}
