import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { type Choice, keyOf, LATER, questionOf } from "./questions.ts";

interface Props {
  project: ProjectChoice;
  kind: string;
  onAnswer: (cards: ReviewCard[], choice: Choice) => void;
  onClose: () => void;
}

/** The cards of one kind, each with a tick, and one answer for those that keep it. */
export function Together({ project, kind, onAnswer, onClose }: Props): JSX.Element {
  const { data, error, retry } = useQuery(() => notebook.reviewQueue({ project, only: kind }), []);
  const [unticked, setUnticked] = useState<Record<string, boolean>>({});
  const cards = data?.cards ?? [];
  const ticked = cards.filter((card) => !unticked[keyOf(card)]);
  const question = cards[0] && questionOf(cards[0]);
  return (
    <Dialog
      title={(kind === "request" ? "Keep these notes as they are?" : question?.title) ?? "Answer together"}
      onClose={onClose}
    >
      <Failure error={error} retry={retry} />
      {!data && !error && <Busy />}
      <p class="muted small">
        One answer for the {ticked.length} that are ticked. The others are asked one by one.
      </p>
      <div class="list review-ticks">
        {cards.map((card) => (
          <label key={keyOf(card)}>
            <input
              type="checkbox"
              checked={ticked.includes(card)}
              onChange={() => setUnticked({ ...unticked, [keyOf(card)]: ticked.includes(card) })}
            />
            <span class="review-text" dir="auto">
              <NoteText text={card.notes.map(({ text }) => text).join(card.branch ? "\n" : "\n→ ")} inline />
            </span>
          </label>
        ))}
      </div>
      <div class="row review-answers">
        {[...(question?.choices.filter(({ alone }) => !alone) ?? []), LATER].map((choice) => (
          <Button key={choice.answer} disabled={ticked.length === 0} onClick={() => onAnswer(ticked, choice)}>
            {choice.label}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
