/** A note's attributes, each declared once. Parsing, spelling, marks, inheriting, schemas and exports follow this table. */
import { parseTime } from "../../language/time.ts";
import { BASES, IMPORTANCES, KINDS, SHELVES } from "./choices.ts";
import { isId } from "./ids.ts";

const VIAS = ["typed", "file", "paste", "chat"] as const;

interface Values {
  flag: boolean;
  time: string;
  ids: readonly string[];
  name: string;
  /** A person's words. A mark holds them in its text, so that erasing reaches them, and so does the check for secrets. */
  words: string;
  /** As `words`, a line each. */
  lines: readonly string[];
}

export interface Attribute {
  type: keyof Values | readonly string[];
  default?: unknown;
  /** A new version takes it over. */
  inherited?: true;
  /** No mark changes it: another value takes a new version. */
  fixed?: true;
  /** Carryover sets it, and no caller does. */
  internal?: true;
  /** An agent may set it, and this is its help in the tools and the command. */
  forAgents?: string;
}

/** In the order of a line. */
export const ATTRIBUTES = {
  project: { type: "name", default: null, inherited: true, fixed: true },
  shelf: {
    type: SHELVES,
    default: "journal",
    inherited: true,
    forAgents:
      "journal: what happened (default). rule: how the person wants things done. fact: what is so. state: unfinished work",
  },
  kind: { type: KINDS, default: "observation", inherited: true, forAgents: "" },
  importance: { type: IMPORTANCES, default: "normal", inherited: true },
  basis: { type: BASES, forAgents: "stated only if the person said it" },
  /** When it happened, if not when it was written: an instant or a bare date. */
  at: { type: "time", fixed: true },
  until: { type: "time", inherited: true, forAgents: "Last day on which it holds, YYYY-MM-DD" },
  private: { type: "flag", default: false, inherited: true },
  /** It came from a file that gave it no date, so its time says only when it was imported. */
  imported: { type: "flag", default: false, fixed: true, internal: true },
  /** An open task that does not expire by age. */
  stays: { type: "flag", default: false, internal: true },
  replaces: { type: "ids", default: [], fixed: true, forAgents: "Ids of the notes that it outdates" },
  topic: { type: "words", inherited: true },
  section: { type: "words", inherited: true },
  origin: { type: "words" },
  source: { type: "words", inherited: true, forAgents: "Where to check it, such as a file" },
  when: { type: "words", inherited: true, forAgents: "Tasks or symptoms it will matter for, in other words" },
  about: { type: "lines", inherited: true, forAgents: "Paths or globs it concerns" },
  /** How it came in. */
  via: { type: VIAS, fixed: true, internal: true },
  /** The file that it was imported from. One that lies in the project's repository starts with "./". */
  file: { type: "words", internal: true },
  /** Its line there, which orders the file's notes. */
  line: { type: "name", internal: true },
  /** Tells files of one name apart: a hash of where the file lies, or "#2". */
  place: { type: "name", fixed: true, internal: true },
  /** That of its file, if it stands above its section and may be its scope. */
  title: { type: "words", internal: true },
  /** The start of its text, which its neighbours share: a list's lead-in, or its file's condition. */
  lead: { type: "words", internal: true },
  /** "k3f9x2 2/3": the second of three parts of one text, which are given together or not at all. */
  part: { type: "words", internal: true },
  /** It opens or closes its section, and goes along with any note there, whose condition or exception it may be. */
  governs: { type: "flag", internal: true },
  /** What the checkout stood on when it was written, or last said again. Its references are derived from that. */
  commit: { type: "name", internal: true },
  /** What the checkout held more or less of than that commit, among the things that it names: "+1 src/new.ts". */
  uncommitted: { type: "lines", internal: true },
  /** The branch on which an agent found it, unless that was the default one. */
  branch: { type: "name", internal: true },
  /** The agent that wrote it by itself. */
  by: { type: "name", fixed: true, internal: true },
  /** Tells that agent's chats apart. */
  chat: { type: "name", fixed: true, internal: true },
} as const satisfies Record<string, Attribute>;

type Table = typeof ATTRIBUTES;
export type AttributeName = keyof Table;
/** The names of the attributes that are declared so. */
export type NameWith<Declared> = {
  [Name in AttributeName]: Table[Name] extends Declared ? Name : never;
}[AttributeName];
export type ValueOf<Name extends AttributeName> = Table[Name]["type"] extends infer Type
  ? Type extends readonly string[]
    ? Type[number]
    : Values[Type & keyof Values] | (Table[Name] extends { default: null } ? null : never)
  : never;

/** What a note's line says beside its text. Notes with equal attributes share one object: never mutate it. */
export type Attributes = { readonly [Name in NameWith<{ default: unknown }>]: ValueOf<Name> } & {
  readonly [Name in AttributeName]?: ValueOf<Name>;
} & {
  /** It carries a must-understand attribute that this version does not know. */
  readonly withheld: boolean;
};

export function attributesWhere(test: (attribute: Attribute) => unknown): [AttributeName, Attribute][] {
  return (Object.entries(ATTRIBUTES) as [AttributeName, Attribute][]).filter(([, each]) => test(each));
}

export const ALL_ATTRIBUTES = attributesWhere(() => true);
export const MARKED_ATTRIBUTES = attributesWhere(({ fixed }) => !fixed);
export const WORDED = attributesWhere(isWorded).map(([name]) => name);

export function isWorded({ type }: Attribute): boolean {
  return type === "words" || type === "lines";
}

/** Undefined if this is no value of its type. */
export function readValue({ type }: Attribute, spelled: string): unknown {
  if (typeof type !== "string") return type.find((choice) => choice === spelled);
  // Any spelling but "no" counts: a typo must not hand a private note out.
  if (type === "flag") return spelled !== "no";
  if (type === "time") return Number.isNaN(parseTime(spelled)) ? undefined : spelled;
  if (type === "ids") return spelled.split(",").every(isId) ? spelled.split(",") : undefined;
  return (type === "lines" ? spelled.match(/.+/g) : spelled) || undefined;
}

/** Empty for none, and for a default. */
export function spellValue(attribute: Attribute, value: unknown): string {
  if (!value || value === attribute.default) return "";
  return value === true
    ? "yes"
    : Array.isArray(value)
      ? value.join(attribute.type === "ids" ? "," : "\n")
      : String(value);
}

/** The migration of lines from before `via`: an import named its file in origin and source, a reply left its stamp. */
export function viaOfOlderLine({ origin, source, by }: Partial<Attributes>): Attributes["via"] {
  if (!origin || by) return undefined;
  const file = /^(.*?):\d+(?: \(|$)/s.exec(source ?? "")?.[1];
  if (file !== undefined && origin.startsWith(file)) return file === "pasted.md" ? "paste" : "file";
  return /^(?:[0-9a-hjkmnp-tv-z]{3}|reply)$/.test(origin) ? "chat" : undefined;
}

/** The same for lines from before `file`, `line` and `place`. */
export function fileOfOlderLine({ origin = "", source = "" }: Partial<Attributes>): Partial<Attributes> {
  const [, file, line] = /^(.*?):(\d+)(?: \(|$)/s.exec(source) ?? [];
  const [, copy, place = copy] = /(?: (#\d+))?(?: @(\w{6}))?$/.exec(origin.slice(-20)) ?? [];
  return { file, line, place };
}

export function isImport(via: Attributes["via"]): boolean {
  return via === "file" || via === "paste";
}
