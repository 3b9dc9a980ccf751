/** What an agent that holds the last copied context does not know yet, and a text that tells it only that. */

import type { TokenCounter } from "../../language/tokens.ts";
import { compareEntries, type Entry } from "../../log/state/entry.ts";
import { shortId } from "../../log/state/lookup.ts";
import { shelvedNotes } from "../../log/state/timeline.ts";
import type { View } from "../../log/state/view.ts";
import { isShareable } from "../../notes/visibility.ts";
import { blockId } from "../../tree/blocks.ts";
import { fingerprintOf } from "../../tree/ranking.ts";
import { summarisedOf } from "../../tree/summarised.ts";
import { type Span, treeOf } from "../../tree/tree.ts";
import type { ContextRequest } from "../context.ts";
import { Draft } from "../draft.ts";
import { type AgentText, framer, notesIn, paragraph } from "../frame.ts";
import { replyInstructions } from "../instructions.ts";
import { type Handoff, spanOfHanded } from "./handed.ts";
import { isTouchedSince } from "./since.ts";

/** In tokens: the sentences around the notes, and one id in a list. */
const [FOR_SENTENCES, FOR_ID] = [60, 10];
const MOST_MISSES = 40;

export interface Changes {
  /** The last copy of the whole context. */
  since: Handoff;
  /** When it, or the changes since it, were last copied. */
  lastCopied: string;
  added: Entry[];
  withdrawn: Withdrawn[];
  /** A note and the one that replaces it are one change. */
  count: number;
}

interface Withdrawn {
  entry: Entry;
  /** The agent was given its words. */
  told: boolean;
  /** The short id of the summary that it was under. */
  block?: string;
  /** An added note replaces it. */
  succeeded: boolean;
}

/** Undefined if the project's context was never copied. */
export function changesOf(view: View, all: readonly Handoff[], project: string | null): Changes | undefined {
  const { state, now } = view;
  const handoffs = all.filter((one) => one.project === project && one.agent === undefined && !one.hiddenHash);
  const index = handoffs.findIndex(({ kind }) => kind === "context");
  if (index < 0) return undefined;
  const since = handoffs[index];
  const copies = [...handoffs.slice(0, index).filter(({ kind }) => kind === "changes"), since];
  const [told, disregarded] = [new Set<string>(), new Set<string>()];
  for (const { notes, withdrawn = [] } of copies.toReversed()) {
    for (const id of notes) told.add(id);
    for (const id of withdrawn) {
      told.delete(id);
      disregarded.add(id);
    }
  }
  for (const id of told) disregarded.delete(id);

  const added = new Set<Entry>();
  const gone = new Map<Entry, string | undefined>();
  const touched = (entry: Entry): boolean => isTouchedSince(view, entry, since.written);
  const check = (entry: Entry): void => {
    if (!told.has(entry.id) && isShareable(entry, now) && (!since.partial || touched(entry)))
      added.add(entry);
  };
  for (const id of [...told, ...disregarded]) {
    const entry = state.get(id);
    if (!entry || told.has(id) === isShareable(entry, now)) continue;
    if (told.has(id)) gone.set(entry, undefined);
    else added.add(entry);
  }
  for (const key of new Set([project, null])) {
    const tree = treeOf(state, key);
    const summarised = summarisedOf(view, key);
    const checkJournal = (start: number, end: number): void => {
      for (let at = start; at < end; at++) if (summarised.has(at)) check(tree.notes[at]);
    };
    shelvedNotes(state, key).forEach(check);
    let done = 0;
    const blocks = since.blocks.flatMap((block) => {
      const found = spanOfHanded(state, block);
      return found?.tree === tree ? [{ ...found.span, fingerprint: block.fingerprint }] : [];
    });
    for (const block of blocks.sort((a, b) => a.start - b.start)) {
      checkJournal(done, block.start);
      done = block.end;
      if (summarised.fingerprint(block) === block.fingerprint) continue;
      const { came, went } = changesUnder(view, key, block, touched);
      for (const entry of came) if (!told.has(entry.id)) added.add(entry);
      for (const entry of went)
        if (!disregarded.has(entry.id)) gone.set(entry, blockId(state, tree, block, { short: true }));
    }
    checkJournal(done, tree.notes.length);
  }

  const replaced = new Set([...added].flatMap(({ standing }) => standing.replaces));
  for (const id of replaced) for (const older of state.links.olderThan(id)) replaced.add(older);
  const withdrawn = [...gone]
    .map(([entry, block]) => ({ entry, block, told: told.has(entry.id), succeeded: replaced.has(entry.id) }))
    .sort((a, b) => compareEntries(a.entry, b.entry));
  const count = added.size + withdrawn.filter(({ succeeded }) => !succeeded).length;
  return { since, lastCopied: copies[0].at, added: [...added].sort(compareEntries), withdrawn, count };
}

