import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Progress } from "../ui/Progress.tsx";
import { answerCards, Card } from "./Card.tsx";
import { type Choice, keyOf } from "./questions.ts";
import { Together } from "./Together.tsx";

const ASIDE = {
  unchecked: (count: number) => `Check ${plural(count, "old fact")}`,
  "put-off": (count: number) => `Show ${plural(count, "question")} put off`,
};

/** One question at a time. The next shows at once, while the worker looks again. */
export function Queue({ project }: { project: ProjectChoice }): JSX.Element {
  const job = useJob();
  const [only, setOnly] = useState<string>();
  const [together, setTogether] = useState<string>();
  const [answered, setAnswered] = useState<string[]>([]);
  const { data, busy, retry } = useQuery(
    () => job.run((job) => notebook.reviewQueue({ project, only, job })),
    [only],
    { status: "findings" },
  );
  // A card stays until it is answered, whatever an agent or a sync puts ahead of it. An Undo brings its own back.
  const wanted = useRef<string | undefined>(undefined);
  const cards = data?.cards.filter((each) => !answered.includes(keyOf(each) + only)) ?? [];
  const card = cards.find((each) => keyOf(each) === wanted.current) ?? cards[0];
  const left = data ? data.due - data.cards.length + cards.length : 0;
  if (!busy) wanted.current = card && keyOf(card);
  if (only && !busy && data && left === 0) setOnly(undefined);

  const answer = useAction(async (some: ReviewCard[], choice: Choice) => {
    const keys = some.map((each) => keyOf(each) + only);
    const moveOn = (isUndone: boolean): void => {
      setAnswered((all) => (isUndone ? all.filter((key) => !keys.includes(key)) : [...all, ...keys]));
      wanted.current = isUndone ? keyOf(some[0]) : undefined;
      if (isUndone) retry();
    };
    await answerCards(some, choice, moveOn);
    moveOn(false);
    setTogether(undefined);
  });
  const pending = busy || answer.busy;

  if (!data || (left > 0 && !card)) {
    if (job.error) return <Failure error={job.error} retry={retry} />;
    if (job.progress) return <Progress job={job} />;
    if (data || busy || job.busy) return <Busy label="Looking for what is in doubt…" />;
    return <Button label="Look again" onClick={retry} />;
  }
  return (
    <div class="stack tight">
      {card ? (
        <Card
          key={keyOf(card)}
          card={card}
          count={left > 1 ? `${plural(left, "question")} left` : "Last question"}
          busy={pending}
          mayWait={only !== "put-off"}
          onAnswer={(choice) => pending || answer.run([card], choice)}
          onEdited={retry}
        />
      ) : (
        <p class="notice accent row">
          <Icon name="check" /> {answered.length > 0 ? "All questions are answered." : "Nothing is in doubt."}
        </p>
      )}
      <div class="row review-links">
        {card && card.alike > 1 && card.type !== "conflict" && only !== "put-off" && (
          <Button class="quiet" onClick={() => setTogether(card.kind)}>
            Answer all {card.alike} like this…
          </Button>
        )}
        {Object.entries(data.aside).map(
          ([name, count]) =>
            (only ? name === only : count > 0) && (
              <Button key={name} class="quiet" onClick={() => setOnly(only ? undefined : name)}>
                {only ? "Leave these for now" : ASIDE[name as keyof typeof ASIDE](count)}
              </Button>
            ),
        )}
      </div>
      {together && <Together kind={together} onAnswer={answer.run} onClose={() => setTogether(undefined)} />}
    </div>
  );
}
