/** JSON and JSON Lines: the MCP memory server, mem0, Carryover's own export, and lists of objects like them. */
import { EXPORT_FORMAT } from "../../notes/exported.ts";
import { dateOfField } from "../dates/dates.ts";
import { laterDate, leadingDate } from "../dates/dating.ts";
import { hides, keyOf, retires } from "../flags.ts";
import {
  askDateOrder,
  type Content,
  emptyContent,
  type FileNote,
  oneLine,
  readEach,
  remark,
  skip,
  skipUnread,
  type TextFile,
  Unreadable,
} from "../reading.ts";
import { isClaudeAccount, readClaudeAccount } from "./claude-account.ts";
import { addFields, columnsOf, isRetired } from "./fields.ts";
import { isObject, type Json, lineOf, malformed, parsed, spelled, withLineNumbers } from "./json-values.ts";
import { addOwnRow, refuseNewer } from "./own-rows.ts";

const LISTS = ["results", "memories", "entities", "relations", "notes", "data", "items", "facts"];
/** Where the words are, if no field is called text. */
const DETAILS = "details decision detail summary value statement insight lesson learning".split(" ");
const PERSON = /^(?:user|actor|person)_?(?:id|name)?$/i;
/** What mem0's `get_all` gives unless it is asked for more. */
const MEM0_PAGE = 20;
const MAY_BE_MORE = `mem0 gives ${MEM0_PAGE} memories unless top_k is raised. If you have more, export them again.`;
const NOT_WHOLE = "this line is not whole JSON. It may be truncated; mend it or copy the file again.";
const COMMENT = /^\s*\/\//;
/** Bookkeeping of the tool that wrote the file. */
const UNWANTED = /^(?:\0line|immutable|structured_attributes|(?:agent|app|run|session)_?id)$/i;

