import "./review.css";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { editDraftOf } from "../note/edit-drafts.ts";
import { TextEditor } from "../note/TextEditor.tsx";
import { notebook } from "../notebook/bridge.ts";
import { ShareWithTeam } from "../projects/ShareWithTeam.tsx";
import { quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { KeyButton } from "./KeyButton.tsx";
import { LessonProgress } from "./LessonProgress.tsx";
import { Quote } from "./Quote.tsx";
import { type Choice, LATER, questionOf } from "./questions.ts";
import { times } from "./words.ts";

const DIGITS = 9;

interface Props {
  card: ReviewCard;
  /** "7 questions left". Only a card of the queue has one, and with it keys. */
  count?: string;
  busy?: boolean;
  mayWait?: boolean;
  /** Without it, the card only shows. */
  onAnswer?: (choice: Choice) => void;
}

/** Cards of one kind, with one Undo. `after` hears of that, and of a Redo. */
export async function answerCards(
  cards: ReviewCard[],
  { answer, done, label, note }: Choice,
  after?: (isUndone: boolean) => void,
): Promise<void> {
  const named = cards.map(({ notes, request }) => ({ ids: notes.map(({ id }) => id), request: request?.of }));
  const { undo } = await (answer === "release"
    ? notebook.releaseRepaired()
    : notebook.settleAll(cards[0].type, named, answer));
  const said = cards.length > 1 ? `Answered ${cards.length} questions with “${label}”.` : done;
  toastUndo(said.split("%").join(quoted((note ?? cards[0].notes[0]).text)), undo, { after });
}

export function Card({ card, count, busy, mayWait, onAnswer }: Props): JSX.Element {
  const { title, why, warning, labels, choices } = questionOf(card);
  const [mode, setMode] = useState<"editor" | "team">();
  const heading = useId();
  const [first] = card.notes;
  const picks = card.type === "conflict" ? card.notes.length : 0;
  const update = (): void => {
    const moved = (text: string): string =>
      (card.missing ?? []).reduce((done, { name, now }) => (now ? done.split(name).join(now) : done), text);
    const { text, setText, change } = editDraftOf(first.id);
    setText(text || moved(first.text));
    if (card.missing) change({ about: first.about?.map(moved), source: first.source && moved(first.source) });
    setMode("editor");
  };
  const buttons = (onAnswer ? [...choices, ...(mayWait ? [LATER] : [])] : []).map((choice, at) => (
    <KeyButton
      key={choice.answer}
      class={choice === LATER ? "quiet" : undefined}
      aria-label={picks && choice.note ? `${choice.label}: ${choice.note.text}` : undefined}
      press={choice === LATER ? "L" : count && at < DIGITS ? String(at + 1) : undefined}
      onClick={() =>
        choice.answer === "update"
          ? update()
          : choice.answer === "team"
            ? setMode("team")
            : onAnswer?.(choice)
      }
    >
      {choice.label}
    </KeyButton>
  ));
  return (
    <section
      class="card stack review-item review-card"
      tabIndex={-1}
      aria-labelledby={heading}
      aria-busy={busy}
    >
      <div class="stack review-heading">
        {count && <p class="eyebrow">{count}</p>}
        <h2 id={heading}>{title}</h2>
        <p class="muted small" dir="auto">
          {why} {card.given && !card.request ? `Lately agents were given it ${times(card.given)}.` : ""}
        </p>
      </div>
      {mode === "team" && <ShareWithTeam note={first} onClose={() => setMode(undefined)} />}
      {mode === "editor" ? (
        <TextEditor note={first} onClose={() => setMode(undefined)} />
      ) : (
        <>
          <div class={card.branch ? "stack tight" : "columns tight"}>
            {card.notes.map((note, at) => (
              <Quote
                key={note.id}
                note={note}
                label={labels?.[at]}
                inherits={card.inherits[at]}
                waits={at > 0 && !!card.request}
              >
                {card.type === "lesson" && <LessonProgress note={note} />}
                {at < picks && <div class="review-pick">{buttons[at]}</div>}
              </Quote>
            ))}
          </div>
          {warning && <p class="notice warning">{warning}</p>}
          <div class="row review-answers">{buttons.slice(picks)}</div>
        </>
      )}
    </section>
  );
}
