import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useJob, type WatchedJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import type { Choice } from "./questions.ts";

const ROUND_LENGTH = 10;

/** It outlives the screen, so that a look at a note does not start the round anew. */
const progress = signal<{ project?: ProjectChoice; answered: number; returnsTo?: string }>({ answered: 0 });

export interface Round {
  /** Undefined once the round is over, and before the queue has come. */
  card?: ReviewCard;
  answered: number;
  /** The questions of this round, answered ones too. */
  length: number;
  /** Due, but beyond this round. Undefined until the queue has come. */
  waiting?: number;
  /** The card on the screen has had its answer, or the first is on its way. */
  pending: boolean;
  job: WatchedJob;
  retry: () => void;
  answer: (choice: Choice) => void;
  startAnother: () => void;
}

export function keyOf({ type, notes, request }: ReviewCard): string {
  return [type, ...notes.map(({ id }) => id), request?.of].join(" ");
}

/** One sitting of at most ten questions. Each waits for the last answer, which may have settled it. */
export function useRound(project: ProjectChoice): Round {
  const job = useJob();
  const { answered, returnsTo } =
    progress.value.project === project ? progress.value : { answered: 0, returnsTo: undefined };
  const { data, busy, retry } = useQuery(
    async () => ({ answered, queue: await job.run((name) => notebook.reviewQueue({ project, job: name })) }),
    [project, answered],
  );
  const { cards = [], due } = data?.queue ?? {};
  const done = data?.answered ?? answered;
  // A card stays until it is answered, whatever an agent or a sync puts ahead of it.
  const onScreen = useRef<string | undefined>(undefined);
  const kept = [returnsTo, onScreen.current].map((key) => cards.find((each) => keyOf(each) === key));
  const card = done < ROUND_LENGTH ? (kept[0] ?? kept[1] ?? cards[0]) : undefined;
  onScreen.current = card && keyOf(card);

  const answer = useAction(async (answering: ReviewCard, choice: Choice) => {
    const { type, notes, request } = answering;
    const { undo } = await notebook.settle(
      type,
      notes.map(({ id }) => id),
      choice.answer,
      request?.of,
    );
    const count = (isUndone: boolean): void => {
      progress.value = isUndone
        ? { project, answered, returnsTo: keyOf(answering) }
        : { project, answered: answered + 1 };
    };
    count(false);
    toastUndo(choice.done(quoted((choice.note ?? notes[0]).text)), undo, { after: count });
  });

  const length = Math.min(ROUND_LENGTH, done + (due ?? 0));
  const pending = busy || answer.busy;
  return {
    ...{ card, length, pending, job, retry },
    answered: done,
    waiting: due === undefined ? undefined : done + due - length,
    answer: (choice) => void (card && !pending && answer.run(card, choice)),
    startAnother() {
      progress.value = { project, answered: 0 };
    },
  };
}
