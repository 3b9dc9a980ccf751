/** Reads one line of a reply, whatever a chat made of its emphasis and brackets. */
import { BASES, type Basis } from "../log/format/records.ts";
import { BASIS, BASIS_WORDS, KEYWORDS, LEAD, MARKS } from "./pieces.ts";

export type NoteKeyword = "RULE" | "FACT" | "NOTE" | "NEXT";
export type Keyword = NoteKeyword | "REPLACE" | "DROP" | "SAME" | "WHEN" | "SUMMARY" | "SEARCH" | "ZOOM";

export interface Item {
  line: number;
  keyword: Keyword;
  /** In lower case, without brackets. */
  ids: string[];
  basis?: Basis;
  text: string;
  /** What a line that writes a note ends in. */
  when?: string;
}

const M = `[${MARKS}]{0,4}`;
const GAP = `[\\s${MARKS}]{0,12}`;
const COLON = "[:：]";
const DASH = "\\s[-–—]{1,2}(?=\\s)";
const SOME_BASIS = `[([]?${M}(${BASIS})${M}[)\\]]?`;
const ID_LIST = `[\\s\\w,;&+#.<>()[\\]\\\\${MARKS}-]`;

const START = new RegExp(`^(${LEAD})(${KEYWORDS})(?![\\p{L}\\p{N}])`, "iu");
const AFTER_NOTE_KEYWORD = new RegExp(
  `^(?:${GAP}${COLON}?${GAP}${SOME_BASIS}(?:${GAP}${COLON}|${M}${DASH}|(?<=[)\\]])(?=${M}\\s))|${GAP}${COLON}|${M}${DASH})`,
  "i",
);
const IDS_TO_COLON = new RegExp(`^(?:${M}${COLON})?${ID_LIST}{1,400}?(?:${COLON}|${DASH})`);
const FIRST_ID = new RegExp(`^${M}${COLON}?\\s*\\S*`);
const BASIS_WORD = new RegExp(`^(?:${BASIS})$`);
const OWN_MARKS = new RegExp(`[${MARKS}]{0,6}$`);
const PLACEHOLDER =
  /^(?:<|&lt;|\\<|\[)?(?:how I want things done|what is so|what happened|unfinished work|the whole new text|why it is no longer true|one line|tasks it matters for|tasks or symptoms)(?:\\?>|&gt;|\])?$|^(?:<|&lt;|\\<)query(?:\\?>|&gt;)$|^(?:\.{3}|…)$/i;
/** What an agent writes under a keyword for which it has nothing. */
const NOTHING =
  /^[([*_]{0,3}(?:none|nothing|n\/a|nil|null|no (?:new )?(?:rule|fact|note|item|task|change)s?|\p{Pd}{1,3})(?: (?:new|yet|so far|today|this (?:time|session|chat)|to (?:add|report|save|record|note))){0,3}[)\]*_.]{0,4}$/iu;
/** Ids are spelt without i, l, o and u, which few words of four letters do without. */
const ID = /\d|^[^ilou]{4,}$/;
const ID_PLACEHOLDER = /(?:<|&lt;|\[)(?:block )?id(?:\\?>|&gt;|\])/i;

const WHEN = /(?:^|(?<!&\w{2,4}(?=;))[\s;,|–—-]{1,4})(\(?)[*_]{0,3}WHEN[*_]{0,3}[:：][*_]{0,3}/;

/** Parts a text from the `WHEN: …` at its end. */
export function splitWhen(whole: string): { text: string; when?: string } {
  const found = WHEN.exec(whole);
  if (!found) return { text: whole };
  const said = whole.slice(found.index + found[0].length).trim();
  const when = found[1] ? said.replace(/\)\.?$/, "") : said;
  const isEmpty = when === "" || PLACEHOLDER.test(when) || NOTHING.test(when);
  return { text: whole.slice(0, found.index), when: isEmpty ? undefined : asMeant(when) };
}

/** `sure` lines cannot be prose or the wrapped rest of a line: capitals, and a colon where one belongs. */
export function startOfItem(text: string): "sure" | "maybe" | undefined {
  const start = START.exec(text);
  if (!start) return undefined;
  const keyword = start[2];
  const rest = text.slice(start[0].length);
  if (keyword !== keyword.toUpperCase()) return "maybe";
  if (isNoteKeyword(keyword)) return AFTER_NOTE_KEYWORD.test(rest) ? "sure" : "maybe";
  if (keyword === "SEARCH" || IDS_TO_COLON.test(rest)) return "sure";
  return keyword === "SAME" || keyword === "ZOOM" || !/\S\s+\S/.test(rest) ? "sure" : "maybe";
}

function isNoteKeyword(keyword: string): keyword is NoteKeyword {
  return ["RULE", "FACT", "NOTE", "NEXT"].includes(keyword);
}

export function writesNote(keyword: string): boolean {
  return isNoteKeyword(keyword) || keyword === "REPLACE";
}

export function isQuestion({ keyword }: Item): boolean {
  return keyword === "SEARCH" || keyword === "ZOOM";
}

