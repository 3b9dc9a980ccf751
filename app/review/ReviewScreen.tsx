import "./review.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { route, setParams } from "../shell/router.ts";
import { asOf, project, textOf } from "../shell/scope.ts";
import { Empty } from "../ui/Empty.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Chores } from "./Chores.tsx";
import { Fading } from "./Fading.tsx";
import { Queue } from "./Queue.tsx";
import { useKeys } from "./useKeys.ts";
import { Week } from "./Week.tsx";

export default function ReviewScreen(): JSX.Element {
  const isOpen = route.value.params.has("more");
  const root = useRef<HTMLDivElement>(null);
  useKeys(root);
  return (
    <Screen title="Review">
      <div ref={root} class="review">
        {asOf.value ? (
          <Empty icon="clock" title="The past has no questions">
            <p>Return to the present to review.</p>
          </Empty>
        ) : (
          <div key={textOf(project.value)} class="stack loose">
            <Queue project={project.value} />
            <Week project={project.value} />
            <section class="stack" aria-labelledby="review-upkeep">
              <h2 id="review-upkeep">Upkeep</h2>
              <Chores project={project.value} />
              <details
                open={isOpen}
                onToggle={({ currentTarget }) => setParams({ more: currentTarget.open ? "yes" : undefined })}
              >
                <summary>What is about to fade</summary>
                {isOpen && <Fading project={project.value} />}
              </details>
            </section>
          </div>
        )}
      </div>
    </Screen>
  );
}
