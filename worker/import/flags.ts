/** What a named field says of its note, in a row and in front matter alike. Keys are lower-case letters and digits. */
import type { Shelf } from "../log/format/records.ts";

export const NO = /^(?:|no|n|false|off|0|nein|non|nee|falsch|faux|falso|onwaar|ложь|public)$/i;
const EMPTY = /^(?:|null|none|nil|-|~|\[\])$/i;
const HIDES = /^(?:is)?(?:private?|confidential|sensitive|secret|hidden)$/;
const SHOWS = /^(?:is)?(?:public|share|shareable)$/;
const SORTS = /^(?:visibility|privacy|access|sensitivity|tags?|categor(?:y|ies)|labels?)$/;
const HIDDEN = /(?:^|[\s,["'#])(?:private|confidential|secret)(?![\w-])/i;
const RETIRED =
  /^(?:replaced|retracted|superseded|deleted|expired|archived|inactive|disabled|obsolete|outdated|deprecated|retired|invalid(?:ated)?|forgotten|removed|revoked|rejected|stale)(?: by\b.*)?$/i;
/** A row of a table may truly say that something is deprecated; these say that the row itself is over. */
export const ENDED = /^(?:replaced|retracted|superseded|deleted|expired|outdated|obsolete)$/i;
const LIVE = /^(?:is)?(?:active?|aktiv|actif|current|valid|enabled|latest)$/;

export function keyOf(name: string): string {
  return name
    .slice(0, 60)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\p{N}]/gu, "");
}

/** Any spelling but a plain no hides a note. */
export function hides(key: string, value: string): boolean {
  if (EMPTY.test(value)) return false;
  if (HIDES.test(key)) return !NO.test(value);
  return SHOWS.test(key) ? NO.test(value) && !/public/i.test(value) : SORTS.test(key) && HIDDEN.test(value);
}

/** `active: false`, `state: archived`, `superseded_by: m2`, `deleted_at: 2026-01-05`. */
export function retires(key: string, value: string): boolean {
  if (EMPTY.test(value)) return false;
  if (LIVE.test(key)) return NO.test(value);
  if (key === "state" || key === "status") return RETIRED.test(value);
  return RETIRED.test(key.replace(/^is|(?:by|byid|at|on)$/g, "")) && key !== "invalidat" && !NO.test(value);
}

/** A field that only says whether its note is private or current. */
export function isFlag(key: string): boolean {
  return HIDES.test(key) || SHOWS.test(key) || LIVE.test(key) || key === "supersedes" || retires(key, "yes");
}

/** The tags and types that name a shelf. */
export const SHELF_TAGS = new Map<string, Shelf>([
  ...["rule", "preference", "instruction", "lesson", "feedback"].map((tag): [string, Shelf] => [tag, "rule"]),
  ["fact", "fact"],
]);

/** The fields that confine a rule to some paths. */
export const PATH_FIELDS = ["globs", "paths", "applyto", "filematchpattern"];

/** None, if one of them stands for all. */
export function pathsIn(value: string): string[] {
  const listed = value.replace(/^\[|\]$/g, "").match(/(?:\{[^{}]*\}|[^,])+/g) ?? [];
  const paths = listed.map((path) => path.replace(/^[\s"']+|[\s"']+$/g, ""));
  return paths.some((path) => /^[*/]+$/.test(path)) ? [] : paths.filter(Boolean);
}
