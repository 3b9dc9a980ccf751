/**
 * The record of what was handed to agents: marks on the notebook that hold ids, never text.
 * `of` is `<stamp>.<milliseconds>.<part>` and `value` is `<kind>/<items>/<project key>`, where an item is
 * a note's id, `!` and the id of a withdrawn note, `<block id>~<fingerprint>`, or `+` for "some notes were left out".
 */

import { compareText, type MarkRecord, NOTEBOOK, oneOf } from "../log/format/records.ts";
import { stampOf } from "../log/format/spell.ts";
import type { Entry } from "../log/state/entry.ts";
import { perState, type State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { blockId, blocksWithId } from "../tree/blocks.ts";
import { summarisedOf } from "../tree/summarised.ts";
import type { Span, Tree } from "../tree/tree.ts";
import { isTouchedSince } from "./touched.ts";

const KEY = "handoff";
const ITEMS_LENGTH = 14_000;
const UNRECORDED_KEPT = 32;
const KINDS = ["context", "past", "changes", "summaries", "answer", "folder"] as const;

export type HandoffKind = (typeof KINDS)[number];

export interface HandedBlock {
  /** With full ids. */
  id: string;
  /** Of the notes that were summarised under it. */
  fingerprint: string;
}

/** What a text for an agent holds. */
export interface Handed {
  kind: HandoffKind;
  /** The project's key. */
  project: string | null;
  stamp: string;
  /** The notes whose words are in it, whole or in part. */
  notes: string[];
  blocks: HandedBlock[];
  /** The notes that it tells the agent to disregard. */
  withdrawn?: string[];
  /** Some shareable notes were neither printed nor under a summary. */
  partial?: boolean;
}

export interface Handoff extends Handed {
  /** With the writer's offset. */
  at: string;
  written: number;
}

export function handedBlock(view: Omit<View, "day">, tree: Tree, span: Span): HandedBlock {
  return {
    id: blockId(view.state, tree, span),
    fingerprint: summarisedOf(view, tree.project).fingerprint(span),
  };
}

export function recordHandoff(writer: Writer, handed: Handed): void {
  const items = [
    ...(handed.partial ? ["+"] : []),
    ...handed.blocks.map(({ id, fingerprint }) => `${id}~${fingerprint}`),
    ...handed.notes,
    ...(handed.withdrawn ?? []).map((id) => `!${id}`),
  ];
  const parts = [""];
  for (const item of items) {
    const last = parts.length - 1;
    if (parts[last].length + item.length > ITEMS_LENGTH) parts.push(item);
    else parts[last] += parts[last] ? `,${item}` : item;
  }
  for (const [index, part] of parts.entries()) {
    const [of, value] = [
      `${handed.stamp}.${writer.now}.${index}`,
      `${handed.kind}/${part}/${handed.project ?? ""}`,
    ];
    writer.mark({ target: NOTEBOOK, key: KEY, of, value });
  }
}

const recorded = perState((state) => {
  const known: { handoffs?: Handoff[] } = {};
  state.onChange(({ records }) => {
    if (records.some((record) => record.type === "mark" && record.key === KEY)) known.handoffs = undefined;
  });
  return known;
});

/** Latest first. */
export function handoffsOf(state: State): readonly Handoff[] {
  const known = recorded(state);
  known.handoffs ??= readHandoffs([...state.marks.all(NOTEBOOK, KEY).values()]);
  return known.handoffs;
}

const unrecorded = perState((): Handed[] => []);

/** A script's context leaves no record, yet while the app stays open its reply can be checked like any other. */
export function rememberUnrecorded(state: State, handed: Handed): void {
  const kept = unrecorded(state.present ?? state);
  kept.unshift(handed);
  kept.splice(UNRECORDED_KEPT);
}

/** The latest with this stamp; of this project, if one is given. */
export function handoffByStamp(state: State, stamp: string, project?: string | null): Handed | undefined {
  const matches = (handed: Handed): boolean =>
    handed.stamp === stamp && (project === undefined || handed.project === project);
  return handoffsOf(state).find(matches) ?? unrecorded(state).find(matches);
}

/** Where a handed block lies today. Undefined once the log lacks one of its ends. */
export function spanOfHanded(state: State, { id }: HandedBlock): { tree: Tree; span: Span } | undefined {
  return blocksWithId(state, id)[0];
}

/**
 * Whether the notes under a span are no longer those that the agent was shown, so that a summary which it
 * wrote must not be taken. A span within a handed block answers for that whole block.
 */
export function changedSinceHandoff(
  view: Omit<View, "day">,
  handed: Handed,
  tree: Tree,
  span: Span,
): boolean {
  const summarised = summarisedOf(view, tree.project);
  const blockChanged = handed.blocks.some((block) => {
    const found = spanOfHanded(view.state, block);
    if (found?.tree !== tree || found.span.end <= span.start || found.span.start >= span.end) return false;
    return summarised.fingerprint(found.span) !== block.fingerprint;
  });
  const noteWent = (id: string): boolean => {
    const entry = view.state.get(id);
    const position = entry ? summarised.positionOf(entry) : -1;
    return (
      position >= span.start &&
      position < span.end &&
      entry?.attributes.shelf === "journal" &&
      !summarised.has(position)
    );
  };
  return blockChanged || handed.notes.some(noteWent);
}

/** The hand-offs that held a note's words, or only a summary that stood for it; latest first. */
export function handoffsOfNote(view: View, entry: Entry): { handoff: Handoff; quoted: boolean }[] {
  const { project } = entry.attributes;
  const summarised = summarisedOf(view, project);
  const position = summarised.positionOf(entry);
  const isSummarised = position >= 0 && summarised.has(position);
  const stoodFor = (block: HandedBlock, time: number): boolean => {
    const found = spanOfHanded(view.state, block);
    if (found?.tree.project !== project || position < found.span.start || position >= found.span.end)
      return false;
    if (summarised.fingerprint(found.span) === block.fingerprint) return isSummarised;
    return entry.written <= time && isSummarised !== isTouchedSince(view, entry, time);
  };
  return handoffsOf(view.state).flatMap((handoff) => {
    const quoted = handoff.notes.includes(entry.id);
    const held = quoted || handoff.blocks.some((block) => stoodFor(block, handoff.written));
    return held ? [{ handoff, quoted }] : [];
  });
}

function readHandoffs(marks: MarkRecord[]): Handoff[] {
  const handoffs = new Map<string, Handoff>();
  for (const { of, value, line, written } of marks.sort((a, b) => compareText(a.of, b.of))) {
    const [kindName, items = "", ...key] = value.split("/");
    const kind = oneOf(KINDS, kindName);
    if (!kind) continue;
    const name = of.slice(0, of.lastIndexOf("."));
    const handoff: Handoff = handoffs.get(name) ?? {
      kind,
      project: key.join("/") || null,
      stamp: name.split(".")[0],
      at: stampOf(line),
      written,
      notes: [],
      blocks: [],
    };
    handoffs.set(name, handoff);
    for (const item of items.split(",")) readItem(handoff, item);
  }
  return [...handoffs.values()].sort((a, b) => b.written - a.written || compareText(a.stamp, b.stamp));
}

function readItem(handoff: Handoff, item: string): void {
  const [id, fingerprint] = item.split("~");
  if (item === "+") handoff.partial = true;
  else if (fingerprint) handoff.blocks.push({ id, fingerprint });
  else if (item.startsWith("!")) handoff.withdrawn = [...(handoff.withdrawn ?? []), item.slice(1)];
  else if (item) handoff.notes.push(item);
}