export function isJson({ lines }: TextFile): boolean {
  const start = lines
    .slice(0, 50)
    .filter((line) => !COMMENT.test(line))
    .map((line) => line.slice(0, 200))
    .join("")
    .trimStart();
  return /^(?:\{\s*["}]|\[\s*(?:[{"]|\]\s*$|\[\s*[[{"]))/.test(start);
}

export async function readJson(file: TextFile): Promise<Content> {
  const { calendar, job } = file;
  const content = emptyContent("JSON");
  const lines = file.lines.map((line, index) =>
    COMMENT.test(line) ? (skip(content, "a comment.", index + 1) ?? "") : line,
  );
  const marked = withLineNumbers(lines);
  const first = lines.findIndex((line) => line.trim() !== "") + 1;
  const whole = parsed(marked.join("\n"));
  const items: { value: unknown; line: number }[] = [];
  if (whole !== undefined)
    for (const value of itemsOf(whole, content, first)) items.push({ value, line: first });
  else if (marked.slice(0, 20).some((line) => line.startsWith("{") && isObject(parsed(line)))) {
    for (const [index, line] of marked.entries()) {
      const value = line.trim() === "" ? undefined : parsed(line);
      if (value !== undefined) items.push({ value, line: index + 1 });
      else if (line.trim() !== "") skipUnread(content, NOT_WHOLE, index + 1);
    }
  } else throw malformed(lines);

  if (items.some(({ value }) => isClaudeAccount(value))) return readClaudeAccount(items, file);
  const isOwn = isObject(whole) && whole.format === EXPORT_FORMAT;
  if (isOwn) {
    refuseNewer(whole.version);
    content.format = "Carryover JSON";
  }
  const people = new Set(items.map(({ value }) => keyOf(personOf(value).normalize("NFKC"))));
  people.delete("");
  const unsaved = new Set<string>();
  const rows: [Json, FileNote][] = [];
  await readEach(items, job, ({ value, line: near }) => {
    const item = typeof value === "string" ? { text: value } : isObject(value) ? value : {};
    const line = lineOf(item, near);
    if (isOwn) return addOwnRow(content, item, line, calendar);
    if (addGraphItem(content, item, line, file)) return;
    const draft = addMemory(content, item, line, file, { namesPerson: people.size > 1, unsaved });
    if (draft) rows.push([item, draft]);
  });
  if (content.drafts.length === 0 && content.format === "JSON" && !content.question && items.length > 0)
    throw unknownShape(first);
  linkRows(rows);
  if (unsaved.size > 0)
    remark(content, `These fields are not saved: ${oneLine([...unsaved].join(", ")).slice(0, 300)}.`, first);
  if (
    content.format === "mem0 export" &&
    items.length === MEM0_PAGE &&
    !(isObject(whole) && "count" in whole)
  )
    remark(content, MAY_BE_MORE, first);
  return content;
}

function itemsOf(value: unknown, content: Content, line: number): unknown[] {
  if (!isObject(value)) return Array.isArray(value) ? value : [value];
  const lists = LISTS.filter((key) => Array.isArray(value[key]));
  if (lists.length === 0) return isObject(value.results) ? itemsOf(value.results, content, line) : [value];
  content.incomplete = Boolean(value.next || value.previous);
  if (value.next)
    remark(content, "This is one page of a longer export. Fetch the next page and import it too.", line);
  return lists.flatMap((key) => value[key]);
}

/** An entity or a relation of a knowledge graph. Each note names its entity. */
function addGraphItem(content: Content, item: Json, line: number, { calendar }: TextFile): boolean {
  const field = (...keys: string[]): string => oneLine(spelled(keys.map((key) => item[key]).find(Boolean)));
  const [from, to, relation] = [
    field("from", "source"),
    field("to", "target"),
    field("relationType", "relationship"),
  ];
  const [name, type] = [field("name").slice(0, 500), field("entityType").slice(0, 100)];
  if (!(from && to && relation) && !(name && (Array.isArray(item.observations) || item.type === "entity")))
    return false;
  const names = Object.keys(item);
  const struck = isRetired(
    names,
    names.map((key) => spelled(item[key])),
  );
  const stamp = (of: Json): string | undefined => {
    const keys = Object.keys(of);
    return dateOfField(spelled(of[keys[columnsOf(keys).date ?? -1]]), calendar)?.at;
  };
  const common = { line, shelf: "fact", at: stamp(item), struck, private: item.private === true } as const;
  if (from && to && relation) {
    content.drafts.push({
      ...common,
      text: `${from} ${relation.replaceAll("_", " ")} ${to}`,
      section: "Relations",
    });
  } else {
    const section = type ? `${name} (${type})` : name;
    const observations = [item.observations].flat().filter((observation) => oneLine(spelled(observation)));
    if (observations.length === 0) content.drafts.push({ ...common, text: section, section });
    for (const value of observations) {
      const fields = isObject(value) ? value : {};
      const observation = oneLine(spelled(fields.content ?? fields.text ?? value));
      const leading = leadingDate(observation, calendar);
      const { text, date } = leading.date && leading.text ? leading : laterDate(observation, calendar);
      if (date?.ambiguous) askDateOrder(content, date.spelling, line);
      else
        content.drafts.push({
          ...common,
          text: `${name}: ${text || observation}`,
          subject: `${name}:`,
          at: date?.at ?? stamp(fields) ?? common.at,
          section,
        });
    }
  }
  if (content.format === "JSON") content.format = "MCP memory";
  return true;
}

function addMemory(
  content: Content,
  item: Json,
  line: number,
  file: TextFile,
  { namesPerson, unsaved }: { namesPerson: boolean; unsaved: Set<string> },
): FileNote | undefined {
  const { metadata, ...own } = item;
  const fields = { ...(isObject(metadata) && stateOf(metadata)), ...own };
  const names = Object.keys(fields).filter(
    (key) => !UNWANTED.test(key) && (namesPerson || !PERSON.test(key)),
  );
  if (spelled(metadata)) unsaved.add("metadata");
  const columns = columnsOf(names);
  const details = columns.text === undefined ? DETAILS.find((key) => item[key]) : undefined;
  if (details) columns.text = names.indexOf(details);
  const said = item[names[columns.text ?? -1]];
  const text =
    details && Array.isArray(said) && said.every((part) => typeof part === "string")
      ? said.map((part) => part.replace(/(?<=[\p{L}\p{N}])$/u, ".")).join(" ")
      : said;
  if (typeof text !== "string" || isNoMemory(item, text))
    return skip(content, "an entry that is no memory.", line);
  const heading = details && ["topic", "summary"].find((key) => key !== details && names.includes(key));
  if (heading) columns.section ??= names.indexOf(heading);
  const values = names.map((name, column) =>
    column === columns.text ? text : PERSON.test(name) ? "" : spelled(fields[name]),
  );
  // Whom it is about, or the key of a value.
  const subject =
    values.push((namesPerson && personOf(item)) || (details === "value" ? spelled(item.key) : "")) - 1;
  if (values[subject] && values[subject] === item.key) values[names.indexOf("key")] = "";
  const draft = addFields(content, { names, columns, values, line, subject, unsaved }, file);
  if (draft && /^decisions?$/i.test(spelled(item.category))) draft.kind ??= "decision";
  if (draft && "memory" in item) {
    content.format = "mem0 export";
    // mem0 keeps what is so, and its date says when that was saved.
    if (draft.shelf === "journal") draft.shelf = "fact";
  }
  return draft;
}

/** Stores that know no retired or private memory leave that to each one's metadata. */
function stateOf(metadata: Json): Json {
  return Object.fromEntries(
    Object.entries(metadata).filter(([key, value]) =>
      [hides, retires].some((says) => says(keyOf(key), spelled(value))),
    ),
  );
}

/** A row may name the one that it outdates, or the one that outdates it. */
function linkRows(rows: readonly [Json, FileNote][]): void {
  const byId = new Map(rows.map(([{ id }, draft]) => [spelled(id), draft]));
  byId.delete("");
  const link = (older?: FileNote, newer?: FileNote): void => {
    // Only towards a row that is not linked on yet, which rules out cycles.
    if (older && older !== newer)
      Object.assign(older, { struck: true, successor: newer?.successor ? undefined : newer });
  };
  for (const [item, draft] of rows) {
    const newer = byId.get(spelled(item.superseded_by ?? item.supersededBy ?? item.replaced_by));
    if (newer) link(draft, newer);
    for (const id of [item.supersedes ?? item.replaces ?? []].flat()) link(byId.get(spelled(id)), draft);
  }
}

function personOf(item: unknown): string {
  if (!isObject(item)) return "";
  const key = Object.keys(item).find((name) => PERSON.test(name) && typeof item[name] !== "object");
  return key ? oneLine(spelled(item[key])) : personOf(item.metadata);
}

/** A package.json has a description too, and a chat's messages and ratings have content. */
function isNoMemory(item: Json, text: string): boolean {
  if ("leafUuid" in item || "parentUuid" in item) return true;
  if ("description" in item && ("version" in item || "$schema" in item)) return true;
  if (/^(?:user|assistant|system|tool|human)$/.test(spelled(item.role ?? item.sender)) && !("memory" in item))
    return true;
  return (
    ("rating" in item && "conversation_id" in item) || (/^[{[]/.test(text) && parsed(text) !== undefined)
  );
}

function unknownShape(line: number): Unreadable {
  return new Unreadable(
    "This JSON is of an unknown kind: it holds no list of memories. Import a mem0 export, an MCP memory file, or objects that have a “text”.",
    line,
  );
}
