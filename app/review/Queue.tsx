import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/queue.ts";
import { singleKeys } from "../shell/keys.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { Card, LATER_KEY } from "./Card.tsx";
import { type Choice, questionOf } from "./questions.ts";
import { useKeys } from "./useKeys.ts";
import { keyOf, type Round, useRound } from "./useRound.ts";

export function Queue({ project }: { project: ProjectChoice }): JSX.Element {
  const round = useRound(project);
  const { cards = [], settled, waiting } = round;
  const [place, setPlace] = useState(0);
  const at = Math.min(place, cards.length - 1);
  const active = cards[at] as ReviewCard | undefined;
  const section = useRef<HTMLElement>(null);
  /** Once the person has begun, the focus follows the active card: the one that had it is gone. */
  const begun = useRef(false);

  function answer(card: ReviewCard, choice?: Choice): void {
    begun.current = true;
    setPlace(cards.indexOf(card));
    round.answer(card, choice);
  }

  useKeys((key) => {
    const choice = active && questionOf(active).choices[Number(key) - 1];
    if (key === "u") round.undo();
    else if (active && (choice || key === LATER_KEY)) answer(active, choice);
    else if (active && (key === "j" || key === "k")) {
      begun.current = true;
      setPlace(Math.max(0, at + (key === "j" ? 1 : -1)));
    } else return false;
    return true;
  });

  useLayoutEffect(() => {
    const target = section.current?.querySelector<HTMLElement>(active ? "[aria-current=true]" : "h2");
    const focused = document.activeElement;
    const isElsewhere = focused?.matches("input, select, textarea, dialog *");
    if (begun.current && !isElsewhere && !target?.contains(focused)) target?.focus();
  }, [active && keyOf(active)]);

  return (
    <section ref={section} class="stack" aria-labelledby="review-queue">
      <div class="row spread">
        <h2 id="review-queue" tabIndex={-1}>
          In doubt
        </h2>
        <p class="muted small" role="status">
          {[
            settled > 0 && `${settled} done`,
            cards.length > 0 && `${plural(cards.length, "card")} left`,
            cards.length > 0 && waiting > 0 && `${waiting.toLocaleString("en")} can wait`,
          ]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      {cards.length === 0 ? (
        <NoCards round={round} />
      ) : (
        <>
          <p class="muted small review-keys" hidden={!singleKeys.value}>
            A number answers the marked card. <kbd>L</kbd> puts it off, <kbd>U</kbd> undoes, <kbd>J</kbd>{" "}
            <kbd>K</kbd> move.
          </p>
          <ol class="stack review-cards" aria-label="Cards">
            {cards.map((card, index) => (
              <Card
                key={keyOf(card)}
                card={card}
                active={index === at}
                onActivate={() => setPlace(index)}
                onAnswer={(choice) => answer(card, choice)}
              />
            ))}
          </ol>
        </>
      )}
    </section>
  );
}

function NoCards({ round }: { round: Round }): JSX.Element {
  const { cards, settled, waiting, pending, job, retry, startAnother } = round;
  if (!cards && job.error) return <Failure error={job.error} retry={retry} />;
  if (!cards && job.progress) return <Progress job={job} />;
  if (round.cancelled) {
    return (
      <button type="button" onClick={retry}>
        Look again
      </button>
    );
  }
  if (!cards || pending) return <Busy label="Looking for what is in doubt…" />;
  return (
    <div class="card">
      <Empty icon="review" title={settled > 0 ? "Review done" : "Nothing is in doubt"}>
        <p>
          {waiting > 0
            ? `That is enough for one week. ${plural(waiting, "more card")} can wait.`
            : "Conflicts, likely replacements, lessons and ageing notes will show up here."}
        </p>
        {waiting > 0 && (
          <button type="button" onClick={startAnother}>
            Review more
          </button>
        )}
      </Empty>
    </div>
  );
}
