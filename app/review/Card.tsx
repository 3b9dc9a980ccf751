import "./review.css";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { singleKeys } from "../shell/keys.ts";
import { LessonProgress } from "./LessonProgress.tsx";
import { Quote } from "./Quote.tsx";
import { type Choice, LATER, questionOf } from "./questions.ts";

export const LATER_KEY = "l";
const DIGITS = 9;

interface Props {
  card: ReviewCard;
  /** "Question 2 of 7". Only a card of a round has one, and with it keys and "Put off". */
  count?: string;
  busy?: boolean;
  /** Without it, the card only shows. */
  onAnswer?: (choice: Choice) => void;
}

export function Card({ card, count, busy, onAnswer }: Props): JSX.Element {
  const { title, why, warning, labels, choices } = questionOf(card);
  const heading = useId();
  const picks = card.type === "conflict" ? card.notes.length : 0;
  const button = (choice: Choice, key: string | undefined): JSX.Element | undefined =>
    onAnswer && (
      <button
        key={choice.answer}
        type="button"
        class={choice === LATER ? "quiet" : undefined}
        aria-label={choice.note && `${choice.label}: ${choice.note.text}`}
        aria-keyshortcuts={key}
        onClick={() => onAnswer(choice)}
      >
        {choice.label}
        {key && singleKeys.value && (
          <span class="review-key" aria-hidden="true">
            <kbd>{key.toUpperCase()}</kbd>
          </span>
        )}
      </button>
    );
  const buttons = choices.map((choice, at) =>
    button(choice, count && at < DIGITS ? String(at + 1) : undefined),
  );
  return (
    <section class="card stack review-card" tabIndex={-1} aria-labelledby={heading} aria-busy={busy}>
      <div class="stack review-heading">
        {count && <p class="eyebrow">{count}</p>}
        <h2 id={heading}>{title}</h2>
        <p class="muted small" dir="auto">
          {why}
        </p>
      </div>
      <div class="columns review-quotes">
        {card.notes.map((note, at) => (
          <Quote key={note.id} note={note} label={labels?.[at]} inherits={card.inherits[at]}>
            <LessonProgress note={note} />
            {at < picks && <div class="review-pick">{buttons[at]}</div>}
          </Quote>
        ))}
      </div>
      {warning && <p class="notice warning">{warning}</p>}
      <div class="row review-answers">
        {buttons.slice(picks)}
        {count && button(LATER, LATER_KEY)}
      </div>
    </section>
  );
}
