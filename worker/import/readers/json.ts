/** JSON and JSON Lines: the MCP memory server, mem0, Carryover's own export, and lists of objects like them. */
import { inSlices } from "../../jobs/slices.ts";
import type { Calendar } from "../dates/dates.ts";
import { laterDate, leadingDate } from "../dates/dating.ts";
import { standingShelf } from "../item.ts";
import { LIMITS, tooDeep } from "../limits.ts";
import {
  askDateOrder,
  type Content,
  emptyContent,
  oneLine,
  skip,
  skipUnread,
  type TextFile,
  Unreadable,
} from "../reading.ts";
import { addFields, columnsOf } from "./fields.ts";
import { addOwnRow, EXPORT_FORMAT, refuseNewer } from "./own-rows.ts";

type Json = Record<string, unknown>;

/** The key under which each object is told its line. */
const LINE = "\u0000line";
const LISTS = ["results", "memories", "entities", "relations", "notes", "data", "items", "facts"];
const COMMENT = /^\s*\/\//;
/** Bookkeeping of the tool that wrote the file. */
const UNWANTED = /^(?:\0line|id|hash|score|embedding|vector|immutable|structured_attributes)$/;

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
      if (line.trim() === "") continue;
      const value = parsed(line);
      if (value === undefined)
        skipUnread(
          content,
          "this line is not whole JSON. It may be truncated; mend it or copy the file again.",
          index + 1,
        );
      else items.push({ value, line: index + 1 });
    }
  } else throw malformed(lines);

  const isOwn = isObject(whole) && whole.format === EXPORT_FORMAT;
  if (isOwn) {
    refuseNewer(whole.version);
    content.format = "Carryover JSON";
  }
  const people = new Set(items.map(({ value }) => personOf(value)).filter(Boolean));
  const read = (from: number, to: number): void => {
    for (const { value, line: near } of items.slice(from, to)) {
      const item = typeof value === "string" ? { text: value } : isObject(value) ? value : {};
      const line = typeof item[LINE] === "number" ? item[LINE] : near;
      if (isOwn)
        addOwnRow(
          content,
          Object.fromEntries(Object.entries(item).map(([key, field]) => [key, spelled(field)])),
          line,
          calendar,
        );
      else if (!addGraphItem(content, item, line, calendar))
        addMemory(content, item, line, calendar, people.size > 1);
    }
  };
  await inSlices(items.length, read, { job, step: "Reading" });
  if (content.drafts.length === 0 && content.format === "JSON" && !content.question && items.length > 0)
    throw unknownShape(items[0].value, first);
  return content;
}

function itemsOf(value: unknown, content: Content, line: number): unknown[] {
  if (!isObject(value)) return Array.isArray(value) ? value : [value];
  const lists = LISTS.filter((key) => Array.isArray(value[key]));
  if (lists.length === 0) return isObject(value.results) ? itemsOf(value.results, content, line) : [value];
  content.incomplete = Boolean(value.next || value.previous);
  if (value.next)
    content.skipped.push({
      line,
      message: "This is one page of a longer export. Fetch the next page and import it too.",
    });
  return lists.flatMap((key) => value[key]);
}

/** An entity or a relation of a knowledge graph. Each note names its entity. */
function addGraphItem(content: Content, item: Json, line: number, calendar: Calendar): boolean {
  const field = (...keys: string[]): string => oneLine(spelled(keys.map((key) => item[key]).find(Boolean)));
  const [from, to, relation] = [
    field("from", "source"),
    field("to", "target"),
    field("relationType", "relationship"),
  ];
  const [name, type] = [field("name").slice(0, 500), field("entityType").slice(0, 100)];
  if (from && to && relation) {
    content.drafts.push({
      text: `${from} ${relation.replaceAll("_", " ")} ${to}`,
      line,
      shelf: "fact",
      section: "Relations",
    });
  } else if (name && (Array.isArray(item.observations) || item.type === "entity")) {
    const section = type ? `${name} (${type})` : name;
    const observations = [item.observations].flat().map((observation) => oneLine(spelled(observation)));
    if (!observations.some(Boolean)) content.drafts.push({ text: section, line, shelf: "fact", section });
    for (const observation of observations.filter(Boolean)) {
      const leading = leadingDate(observation, calendar);
      const { text, date } = leading.date && leading.text ? leading : laterDate(observation, calendar);
      if (date?.ambiguous) askDateOrder(content, date.spelling, line);
      else
        content.drafts.push({
          text: `${name}: ${text || observation}`,
          line,
          at: date?.at,
          shelf: "fact",
          section,
        });
    }
  } else return false;
  if (content.format === "JSON") content.format = "MCP memory";
  return true;
}

function addMemory(
  content: Content,
  item: Json,
  line: number,
  calendar: Calendar,
  namesPerson: boolean,
): undefined {
  const names = Object.keys(item).filter((key) => !UNWANTED.test(key));
  const columns = columnsOf(names);
  if (typeof item[names[columns.text ?? -1]] !== "string" || isManifest(item))
    return skip(content, "an entry without a “memory” or “text”.", line);
  const values = names.map((name) => spelled(item[name]));
  const draft = addFields(content, { names, columns, values, line }, calendar);
  if (!draft || !("memory" in item)) return;
  content.format = "mem0 export";
  // mem0 keeps what is so, and its date says when that was saved.
  draft.shelf = standingShelf(draft.text);
  if (namesPerson && item.user_id) draft.text = `${oneLine(spelled(item.user_id))}: ${draft.text}`;
}

function personOf(item: unknown): string {
  const name = isObject(item) ? spelled(item.user_id) : "";
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A package.json has a description too. */
function isManifest(item: Json): boolean {
  return "description" in item && ("version" in item || "$schema" in item);
}

function spelled(value: unknown): string {
  if (Array.isArray(value)) return value.map(spelled).join(", ");
  if (!isObject(value)) return String(value ?? "");
  return Object.entries(value)
    .flatMap(([key, inner]) => (key === LINE ? [] : `${key}=${spelled(inner)}`))
    .join(", ");
}

/** JSON.parse tells no positions, so each object gets its line as a first field. This also checks the nesting. */
function withLineNumbers(lines: readonly string[]): string[] {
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

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Engines word their errors differently; where one names no place, the end is the likeliest. */
function malformed(lines: readonly string[]): Unreadable {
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

function unknownShape(item: unknown, line: number): Unreadable {
  const isChat = isObject(item) && ("mapping" in item || "chat_messages" in item);
  const message = isChat
    ? "This file holds whole conversations, not memories. Ask the assistant to list what it remembers, and paste the answer."
    : "This JSON is of an unknown kind: it holds no list of memories. Import a mem0 export, an MCP memory file, or objects that have a “text”.";
  return new Unreadable(message, line);
}

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