/** What does not fit stays a change, for the next copy. What was withdrawn is named by its id alone. */
export function changesText(
  view: View,
  project: string | null,
  changes: Changes,
  { tokens: budget, instructions }: ContextRequest,
  count: TokenCounter,
): AgentText {
  const frame = framer(view, project, count, {
    opening: (about) =>
      `Changes to my saved memory, ${about}. The rest of ${changes.since.stamp} still holds.`,
    instructions: instructions ? replyInstructions : undefined,
  });
  for (let room = budget - frame([]).tokens - FOR_SENTENCES; ; room -= FOR_ID) {
    const withdrawn = changes.withdrawn.slice(0, Math.max(0, room / 2 / FOR_ID));
    const draft = new Draft(view, project, count, room - FOR_ID * withdrawn.length);
    const isRule = (entry: Entry): number => Number(entry.attributes.shelf === "rule");
    let misses = 0;
    for (const entry of changes.added.toReversed().sort((a, b) => isRule(b) - isRule(a))) {
      misses = draft.add(entry, "changed") ? 0 : misses + 1;
      if (misses === MOST_MISSES) break;
    }
    const waiting = changes.withdrawn.slice(withdrawn.length).filter(({ succeeded }) => !succeeded);
    const left = changes.added.length - draft.printed.size + waiting.length;
    const notes = withdrawn.filter(({ told }) => told).map(({ entry }) => shortId(view.state, entry.id));
    const blocks = new Set(withdrawn.flatMap(({ block, succeeded }) => (!succeeded && block) || []));
    const listed = (ids: Iterable<string>): string => [...ids].map((id) => `[${id}]`).join(" ");
    const sentences = [
      notes.length > 0 && `Disregard ${listed(notes)}.`,
      blocks.size > 0 && `Part of ${listed(blocks)} no longer holds; ask me to zoom before you rely on it.`,
      left > 0 && `Left out: ${left} more ${left === 1 ? "change" : "changes"}.`,
    ].filter(Boolean);
    const body = [...draft.lines(), ...(sentences.length > 0 ? paragraph(sentences.join(" ")) : [])];
    const { stamp, ...framed } = frame(body);
    if (framed.tokens > budget && room > 0) continue;
    const ids = withdrawn.map(({ entry }) => entry.id);
    return {
      ...framed,
      handed: { kind: "changes", project, stamp, notes: notesIn(body), blocks: [], withdrawn: ids },
    };
  }
}

/** The notes that joined and left a summarised block since it was handed out. */
function changesUnder(
  view: View,
  project: string | null,
  block: Span & { fingerprint: string },
  touched: (entry: Entry) => boolean,
): { came: Entry[]; went: Entry[] } {
  const summarised = summarisedOf(view, project);
  const [came, went, kept, erased]: Entry[][] = [[], [], [], []];
  for (let at = block.start; at < block.end; at++) {
    const entry = summarised.notes[at];
    if (summarised.has(at)) (touched(entry) ? came : kept).push(entry);
    else if (entry.erased) erased.push(entry);
    else if (!isShareable(entry, view.now) && touched(entry)) went.push(entry);
  }
  const unexplained = kept.length + went.length - Number.parseInt(block.fingerprint, 10);
  // A stub does not say when it was erased. Any of them will do, since only the block is named.
  if (unexplained <= 0) return { came, went: [...went, ...erased.slice(0, -unexplained)] };
  // Sync brings notes that were written before the copy. The last to arrive are a guess, which the fingerprint proves.
  const latest = kept.sort((a, b) => b.seq - a.seq).splice(0, unexplained);
  const proved = fingerprintOf([...kept, ...went]) === block.fingerprint;
  return { came: proved ? [...came, ...latest] : came, went };
}
