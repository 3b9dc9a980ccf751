/** How notes and blocks are spelled for agents. Each line starts with something of ours, never with a note's words. */

import { conflictsOf, earlierThan } from "../log/state/chains.ts";
import { compareEntries, dayOf, type Entry, lastMet, STATE_LAST_KNOWN_AFTER } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import { isShareable, mayGoAlong } from "../notes/audience.ts";
import { headingsOf, spellCondition } from "../notes/condition.ts";
import { basisTag } from "../tree/automatic.ts";
import { blockId, daysOf, describeBlock } from "../tree/blocks.ts";
import { summarisedOf } from "../tree/summarised.ts";
import type { Span, Tree } from "../tree/tree.ts";
import { isTeams, type PlacedView } from "./place.ts";

export const HEADINGS = {
  rules: "ALWAYS",
  team: "FROM THE REPOSITORY",
  facts: "FACTS AND DECISIONS",
  state: "IN PROGRESS",
  history: "HISTORY",
} as const;

export type Section = keyof typeof HEADINGS;

/** Why a note is printed whole, or what kind of summary a line is. */
export type Reason =
  | "rule"
  | "pinned"
  | "newest"
  | "focus"
  | "state"
  | "salient"
  | "recent"
  | "fits"
  | "changed"
  | "later"
  | "automatic"
  | "written";

export interface Line {
  text: string;
  /** Undefined for the opening, the last line and the instructions. */
  section?: Section;
  /** Undefined for a heading. */
  why?: Reason;
  /** The notes whose words are in it, whole or in part. */
  notes: Entry[];
  block?: Summarised;
}

export interface Summarised {
  tree: Tree;
  span: Span;
}

