import { useRef, useState } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/queue.ts";
import { notebook } from "../notebook/bridge.ts";
import { type JobProgress, useJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { toastError, toastUndo, undoLast } from "../ui/toast.ts";
import type { Choice } from "./questions.ts";

const ROUND_LENGTH = 10;

export interface Round {
  /** Undefined until the first answer. */
  cards: ReviewCard[] | undefined;
  settled: number;
  /** Due, but beyond this round. */
  waiting: number;
  /** No card shows, and more may be on their way. */
  pending: boolean;
  cancelled: boolean;
  job: { busy: boolean; progress?: JobProgress; cancel: () => void; error?: Error };
  retry: () => void;
  /** Without a choice, it puts the card off. */
  answer: (card: ReviewCard, choice?: Choice) => void;
  undo: () => void;
  startAnother: () => void;
}

export function keyOf({ type, notes }: ReviewCard): string {
  return [type, ...notes.map(({ id }) => id)].join(" ");
}

/** One sitting of at most ten cards. An answered card goes at once, so that the next key never waits. */
export function useRound(project: ProjectChoice): Round {
  const job = useJob();
  const [answered, setAnswered] = useState<string[]>([]);
  /** How many of them belong to earlier rounds. */
  const [roundStart, setRoundStart] = useState(0);
  const dealt = useRef(new Map<string, number>());
  const writing = useRef<Promise<unknown>>(Promise.resolve());
  const {
    data: queue,
    busy,
    retry,
  } = useQuery(() => job.run((name) => notebook.reviewQueue({ project, job: name })), [project]);

  const settled = answered.length - roundStart;
  const open = queue?.cards.filter((card) => !answered.includes(keyOf(card)));
  // The cards that came first stay in the round, whatever moves up behind them.
  const turns = dealt.current;
  for (const key of open?.map(keyOf) ?? []) turns.set(key, turns.get(key) ?? turns.size);
  const turnOf = (card: ReviewCard): number => turns.get(keyOf(card)) ?? 0;
  const chosen = open
    ?.toSorted((a, b) => turnOf(a) - turnOf(b))
    .slice(0, Math.max(0, ROUND_LENGTH - settled));
  const cards = open?.filter((card) => chosen?.includes(card));

  const lagging = (queue?.cards.length ?? 0) - (open?.length ?? 0);

  function bringBack(key: string): void {
    setAnswered((keys) => {
      const rest = keys.filter((other) => other !== key);
      setRoundStart((start) => Math.min(start, rest.length));
      return rest;
    });
  }

  function answer(card: ReviewCard, choice?: Choice): void {
    const [key, ids] = [keyOf(card), card.notes.map(({ id }) => id)];
    setAnswered((keys) => [...keys, key]);
    writing.current = writing.current.then(async () => {
      try {
        const { undo } = await (choice
          ? notebook.settle(card.type, ids, choice.answer)
          : notebook.settle(card.type, ids, "later"));
        toastUndo(choice?.done ?? "Put off for a week.", async () => {
          await notebook.undo(undo);
          bringBack(key);
        });
      } catch (error) {
        bringBack(key);
        toastError(error);
      }
    });
  }

  return {
    cards,
    settled,
    waiting: (queue?.due ?? 0) - lagging - (cards?.length ?? 0),
    pending: cards?.length === 0 && lagging > 0 && settled < ROUND_LENGTH,
    cancelled: !queue && !busy && !job.busy && !job.error,
    job,
    retry,
    answer,
    undo() {
      writing.current = writing.current.then(undoLast);
    },
    startAnother: () => setRoundStart(answered.length),
  };
}
