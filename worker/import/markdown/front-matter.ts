/** What a file says about itself. Real front matter is often not valid YAML, so lines are matched. */
import { type Calendar, dateOfField, type Spelled } from "../dates/dates.ts";
import { oneLine } from "../reading.ts";
import { PROPERTY } from "./asides.ts";

const FIELD = /^\s*([\w-]+):(?:\s+(.*))?$/;
const LONGEST = 200;
const YES = /^(?:true|yes|on|1)\b/i;
const NO = /^(?:false|no|off|0)\b/i;

export class FrontMatter {
  /** Its `---` lines, counted from 1. Without any, both are 0. */
  first = 0;
  last = 0;
  /** By name in lower case and without `_` or `-`, at any depth: `type` may stand under `metadata`. */
  private readonly fields = new Map<string, string>();

  constructor(lines: readonly string[]) {
    const start = lines.findIndex((line) => line.trim() !== "");
    if (lines[start]?.trim() === "---") this.readYaml(lines, start);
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
      .find((date) => date?.at || date?.ambiguous);
  }

  get isPrivate(): boolean {
    const says = (answer: RegExp, names: string): boolean =>
      names.split(" ").some((name) => answer.test(this.field(name)));
    return (
      says(YES, "private isprivate confidential sensitive secret hidden") ||
      says(NO, "public share shareable") ||
      says(
        /(?:^|[\s,["'#])(?:private|confidential|secret)(?![\w-])/i,
        "visibility privacy access sensitivity tags",
      )
    );
  }

  get isRetired(): boolean {
    return (
      YES.test(this.field("archived", "deprecated", "deleted", "obsolete")) ||
      /^(?:superseded|deprecated|obsolete|outdated|retired|deleted)\b/i.test(this.field("status")) ||
      !/^(?:|null|none|~|\[\])$/i.test(this.field("supersededby", "replacedby"))
    );
  }

  /** The paths to which Cursor, Claude Code, Copilot and Kiro confine a file of rules. */
  get paths(): string[] {
    if (YES.test(this.field("alwaysapply"))) return [];
    const listed = this.field("globs", "paths", "applyto", "filematchpattern").replace(/^\[|\]$/g, "");
    const paths = (listed.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((path) =>
      path.replace(/^[\s"']+|[\s"']+$/g, ""),
    );
    return paths.some((path) => /^[*/]+$/.test(path)) ? [] : paths.filter(Boolean);
  }

  private readYaml(lines: readonly string[], start: number): void {
    const { fields } = this;
    let key = "";
    for (let index = start + 1; index < Math.min(lines.length, start + LONGEST); index++) {
      const line = lines[index].trimEnd();
      if (line === "---" || line === "...") {
        if (fields.size > 0) [this.first, this.last] = [start + 1, index + 1];
        return;
      }
      const [, name, value = ""] = FIELD.exec(line) ?? [];
      const item = /^\s*- (.+)/.exec(line)?.[1];
      if (name) key = keyOf(name);
      if (name && (!fields.has(key) || line.startsWith(name)))
        fields.set(key, oneLine(value).replace(/^(["'])(.*)\1$|^[>|][+-]?$/, "$2"));
      else if (item && key) fields.set(key, [fields.get(key), item].filter(Boolean).join(", "));
      else if (fields.size === 0 && line !== "") break;
    }
    fields.clear();
  }
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, "");
}
