/** The order of a section's lines, and the headings between them. */
import { groupedBy } from "../grouped.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import { HEADINGS, type Line, label, type Section } from "./lines.ts";

export interface Item {
  section: Section;
  /** Where it stands in time. */
  at: Entry;
  /** Its `groupHeading`. */
  group: string;
  /** Its heading leaves out the steps that it shares with the one above. */
  nests?: boolean;
  lines: Line[];
  /** The lead-in that it shares with its neighbours, and its line without that. */
  led?: { lead: string; text: string };
}

/** Oldest first. Groups come after the notes that stand alone, which would else seem to be in one. A file keeps its order. */
export function layOut(section: Section, items: Item[]): Line[] {
  if (items.length === 0) return [];
  const heading = (text: string): Line => ({ text, section, notes: [] });
  const fileOf = ({ at: { attributes } }: Item): string | undefined =>
    section === "history" || section === "team"
      ? undefined
      : attributes.file && `${attributes.file}\0${attributes.place}`;
  const sorted = items.toSorted(compareItems);
  const loose = sorted.filter((item) => !fileOf(item)).sort((a, b) => Number(!!a.group) - Number(!!b.group));
  const groups = groupedBy(loose, ({ group }) => group).values();
  const files = [...groupedBy(sorted.filter(fileOf), fileOf).values()];
  const ordered = [...groups, ...files.map((list) => list.sort((a, b) => lineOf(a) - lineOf(b)))].flat();
  const isLedAs = (item: Item, other?: Item): boolean =>
    item.led !== undefined && item.led.lead === other?.led?.lead && item.group === other.group;
  const lines = [heading(""), heading(HEADINGS[section])];
  /** The file that the last heading names. */
  let named: string | undefined;
  for (const [at, item] of ordered.entries()) {
    const [before, { group, led, nests }] = [ordered[at - 1], item];
    const leavesNamedFile = named !== undefined && named !== fileOf(item);
    if (group !== (before?.group ?? "") || leavesNamedFile) {
      named = group ? undefined : fileOf(item);
      const title = nests ? differing(group, before?.group) : group;
      lines.push(heading(title || `From ${label(item.at.attributes.file ?? "")}:`));
    }
    const isLed = led && (isLedAs(item, before) || isLedAs(item, ordered[at + 1]));
    if (isLed && !isLedAs(item, before)) lines.push(heading(led.lead));
    lines.push(...(isLed ? [{ ...item.lines[0], text: led.text }] : item.lines));
  }
  return lines;
}

/** "A › B › D:" below "A › B › C:" is "›› D:". */
export function differing(heading: string, above = ""): string {
  const [steps, before] = [heading.split(" › "), above.replace(/:$/, "").split(" › ")];
  const shared = steps.findIndex((step, at) => at === steps.length - 1 || step !== before[at]);
  return `${"›".repeat(shared)} ${steps.slice(shared).join(" › ")}`.trimStart();
}

function lineOf({ at }: Item): number {
  return Number(at.attributes.line) || 0;
}

/** A block stands before a note that is printed from within it. */
function compareItems(a: Item, b: Item): number {
  const [first, second] = [a.lines[0], b.lines[0]];
  if (a.at !== b.at) return compareEntries(a.at, b.at);
  if (first.block || second.block) return first.block ? -1 : 1;
  return compareEntries(first.notes[0], second.notes[0]);
}
