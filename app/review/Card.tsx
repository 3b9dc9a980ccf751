import type { JSX } from "preact";
import type { ReviewCard } from "../../worker/review/queue.ts";
import { singleKeys } from "../shell/keys.ts";
import { LessonProgress } from "./LessonProgress.tsx";
import { Quote } from "./Quote.tsx";
import { type Choice, questionOf } from "./questions.ts";

export const LATER_KEY = "l";
const DIGITS = 9;

interface Props {
  card: ReviewCard;
  /** The keys act on this card. */
  active: boolean;
  onActivate: () => void;
  /** Without a choice, it is put off. */
  onAnswer: (choice?: Choice) => void;
}

export function Card({ card, active, onActivate, onAnswer }: Props): JSX.Element {
  const { tag, title, why, labels, choices } = questionOf(card);
  const picks = card.type === "conflict" ? card.notes.length : 0;
  const button = (choice: Choice | undefined, key: string | undefined): JSX.Element => (
    <button
      key={choice?.answer}
      type="button"
      class={choice ? undefined : "quiet"}
      aria-label={choice?.name}
      aria-keyshortcuts={active ? key : undefined}
      // The second click of a double click would land on the card that moved up.
      onClick={({ detail }) => detail < 2 && onAnswer(choice)}
    >
      {choice?.label ?? "Put off"}
      {key && singleKeys.value && (
        <span class="review-key" aria-hidden="true">
          <kbd>{key.toUpperCase()}</kbd>
        </span>
      )}
    </button>
  );
  const buttons = choices.map((choice, at) => button(choice, at < DIGITS ? String(at + 1) : undefined));
  return (
    <li class="card stack review-card" tabIndex={-1} aria-current={active} onFocusIn={onActivate}>
      <div class="stack review-heading">
        <div class="row spread">
          <h3>{title}</h3>
          <span class={picks ? "chip warning" : "chip"}>{tag}</span>
        </div>
        <p class="muted small">{why}</p>
      </div>
      <div class="columns review-quotes">
        {card.notes.map((note, at) => (
          <Quote key={note.id} note={note} label={labels?.[at]}>
            <LessonProgress note={note} />
            {at < picks && <div class="review-pick">{buttons[at]}</div>}
          </Quote>
        ))}
      </div>
      <div class="row">
        {buttons.slice(picks)}
        {button(undefined, LATER_KEY)}
      </div>
    </li>
  );
}
