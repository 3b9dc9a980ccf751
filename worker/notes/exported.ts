/** A note as Carryover's Markdown, JSON and CSV exports hold it. These names are a stored form: add, never change. */
import { formatTime } from "../language/time.ts";
import { type Attributes, attributesWhere, isWorded, spellValue } from "../log/format/attributes.ts";
import { escapeText, unescapeText } from "../log/format/escape.ts";
import { stampOf } from "../log/format/spell.ts";
import { type Entry, lastMet, statusOf } from "../log/state/entry.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { heldFor, hidingOf } from "./audience.ts";
import { isCandidate, isLesson } from "./lessons.ts";

export const EXPORT_FORMAT = "carryover-notes";
export const EXPORT_VERSION = 1;
/** CSV's name for `id`, by which the file is known as ours. It is the last column, so a row that is cut lacks it. */
export const ID_COLUMN = "carryover_id";

/** In Markdown, the fields stand in a comment that renderers hide. */
export const DETAILS = " <!-- carryover ";
export const NO_PROJECT = "Without a project";
const MARKUP = /[*`[\]<>&~|]|(?<![a-z\d])_|_(?![a-z\d])|^[-+#=]|(?<=^\d+)[.)]/gi;
const ESCAPE = /\\(?:u\{[0-9a-f]{1,4}\}|[nrt\\]|([*`[\]<>&~|_+#=.)-]))/g;
/** A spreadsheet runs a cell that starts with one of these. The apostrophe is among them so that guarding can be reversed. */
const FORMULA = /^[=+\-@＝＋－＠']/;

/** Not the agent's name, nor what holds in one checkout: a file cannot vouch for those. */
export const EXPORTED = attributesWhere(({ type }) => type !== "name" && type !== "ids").filter(
  ([name]) => name !== "file" && name !== "uncommitted",
);

export type OwnRow = ReturnType<typeof ownRowOf>;

export function ownRowOf(entry: Entry, { state, now }: View) {
  const { attributes, standing } = entry;
  const flag = (set: boolean): true | undefined => set || undefined;
  const [met, hiding] = [lastMet(entry), hidingOf(entry)];
  const exported = EXPORTED.map(([name, each]) => [
    name,
    (isWorded(each) ? spellValue(each, attributes[name]) : attributes[name]) || undefined,
  ]);
  return {
    text: entry.text,
    project: projectName(state, attributes.project) ?? undefined,
    ...(Object.fromEntries(exported) as Omit<Attributes, "project" | "replaces" | "by" | "withheld">),
    private: flag(hiding === "private" || hiding === "newer"),
    pinned: flag(standing.pinned),
    excluded: flag(
      (hiding !== undefined && !["private", "newer", "ended"].includes(hiding)) ||
        heldFor(entry) !== undefined,
    ),
    // Signals are not exported, so what they earned or kept alive is.
    confirmed: flag(standing.confirmed || (isLesson(entry) && !isCandidate(entry))),
    checked: attributes.shelf === "state" && met > entry.time ? formatTime(met, 0) : standing.checked,
    status: statusOf(entry, now),
    replaces: standing.replaces.length > 0 ? standing.replaces : undefined,
    written: stampOf(entry.line),
    n: entry.n,
    id: entry.id,
  };
}

export function guardCell(value: string): string {
  const escaped = escapeText(value);
  return FORMULA.test(escaped) ? `'${escaped}` : escaped;
}

export function unguardCell(cell: string): string {
  const trimmed = cell.trim();
  return unescapeText(trimmed.startsWith("'") && FORMULA.test(trimmed.slice(1)) ? trimmed.slice(1) : trimmed);
}

export function escapeMarkdown(text: string): string {
  return escapeText(text).replace(MARKUP, "\\$&");
}

export function unescapeMarkdown(text: string): string {
  return text.replace(ESCAPE, (whole, mark) => mark ?? unescapeText(whole));
}