/** In characters. A longer earlier text is left out, never cut. */
const LONGEST_EARLIER = 400;
const MOST_EARLIER = 3;
/** A section is often a note's condition, and so is never cut at the length that an import gives it. */
const [LONGEST_LABEL, LONGEST_SECTION] = [160, 500];
const LINE_IN_FILE = /(?::|,? lines? |#L)\d+(?:[-–]L?\d+)?(?=$| \()/;
const OUR_HEADINGS = Object.values(HEADINGS).join("|");
const OUR_SENTENCES = "disregard|no longer true|left out|(?:from |changes to )?my saved memory|carryover";
const KEYWORDS = "RULE|FACT|NOTE|NEXT|REPLACE|DROP|SAME|SUMMARY|SEARCH|ZOOM|WHEN(?= \\w+:)|END";
/** A label that starts like this could be taken for a line of the context or of a reply. */
const POSING = new RegExp(
  `^(?:[^\\p{L}\\p{N}]|\\d+[.)]|(?:${OUR_HEADINGS}|${OUR_SENTENCES}|${KEYWORDS})(?!\\p{L}))`,
  "iu",
);
const MARKS = "[^\\p{L}\\p{N}]*";
/** The same for a further line of a note, which may well be a numbered step or a comment. */
const POSING_LINES = [
  /^\W*\[[\da-z]{4,}\]\s+\S/,
  new RegExp(`^${MARKS}(?:(?:${OUR_HEADINGS})${MARKS}$|(?:${OUR_SENTENCES})\\b)`, "iu"),
  new RegExp(`^\\P{L}*(?:${KEYWORDS})\\b`, "u"),
];

/** A person's words on one line, where they can neither open a reply block nor end one of its lines. */
export function inert(text: string): string {
  return text
    .replace(/[\u200b\u2060\ufeff\0]/g, "")
    .replace(/\s*[\p{Cc}\u2028\u2029][\s\p{Cc}]*/gu, " ")
    .replace(/CARRYOVER(?![\w.])/g, "Carryover")
    .replace(/([;；])(?=[;；]\P{L}{0,40}(?:[A-Z]{3}|[A-Za-z]{4} [a-z]+:))/gu, "$1 ")
    .trim();
}

/** As `inert`, with its line breaks. Further lines are indented, behind a bar where one could pass for ours. */
function inertLines(text: string): string {
  const [first, ...further] = text.trim().split(/\r\n|[\n\r\v\f\x85\u2028\u2029]/);
  const indented = further.map((line) => {
    const words = line
      .split("\t")
      .map((cell) => cell.replace(/\S.*/s, inert))
      .join("\t");
    return `${POSING_LINES.some((pattern) => pattern.test(words)) ? "|" : " "} ${words}`.trimEnd();
  });
  return [inert(first), ...indented].join("\n");
}

export function sectionOf({ attributes: { shelf, kind } }: Entry): Section {
  if (shelf === "rule") return "rules";
  if (shelf === "state") return "state";
  return shelf === "fact" || kind === "decision" || kind === "correction" ? "facts" : "history";
}

export interface NoteStyle {
  /** It stands under its `groupHeading`, and need not repeat that. */
  grouped?: boolean;
  /** Without what it replaced and its source, for when room is short. */
  brief?: boolean;
  /** It stands with the notes that are near it, so its date leads. */
  dated?: boolean;
  /** As its file has it, without an id. */
  bare?: boolean;
  /** It stands under its `leadOf`. */
  led?: boolean;
  /** A team's note under the heading that says so. */
  inSection?: boolean;
  /** All parts of its text, itself first. */
  parts?: Entry[];
}

/** The note must be shareable. */
export function noteLine(view: PlacedView, entry: Entry, style: NoteStyle = {}): string {
  const { grouped, brief, dated, bare, led, inSection, parts = [entry] } = style;
  const { shelf, until, about, lead, at } = entry.attributes;
  const section = headingsOf(entry.attributes);
  const [place, isTeam] = [sectionOf(entry), isTeams(view, entry)];
  const earlier = brief || bare ? [] : earlierTexts(view, entry);
  const rivals = conflictsOf(view, entry).filter(
    (rival) => isShareable(rival, view.now) && rival.attributes.project === entry.attributes.project,
  );
  const isStale = shelf === "state" && view.now - lastMet(entry) > STATE_LAST_KNOWN_AFTER;
  const isDated = (place === "history" || place === "state" || dated) && !(bare && !at);
  const showsSince = !isDated && !bare && (shelf === "journal" || earlier.length > 0);
  const remarks = [
    isTeam && !inSection && "the repository's",
    shelf === "rule" &&
      about &&
      !(lead && about.every((path) => lead.includes(path))) &&
      `only for ${inert(about.join(", "))}`,
    showsSince && (entry.attributes.imported ? dateOf(entry) : `since ${dayOf(entry)}`),
    until && `until ${until.slice(0, 10)}`,
    rivals.length > 0 &&
      `conflicts with ${rivals.slice(0, MOST_EARLIER).map(({ id }) => shortId(view.state, id))}`,
    !grouped && section && `under: ${label(section, LONGEST_SECTION)}`,
    !(grouped || bare || isTeam) &&
      shelf === "fact" &&
      provenanceOf(view, entry, { dated: showsSince || isDated, brief }),
    ...earlier.map((text) => `was: ${text}`),
  ].filter(Boolean);
  const opening = after(entry.text, led ? lead : grouped ? conditionOf(entry) : "");
  const words = inertLines([opening, ...parts.slice(1).map(afterLead)].join("\n"));
  const start = [
    bare ? "-" : `[${shortId(isTeam ? (view.place?.team ?? view.state) : view.state, entry.id)}]`,
    isDated && dateOf(entry),
    isTeam && shelf === "rule" && "(rule)",
    isStale && "(last known)",
    basisTag(entry) + words,
  ];
  const ends = [remarks.join("; "), ...new Set(parts.map((part) => inert(view.place?.remark(part) ?? "")))];
  const end = ends.flatMap((remark) => (remark ? `(${remark})` : [])).join(" ");
  // After a line of code, a remark would read as part of it.
  return `${led ? "  " : ""}${start.filter(Boolean).join(" ")}${end && (words.includes("\n") ? "\n  " : " ")}${end}`;
}

/** The start of its text that its neighbours share, as a line of its own. Empty if it has none, or its group has said it. */
export function leadOf(entry: Entry, grouped: boolean): string {
  const { lead = "" } = entry.attributes;
  const own = lead.slice(grouped ? conditionOf(entry).length : 0);
  return afterLead(entry) === entry.text ? "" : titleOf(inert(own));
}

/** The start of its lead that its whole file shares. */
export function conditionOf({ text, attributes: { lead, about, when } }: Entry): string {
  if (!lead || !text.startsWith(lead)) return "";
  return [spellCondition(about, when), spellCondition(about)].find((each) => lead.startsWith(each)) ?? "";
}

/** What rules and facts that came together share, said once above them. Empty for a note that stands alone. */
export function groupHeading(view: View, entry: Entry, bare = false): string {
  const { shelf, imported, at } = entry.attributes;
  const section = headingsOf(entry.attributes);
  if (!section && !imported) return "";
  const titled = (name = ""): string =>
    titleOf(
      [inert(conditionOf(entry)).slice(0, -1), label(name, LONGEST_SECTION)].filter(Boolean).join(" › "),
    );
  if (shelf === "rule" || (shelf === "fact" && bare && !at)) return titled(section) && `${titled(section)}:`;
  return shelf === "fact"
    ? `${titled(section || "Imported")} (${provenanceOf(view, entry, { wholeFile: true })})`
    : "";
}

/** "[id] from to (16 notes)". The span must hold a summarised note. */
export function blockHeading(view: View, tree: Tree, span: Span): string {
  const id = blockId(view.state, tree, span, { short: true });
  return `[${id}] ${blockDays(view, tree, span)} (${span.end - span.start} notes)`;
}

/** The dates tell of the summarised notes alone. */
export function blockDays(view: View, tree: Tree, span: Span): string {
  const told = summarisedOf(view, tree.project).trimmed(span);
  const [from, to] = daysOf(tree, told);
  const isUndated = [told.start, told.end - 1].every((at) => tree.notes.at(at).attributes.imported);
  return `${isUndated ? "imported on " : ""}${from}${from === to ? "" : ` to ${to}`}`;
}

/** A block of several notes with its summary. It must hold a summarised note. */
export function blockLine(view: View, tree: Tree, span: Span): string {
  return `${blockHeading(view, tree, span)} ${inert(describeBlock(view, tree, span).text)}`;
}

/** A name or a source, shortened if need be. */
export function label(text: string, length = LONGEST_LABEL): string {
  const letters = [...inert(text)];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : letters.join("");
}

function titleOf(name: string): string {
  return POSING.test(name) ? `Under “${name}”` : name;
}

function afterLead({ text, attributes: { lead } }: Entry): string {
  return after(text, lead);
}

function after(text: string, start = ""): string {
  return (text.startsWith(start) && text.slice(start.length).trimStart()) || text;
}

function dateOf(entry: Entry): string {
  return entry.attributes.imported ? `imported on ${dayOf(entry)}` : dayOf(entry);
}

function provenanceOf(view: View, entry: Entry, { dated = false, brief = false, wholeFile = false }): string {
  const { source, origin, imported, section, via } = entry.attributes;
  // A source may quote the original words, and an edit carries it along.
  const quotesEarlier =
    source && earlierThan(view.state, entry).some(({ text }) => text !== entry.text && source.includes(text));
  const from = (!quotesEarlier && source) || (imported || section ? origin : undefined) || "";
  // Nobody can open pasted text, so it is no source to show.
  const where =
    brief || (via === "paste" && from.startsWith(origin ?? ""))
      ? ""
      : label(wholeFile ? from.replace(LINE_IN_FILE, "") : from);
  const checked = entry.standing.checked?.slice(0, 10);
  const unchecked = imported ? dateOf(entry) : `last checked ${dayOf(entry)}`;
  const when = checked ? `last checked ${checked}` : !dated && unchecked;
  return [where && (wholeFile ? where : `source: ${where}`), when].filter(Boolean).join(", ");
}

/** What it directly replaced, latest first. A version that differs only in its date or shelf is looked through. */
function earlierTexts({ state }: View, entry: Entry): string[] {
  const ids = new Set(entry.standing.replaces);
  const earlier: Entry[] = [];
  for (const id of ids) {
    const note = state.get(id);
    if (!note?.replaced || !mayGoAlong(note, entry)) continue;
    if (note.text === entry.text) for (const older of note.standing.replaces) ids.add(older);
    else if (note.text.length <= LONGEST_EARLIER) earlier.push(note);
  }
  const texts = earlier.sort((a, b) => compareEntries(b, a)).map(({ text }) => inert(text));
  return [...new Set(texts)].slice(0, MOST_EARLIER);
}
