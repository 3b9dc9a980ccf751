/**
 * Hand-offs in the log, as marks on the notebook. A copy on a screen leaves a short one, by which another device
 * takes the reply. Release 1 wrote a long one, with all ids. docs/reference/context.md has both forms.
 */

import { hashOf } from "../../log/format/ids.ts";
import { compareText, type MarkRecord, NOTEBOOK, oneOf } from "../../log/format/records.ts";
import { stampOf } from "../../log/format/spell.ts";
import type { Entry } from "../../log/state/entry.ts";
import { projectKeys } from "../../log/state/projects.ts";
import { perState, type State } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";
import type { Writer } from "../../log/writer.ts";
import { fingerprintOf } from "../../tree/ranking.ts";
import { summarisedOf } from "../../tree/summarised.ts";
import { HANDOFF_KINDS, type Handed, type Handoff } from "./handed.ts";

const KEY = "handoff";
const HALF = 4;

/** Gives the time of the copy. */
export function markCopy(writer: Writer, { kind, project, stamp }: Handed): number {
  // An answer goes under the stamp of the text that was asked about, whose mark must keep its time.
  if (kind === "answer") return writer.now;
  // A text of the past holds notes that are hidden today, so its hash must never agree.
  const hidden = kind === "past" ? "-".repeat(HALF) : hiddenHash(writer, project);
  return writer.mark({ target: NOTEBOOK, key: KEY, of: stamp, value: hashOf([project], HALF) + hidden })
    .written;
}

/** Names the journal notes that no summary in the project's context may speak of. */
export function hiddenHash(
  view: Omit<View, "day">,
  project: string | null,
  counts: (entry: Entry) => boolean = () => true,
): string {
  const hidden = [...new Set([project, null])].flatMap((key) => {
    const summarised = summarisedOf(view, key);
    return summarised.notes.filter((entry, at) => !summarised.has(at) && counts(entry));
  });
  return hashOf([fingerprintOf(hidden)], HALF);
}

const read = perState((state) => {
  const known: { handoffs?: Handoff[] } = {};
  state.onChange(({ records }) => {
    if (records.some((record) => record.type === "mark" && record.key === KEY)) known.handoffs = undefined;
  });
  return known;
});

/** In no order. */
export function markedHandoffs(state: State): readonly Handoff[] {
  const known = read(state);
  if (known.handoffs) return known.handoffs;
  const marks = [...state.marks.all(NOTEBOOK, KEY).values()];
  const projects = new Map([...projectKeys(state), null].map((key) => [hashOf([key], HALF), key]));
  const short = marks.flatMap((mark): Handoff[] => {
    const project = projects.get(mark.value.slice(0, HALF));
    if (isLong(mark) || project === undefined) return [];
    return [{ ...blank(mark), kind: "context", project, hiddenHash: mark.value.slice(HALF) }];
  });
  known.handoffs = [...short, ...readLong(marks.filter(isLong))];
  return known.handoffs;
}

function isLong({ value }: MarkRecord): boolean {
  return value.includes("/");
}

function blank({ of, line, written }: MarkRecord): Omit<Handoff, "kind" | "project"> {
  return { stamp: of.split(".")[0], at: stampOf(line), written, notes: [], blocks: [] };
}

/** `of` is `<stamp>.<milliseconds>.<part>`, and `value` is `<kind>/<items>/<project key>`. */
function readLong(marks: MarkRecord[]): Iterable<Handoff> {
  const handoffs = new Map<string, Handoff>();
  for (const mark of marks.sort((a, b) => compareText(a.of, b.of))) {
    const [kindName, items, ...key] = mark.value.split("/");
    const kind = oneOf(HANDOFF_KINDS, kindName);
    if (!kind) continue;
    const name = mark.of.slice(0, mark.of.lastIndexOf("."));
    const handoff = handoffs.get(name) ?? { ...blank(mark), kind, project: key.join("/") || null };
    handoffs.set(name, handoff);
    for (const item of items.split(",")) {
      const [id, fingerprint] = item.split("~");
      if (item === "+") handoff.partial = true;
      else if (fingerprint) handoff.blocks.push({ id, fingerprint });
      else if (item.startsWith("!")) handoff.withdrawn = [...(handoff.withdrawn ?? []), item.slice(1)];
      else if (item) handoff.notes.push(item);
    }
  }
  return handoffs.values();
}