/** Only a REPLACE means its ids together. */
export function oneForEachId(item: Item): Item[] {
  const splits = ["SAME", "DROP", "WHEN", "ZOOM"].includes(item.keyword) && item.ids.length > 1;
  return splits ? item.ids.map((id) => ({ ...item, ids: [id] })) : [item];
}

/** Takes text that `startOfItem` knows. A line that says "none", and one of the template that was not filled in, give no item. */
export function readItem(line: number, whole: string, closer: string): Item | "nothing" | "template" {
  const [start, lead, word] = START.exec(whole) as RegExpExecArray;
  const keyword = word.toUpperCase() as Keyword;
  const rest = whole.slice(start.length);
  const head = headOf(keyword, rest);
  const opened = stillOpen(`${OWN_MARKS.exec(lead)?.[0]} ${head}`);
  const body = unwrapped(rest.slice(head.length), opened, closer);
  const { text, when } = writesNote(keyword) ? splitWhen(body) : { text: body, when: undefined };
  const words: string[] = head.toLowerCase().match(/[0-9a-z]+(?:[.-]+[0-9a-z]+)*/g) ?? [];
  const ids = isNoteKeyword(keyword)
    ? []
    : idsAmong(words.filter((word) => word !== "and" && !BASIS_WORD.test(word)));
  const basis = BASES.find((each) =>
    words.some((word) => new RegExp(`^(?:${BASIS_WORDS[each]})$`).test(word)),
  );
  if (ID_PLACEHOLDER.test(head) && (text === "" || PLACEHOLDER.test(text))) return "template";
  // A chat that takes <placeholders> for tags leaves nothing of them.
  if (PLACEHOLDER.test(text) ? keyword !== "DROP" || ids.length === 0 : text === "" && ids.length === 0)
    return NOTHING.test(rest.trim()) ? "nothing" : "template";
  const namesNote = ids.some((id) => ID.test(id));
  const all = unwrapped(rest, opened, closer).replace(/^[\s:]+/, "");
  if (!namesNote && (NOTHING.test(text) || NOTHING.test(all))) return "nothing";
  return {
    line,
    keyword,
    ids,
    basis,
    text: PLACEHOLDER.test(text) || NOTHING.test(text) ? "" : asMeant(text),
    when,
  };
}

/** Up to the first word of prose. Where none looks like an id, the first word is taken for a mistyped one. */
function idsAmong(words: string[]): string[] {
  const first = words.findIndex((word) => ID.test(word));
  if (first < 0) return words.slice(0, 1);
  const prose = words.findIndex((word, at) => at > first && !ID.test(word));
  return [...new Set(words.slice(first, prose < 0 ? undefined : prose))];
}

/** Without the template's brackets and a chat's `snake\_case`, where neither can be the text's own. */
function asMeant(text: string): string {
  const words = /^<([^<>=\s]+(?: [^<>=\s]+){2,})>$/.exec(text)?.[1] ?? text;
  const unescaped = words.replace(/(?<=\p{L})\\_(?=[\p{L}\p{N}])/gu, "_");
  return /[\\`]/.test(unescaped) ? words : unescaped;
}

/** What stands between the keyword and the text. */
function headOf(keyword: Keyword, rest: string): string {
  if (isNoteKeyword(keyword)) return AFTER_NOTE_KEYWORD.exec(rest)?.[0] ?? "";
  if (keyword === "SEARCH") return new RegExp(`^${M}${COLON}`).exec(rest)?.[0] ?? "";
  const toColon = IDS_TO_COLON.exec(rest)?.[0];
  if (toColon === undefined && (keyword === "SAME" || keyword === "ZOOM")) return rest;
  return toColon ?? FIRST_ID.exec(rest)?.[0] ?? "";
}

/** The marks that were opened before the text and not closed there: each kind, with its length. */
function stillOpen(head: string): Map<string, number> {
  const open = new Map<string, number>();
  for (const [run] of head.matchAll(new RegExp(`([${MARKS}])\\1*`, "g"))) {
    if (!open.delete(kindOf(run[0]))) open.set(kindOf(run[0]), run.length);
  }
  return open;
}

function kindOf(mark = ""): string {
  return /["“”„«»]/.test(mark) ? '"' : /['‘’]/.test(mark) ? "'" : mark;
}

/** Takes off only the marks that close what the line opened, so the text's own ones stay. */
function unwrapped(body: string, open: Map<string, number>, closer: string): string {
  let text = body;
  const closes = (mark: string | undefined): boolean => {
    const left = open.get(kindOf(mark)) ?? 0;
    open.set(kindOf(mark), left - 1);
    return left > 0;
  };
  while (closes(text[0])) text = text.slice(1);
  text = text.trim();
  // The `;;` may have had emphasis of its own.
  if (closer && text.endsWith(` ${closer}`) && !(Number(open.get(kindOf(closer[0]))) > 0))
    text = text.slice(0, -closer.length).trimEnd();
  else for (const mark of closer) closes(mark);
  while (closes(text.at(-1))) text = text.slice(0, -1);
  return text
    .trim()
    .replace(/^“([^“”]+)”$/, "$1")
    .normalize("NFC");
}
