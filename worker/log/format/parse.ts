import { MINUTE, parseTime } from "../../language/time.ts";
import { invalid } from "../../refusal.ts";
import { linesOf, WIDE } from "../rows.ts";
import {
  ALL_ATTRIBUTES,
  type Attribute,
  type Attributes,
  fileOfOlderLine,
  isImport,
  readValue,
  viaOfOlderLine,
} from "./attributes.ts";
import { unescapeText } from "./escape.ts";
import { isId } from "./ids.ts";
import { HOLDS, type LogRecord, NOTEBOOK, type NoteRecord, oneOf, type Position } from "./records.ts";

const PAIR = / *(!?[a-z][a-z0-9_.-]*)=(?:"((?:[^"\\]|\\.)*)"|([^ "]+))(?= |$)/y;
const TYPE = /^[a-z][a-z0-9-]*$/;
const NONE: readonly string[] = [];
const DECLARED = new Map<string, Attribute>(ALL_ATTRIBUTES);
const DEFAULTS = Object.fromEntries([
  ...ALL_ATTRIBUTES.map(([name, each]) => [name, each.default]),
  ["withheld", false],
]);

/** The start of a note's line as we write it. Its zone is never +00:00, and its `n` has no leading zero. */
const USUAL_START =
  /\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}(?:Z|[+-](?!00:00)\d\d:\d\d) note [0-9a-z]{16} n=(?:0|[1-9]\d{0,8})(?= )/y;
export const ZONE_AT = 23;

/** A note whose line can be spelled again from these parts, byte for byte. */
export interface UsualNote extends NoteRecord {
  /** The line between its `n` and its bar. Notes that say the same share the string. */
  spelled: string;
  /** The writer's, in minutes east of UTC. */
  offset: number;
}

/** Reads one line of the log. Throws InvalidInput with the cause. Only a usual note's record keeps `line` alive. */
export function parseLine(line: string): LogRecord {
  return parseUsualNote(line) ?? parseAnyLine(narrowCopy(line));
}

export function parseRow(row: string): LogRecord[] {
  const isWide = WIDE.test(row);
  return linesOf(row).map((line) => parseLine(isWide ? narrowCopy(line) : line));
}

let lastDay = { date: "?", zone: "?", start: Number.NaN, offset: 0 };

/** Nearly every line is one, so it is read by fixed places. Lines mostly come day by day. */
function parseUsualNote(line: string): UsualNote | undefined {
  USUAL_START.lastIndex = 0;
  if (!USUAL_START.test(line)) return undefined;
  const afterN = USUAL_START.lastIndex;
  const bar = line.indexOf(" | ", afterN);
  if (bar < 0 || bar + 3 === line.length || line.includes("\\", bar)) return undefined;
  const afterTime = line[ZONE_AT] === "Z" ? ZONE_AT + 1 : ZONE_AT + 6;
  if (!line.startsWith(lastDay.date) || !line.startsWith(lastDay.zone, ZONE_AT)) {
    const [date, zone] = [line.slice(0, 11), line.slice(ZONE_AT, afterTime)];
    const start = parseTime(`${date}00:00${zone}`);
    if (Number.isNaN(start)) return undefined;
    lastDay = { date, zone, start, offset: Math.round((parseTime(`${date}00:00Z`) - start) / MINUTE) | 0 };
  }
  const seconds = 3600 * digits(line, 11, 13) + 60 * digits(line, 14, 16) + digits(line, 17, 19);
  const written = lastDay.start + 1000 * seconds + digits(line, 20, ZONE_AT);
  const { attributes, at, spelled } = noteAttributes(line.slice(afterN, bar));
  const idAt = afterTime + " note ".length;
  return {
    type: "note",
    line,
    written,
    id: copyOf(line, idAt, idAt + 16),
    text: line.slice(bar + 3),
    n: digits(line, idAt + 16 + " n=".length, afterN),
    time: at ?? written,
    attributes,
    spelled,
    offset: lastDay.offset,
  };
}

