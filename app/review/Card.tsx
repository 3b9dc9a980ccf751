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
import { Quote } from "./Quote.tsx";
import { type Choice, LATER, questionOf } from "./questions.ts";

const DIGITS = 9;

interface Props {
  card: ReviewCard;
  /** "7 questions left". Only a card of the queue has one, and with it keys. */
  count?: string;
  busy?: boolean;
  mayWait?: boolean;
  /** Without it, the card only shows. */
  onAnswer?: (choice: Choice) => void;
  onEdited?: () => void;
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

export function Card({ card, count, busy, mayWait, onAnswer, onEdited }: Props): JSX.Element {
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
  const close = (): void => {
    setMode(undefined);
    onEdited?.();
  };
  const buttons = (onAnswer ? choices : []).map((choice, at) => (
    <KeyButton
      key={choice.answer}
      aria-label={picks && choice.note ? `${choice.label}: ${choice.note.text}` : undefined}
      press={count && at < DIGITS ? String(at + 1) : undefined}
      onClick={{ update, team: () => setMode("team") }[choice.answer] ?? (() => onAnswer?.(choice))}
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
        {count && (
          <div class="row spread">
            <p class="eyebrow">{count}</p>
            {mayWait && (
              <KeyButton class="quiet" press="L" onClick={() => onAnswer?.(LATER)}>
                {LATER.label}
              </KeyButton>
            )}
          </div>
        )}
        <h2 id={heading}>{title}</h2>
        {why && (
          <p class="muted small" dir="auto">
            {why}
          </p>
        )}
      </div>
      {mode === "team" && <ShareWithTeam note={first} onClose={close} />}
      <div class={card.branch || mode === "editor" ? "stack tight" : "columns tight"}>
        {card.notes.map((note, at) =>
          at === 0 && mode === "editor" ? (
            <TextEditor note={note} onClose={close} />
          ) : (
            <Quote key={note.id} card={card} at={at} label={labels?.[at]}>
              {at < picks && <div class="review-pick">{buttons[at]}</div>}
            </Quote>
          ),
        )}
      </div>
      {warning && <p class="notice warning">{warning}</p>}
      {mode !== "editor" && <div class="row review-answers">{buttons.slice(picks)}</div>}
    </section>
  );
}
