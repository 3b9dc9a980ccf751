import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ProjectChoice } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { undoLast } from "../ui/toast.ts";
import { Card, LATER_KEY } from "./Card.tsx";
import { LATER, questionOf } from "./questions.ts";
import { Tidy } from "./Tidy.tsx";
import { useKeys } from "./useKeys.ts";
import { keyOf, type Round, useRound } from "./useRound.ts";

export function Queue({ project }: { project: ProjectChoice }): JSX.Element {
  const round = useRound(project);
  const { card, answered, length, pending } = round;
  const place = useRef<HTMLDivElement>(null);
  const key = card && keyOf(card);

  useKeys((pressed) => {
    const choice = card && (pressed === LATER_KEY ? LATER : questionOf(card).choices[Number(pressed) - 1]);
    if (choice) round.answer(choice);
    else if (pressed === "u") undoLast();
    else return false;
    return true;
  });

  // The card that had the focus is gone.
  const previous = useRef(key);
  useLayoutEffect(() => {
    const isElsewhere = document.activeElement?.matches("input, select, textarea, dialog *");
    if ((previous.current || answered > 0) && !isElsewhere)
      place.current?.querySelector<HTMLElement>(".card")?.focus({ preventScroll: true });
    previous.current = key;
  }, [key]);

  return (
    <div ref={place} class="stack">
      {card ? (
        <Card
          key={key}
          card={card}
          count={`Question ${answered + 1} of ${length}`}
          busy={pending}
          onAnswer={round.answer}
        />
      ) : (
        <NoCard round={round} />
      )}
      {round.waiting !== undefined && <Tidy project={project} />}
    </div>
  );
}

function NoCard({
  round: { answered, waiting, pending, job, retry, startAnother },
}: {
  round: Round;
}): JSX.Element {
  if (waiting === undefined) {
    if (job.error) return <Failure error={job.error} retry={retry} />;
    if (job.progress) return <Progress job={job} />;
    if (pending || job.busy) return <Busy label="Looking for what is in doubt…" />;
    return (
      <button type="button" onClick={retry}>
        Look again
      </button>
    );
  }
  return (
    <div class="card" tabIndex={-1}>
      <Empty icon="review" title={answered > 0 ? "Review done" : "Nothing is in doubt"}>
        <p>
          {waiting > 0
            ? `That is enough for one week. ${plural(waiting, "more question")} can wait.`
            : "When a note may be out of date, or an agent needs your answer, you are asked here."}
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