function parseAnyLine(line: string): LogRecord {
  const afterTime = line.indexOf(" ");
  const bar = line.indexOf(" | ");
  const end = bar < 0 ? line.length : bar;
  const written = afterTime > 10 ? parseTime(line.slice(0, afterTime)) : Number.NaN;
  if (Number.isNaN(written)) throw malformed("it does not start with a time");
  const afterType = nextSpace(line, afterTime + 1, end);
  const afterId = nextSpace(line, afterType + 1, end);
  const type = line.slice(afterTime + 1, afterType);
  const id = line.slice(afterType + 1, afterId);
  const text = bar < 0 ? "" : unescapeText(line.slice(bar + 3));

  if (type === "note" || type === "erased") {
    if (!isId(id)) throw malformed("its id is not 16 letters and digits");
    if (type === "note" && text === "") throw malformed("the note has no text");
    const afterN = line.startsWith(" n=", afterId) ? nextSpace(line, afterId + 1, end) : afterId;
    const { attributes, at, n } = noteAttributes(line.slice(afterN, end));
    const number = afterN > afterId ? count(line.slice(afterId + 3, afterN)) : n;
    return { type, line, written, id, text, n: number, time: at ?? written, attributes };
  }
  if (type !== "mark" && type !== "signal" && type !== "summary") {
    if (!TYPE.test(type) || id === "") throw malformed("it names no record type and id");
    return { type: "unknown", line, written, id, text };
  }
  if (!isId(id) && !(type === "mark" && id === NOTEBOOK))
    throw malformed("its id is not 16 letters and digits");
  const pairs = parsePairs(line.slice(afterId, end));
  const [by, chat] = [pairs.get("by"), pairs.get("chat")];
  if (type === "signal") return { type, line, written, id, text, by, chat, once: pairs.get("once") ?? "" };
  if (type === "mark") {
    const [key, of, value] = [required(pairs, "key"), pairs.get("of") ?? "", pairs.get("value") ?? ""];
    return { type, line, written, id, text, by, chat, key, of, value, why: oneOf(HOLDS, pairs.get("why")) };
  }
  return {
    type,
    line,
    written,
    id,
    text,
    by,
    chat,
    project: pairs.get("project") || null,
    first: position(required(pairs, "first")),
    last: position(required(pairs, "last")),
    digest: required(pairs, "digest"),
    erased: ids(pairs.get("erased")),
    from: ids(pairs.get("from")),
  };
}

interface ReadAttributes {
  attributes: Attributes;
  at?: number;
  n: number;
  spelled: string;
}

/** Neighbouring lines mostly say the same, and sharing the result saves both time and memory. */
const recent = new Map<string, ReadAttributes>();
const recentValues = new Map<string, string>();

export function noteAttributes(given: string): ReadAttributes {
  const known = recent.get(given);
  if (known) return known;
  const source = copyOf(given, 0, given.length);
  const pairs = parsePairs(source);
  const attributes = { ...DEFAULTS };
  for (const [name, spelled] of pairs) {
    const declared = DECLARED.get(name);
    const value = declared && readValue(declared, shared(spelled));
    if (value !== undefined) attributes[name] = value;
    else if (declared?.type === "time") time(name, spelled);
    else if (declared?.type === "ids") ids(spelled);
    else if (name.startsWith("!")) attributes.withheld = true;
  }
  attributes.via ??= viaOfOlderLine(attributes);
  if (!attributes.file && isImport(attributes.via)) Object.assign(attributes, fileOfOlderLine(attributes));
  const at = attributes.at && parseTime(attributes.at);
  const read = { at, n: count(pairs.get("n") ?? "0"), spelled: source, attributes: attributes as Attributes };
  if (recent.size >= 512) for (const known of [recent, recentValues]) known.clear();
  recent.set(source, read);
  return read;
}

function shared(value: string): string {
  return recentValues.get(value) ?? (recentValues.set(value, value) && value);
}

function parsePairs(source: string): Map<string, string> {
  const pairs = new Map<string, string>();
  PAIR.lastIndex = 0;
  while (PAIR.lastIndex < source.length) {
    const from = PAIR.lastIndex;
    const match = PAIR.exec(source);
    if (!match) {
      const rest = source.slice(from).trim();
      if (rest === "") break;
      throw malformed(`“${rest.slice(0, 30)}” is not of the form name=value`);
    }
    pairs.set(match[1], unescapeText(match[2] ?? match[3]));
  }
  return pairs;
}

function digits(line: string, from: number, to: number): number {
  let value = 0;
  for (let at = from; at < to; at++) value = 10 * value + line.charCodeAt(at) - 48;
  return value;
}

/** A slice keeps its whole row alive. Joining makes a string of its own. */
function copyOf(text: string, from: number, to: number): string {
  return from === to ? "" : [text[from], text.slice(from + 1, to)].join("");
}

/** A slower copy, which takes one byte a character where it can, whatever its row takes. */
function narrowCopy(text: string): string {
  return JSON.parse(JSON.stringify(text));
}

function nextSpace(line: string, from: number, end: number): number {
  const space = line.indexOf(" ", from);
  return space < 0 || space > end ? end : space;
}

function time(name: string, value: string): number {
  const millis = parseTime(value);
  if (Number.isNaN(millis)) throw malformed(`its “${name}” is not a date`);
  return millis;
}

function count(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw malformed("its “n” is not a whole number");
  return Number(value);
}

function ids(value: string | undefined): readonly string[] {
  if (!value) return NONE;
  const list = value.split(",");
  if (!list.every(isId)) throw malformed("it lists an id that is not 16 letters and digits");
  return list;
}

function position(value: string): Position {
  const [when, n = "", id = ""] = value.split(",");
  if (!isId(id)) throw malformed("its range is not of the form time,n,id");
  return { time: time("range", when), n: count(n), id };
}

function required(pairs: Map<string, string>, name: string): string {
  const value = pairs.get(name);
  if (!value) throw malformed(`it lacks “${name}”`);
  return value;
}

function malformed(cause: string): Error {
  return invalid(`This is not a line of a Carryover log: ${cause}.`);
}
