import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { NoteText } from "../note/NoteText.tsx";
import { useRead } from "../notebook/useRead.ts";
import { project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Tick } from "../ui/Tick.tsx";
import { type Choice, keyOf, LATER, questionOf } from "./questions.ts";

interface Props {
  kind: string;
  onAnswer: (cards: ReviewCard[], choice: Choice) => void;
  onClose: () => void;
}

/** The cards of one kind, each with a tick, and one answer for those that keep it. */
export function Together({ kind, onAnswer, onClose }: Props): JSX.Element {
  const { data, standIn } = useRead("reviewQueue", { project: project.value, only: kind });
  const [unticked, setUnticked] = useState<Record<string, boolean>>({});
  const cards = data?.cards ?? [];
  const ticked = cards.filter((card) => !unticked[keyOf(card)]);
  const textOf = ({ notes, branch }: ReviewCard): string =>
    notes.map(({ text }) => text).join(branch ? "\n" : "\n→ ");
  const question = cards[0] && questionOf(cards[0]);
  return (
    <Dialog
      title={(kind === "request" ? "Keep these notes as they are?" : question?.title) ?? "Answer together"}
      onClose={onClose}
    >
      {standIn}
      <p class="muted small">
        One answer for the {ticked.length} that are ticked. The others are asked one by one.
      </p>
      <div class="list review-ticks">
        {cards.map((card) => (
          <Tick
            key={keyOf(card)}
            checked={ticked.includes(card)}
            onChange={(isOn) => setUnticked({ ...unticked, [keyOf(card)]: !isOn })}
          >
            <NoteText as="span" class="review-text" text={textOf(card)} inline />
          </Tick>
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
