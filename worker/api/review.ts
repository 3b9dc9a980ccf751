/** Suggestions and the weekly review. Their code loads on first use. */

import { conflictsOf } from "../log/state/chains.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import type { Note, Scope } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { CardType } from "../review/cards.ts";
import type { Week } from "../review/week.ts";
import { policyOf } from "../salience/policy.ts";
import { forgottenAt } from "../salience/score.ts";
import { checkedString, choice, invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";
import { type DecayCalls, decayCalls } from "./decay.ts";
import type { Carryover } from "./scripting.ts";

export interface ReviewCard {
  type: CardType;
  /** A conflict's rivals, oldest first. Otherwise the note in doubt, then any note that puts it in doubt. */
  notes: Note[];
  /** For a note that is fading: when it is, or was, forgotten. */
  fadesAt?: number;
}

export interface ReviewCalls extends Pick<Carryover, "similar">, DecayCalls {
  /** The other current notes that name what this one replaced. */
  stillMentioned(id: string): Promise<{ note: Note; thing: string }[]>;
  /** At most 10 cards, and how many are due in all. */
  reviewQueue(o?: Pick<Scope, "project"> & { job?: string }): Promise<{ cards: ReviewCard[]; due: number }>;
  reviewWeek(o?: Scope): Promise<Week<Note>>;
  /** `answer` is one of the type's `ANSWERS`; for a conflict, the id of the note that holds, or "all". */
  settle(type: CardType, ids: string[], answer: string): Promise<Undoable>;
  /** For a week. */
  putOff(type: CardType, ids: string[]): Promise<Undoable>;
  /** The two notes are never suggested together again. */
  dismiss(id: string, otherId: string): Promise<Undoable>;
}

export function reviewCalls(core: Core): ReviewCalls {
  const settle: ReviewCalls["settle"] = async (type, ids, answer) => {
    if (type === "conflict") return settleConflict(core, ids, answer);
    const { ANSWERS, CARD_TYPES } = await import("../review/cards.ts");
    choice(CARD_TYPES)("type of card", type);
    const effects: Record<string, (writer: Writer, note: Entry, other: Entry) => void> = ANSWERS[type];
    const effect = effects[choice(Object.keys(effects))("answer", answer)];
    return core.act((writer) => {
      const [note, other] = notesOn(writer.state, type, ids);
      effect(writer, note, other);
    });
  };

  return {
    ...decayCalls(core),
    settle,
    dismiss: (id, otherId) => settle("replacement", [id, otherId], "dismiss"),

    async similar(text, options) {
      checkedString("text", text);
      const { findSimilar } = await import("../review/similar.ts");
      const { view, ...among } = await core.scoped(options, { eager: true });
      const found = await findSimilar(view, text, among);
      const present = presenter(view);
      return found.map(({ entry, relation }) => ({ note: present(entry), relation }));
    },

    async stillMentioned(id) {
      const { stillMentioning } = await import("../review/mentions.ts");
      const { view } = await core.scoped();
      const found = await stillMentioning(view, findNote(view.state, id));
      const present = presenter(view);
      return found.map(({ entry, thing }) => ({ note: present(entry), thing }));
    },

    reviewQueue: (options) =>
      core.job(options?.job, async (job) => {
        const { queueOf } = await import("../review/queue.ts");
        const { view, project } = await core.scoped({ project: options?.project });
        const { cards, due } = await queueOf(view, project, job);
        const fadesAt = (entry: Entry): number =>
          forgottenAt(entry, policyOf(view.state, entry.attributes.project));
        return {
          due,
          cards: cards.map(({ type, entries }) => ({
            type,
            notes: entries.map(presenter(view)),
            fadesAt: type === "fading" ? fadesAt(entries[0]) : undefined,
          })),
        };
      }),

    async reviewWeek(options) {
      const { weekOf } = await import("../review/week.ts");
      const { view, project } = await core.scoped(options);
      const week = await weekOf(view, project);
      const present = presenter(view);
      return { ...week, highlights: week.highlights.map(present), candidates: week.candidates.map(present) };
    },

    async putOff(type, ids) {
      const { putOff, CARD_TYPES } = await import("../review/cards.ts");
      choice(CARD_TYPES)("type of card", type);
      return core.act((writer) => putOff(writer, { type, entries: notesOn(writer.state, type, ids) }));
    },
  };
}

function notesOn(state: State, type: CardType, ids: string[]): Entry[] {
  const least = ["conflict", "replacement", "mention", "repeat"].includes(type) ? 2 : 1;
  const notes = Array.isArray(ids) ? [...new Set(ids.map((id) => findNote(state, id)))] : [];
  if (notes.length < least)
    throw invalid(
      `This card is about ${least > 1 ? "different notes" : "a note"}. Pass the ids of its notes as a list.`,
    );
  return notes;
}

async function settleConflict(core: Core, ids: string[], answer: string): Promise<Undoable> {
  const { canKeepAll, keepAll, keepOne } = await import("../review/conflicts.ts");
  return core.act((writer) => {
    const { state, now, stamp } = writer;
    const rivals = notesOn(state, "conflict", ids).sort(compareEntries);
    // A screen that lags behind another tab must not make two notes replace each other.
    if (rivals.some((entry) => conflictsOf({ state, now, day: stamp.slice(0, 10) }, entry).length === 0))
      throw invalid("This conflict was settled in the meantime. Open one of its notes to see how.");
    if (answer !== "all") {
      const winner = findNote(state, answer, (entry) => rivals.includes(entry));
      return keepOne(
        writer,
        winner,
        rivals.filter((entry) => entry !== winner),
      );
    }
    if (!canKeepAll(rivals))
      throw invalid("These texts share one id, so only one can stay. Keep one, and write the other anew.");
    keepAll(writer, rivals);
  });
}
