/** What a text for an agent holds, as ids. */

import { hashOf } from "../../log/format/ids.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { View } from "../../log/state/view.ts";
import { blockId } from "../../tree/blocks.ts";
import { summarisedOf } from "../../tree/summarised.ts";
import type { Span, Tree } from "../../tree/tree.ts";
import { writtenSummary } from "../../tree/written.ts";
import type { Line } from "../lines.ts";

/** A hook gives a `context` at a chat's start. */
type HookKind = "subagent" | "prompt" | "file";
export type HandoffKind =
  HookKind | "context" | "past" | "changes" | "summaries" | "answer" | "folder" | "tidy";

/** Starts an item of `Handed.shown`. */
export const EXCERPTED = "~";

export interface HandedBlock {
  /** With full ids. */
  id: string;
  /** Of the notes that were summarised under it. */
  fingerprint: string;
  /** The id of its written summary, if it had one. */
  summary?: string;
  /** It said nothing but excerpts of the hand-off's `notes`. */
  quotesOnly?: boolean;
}

export interface Handed {
  kind: HandoffKind;
  /** The project's key. */
  project: string | null;
  stamp: string;
  /** The notes whose words are in it, whole or in part. */
  notes: string[];
  /** For each of `notes`: `EXCERPTED` if it stood in a summary, without its id, and then its `labelsOf`. */
  shown?: string[];
  blocks: HandedBlock[];
  /** The notes and blocks that it tells the agent to disregard. */
  withdrawn?: string[];
  /** Some shareable notes were neither printed nor under a summary. */
  partial?: boolean;
  /** Imported notes stood in it without their ids. */
  bare?: boolean;
  /** The client's id of the chat, where a hook gave it. */
  chat?: string;
  /** The paths in the repository that it was given for. */
  files?: string[];
}

export interface Handoff extends Handed {
  /** Undefined for a copy that the person made on a screen. */
  agent?: string;
  /** With the writer's offset. */
  at: string;
  written: number;
  /** Set where only the log's mark tells of it, so that `notes` and `blocks` are unknown. */
  hiddenHash?: string;
}

/** What these lines hold. */
export function handedIn(view: View, lines: Line[]): Pick<Handed, "notes" | "shown" | "blocks"> {
  const shown = new Map<string, string>();
  const blocks = new Map<string, HandedBlock>();
  for (const { notes, block, why } of lines) {
    for (const entry of notes)
      if (!block || !shown.has(entry.id)) shown.set(entry.id, (block ? EXCERPTED : "") + labelsOf(entry));
    if (!block) continue;
    const handed = handedBlock(view, block.tree, block.span);
    // A written summary comes before the excerpts under it.
    if (!blocks.has(handed.id)) blocks.set(handed.id, { ...handed, quotesOnly: why === "automatic" });
  }
  return { notes: [...shown.keys()], shown: [...shown.values()], blocks: [...blocks.values()] };
}

export function handedBlock(view: Omit<View, "day">, tree: Tree, span: Span): HandedBlock {
  return {
    id: blockId(view.state, tree, span),
    fingerprint: summarisedOf(view, tree.project).fingerprint(span),
    summary: writtenSummary(view, tree, span)?.id,
  };
}

/** A hash of what can change about a note's line while its text and id stay. Empty for a plain journal note. */
export function labelsOf({ attributes: { shelf, until = "", basis, section = "" } }: Entry): string {
  const guess = basis === "inferred" || basis === "suggested" ? basis : "";
  const rest = [until, guess, section].join("");
  return rest === "" ? (shelf === "journal" ? "" : shelf[0]) : hashOf([shelf, rest], 4);
}
