import "./review.css";
import type { JSX } from "preact";
import { route, setParams } from "../shell/router.ts";
import { asOf, project, textOf } from "../shell/scope.ts";
import { Empty } from "../ui/Empty.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Overview } from "./Overview.tsx";
import { Queue } from "./Queue.tsx";

export default function ReviewScreen(): JSX.Element {
  const isOpen = route.value.params.has("more");
  return (
    <Screen title="Review" lead="A few questions, only about what is in doubt.">
      {asOf.value ? (
        <Empty icon="clock" title="The past has no questions">
          <p>Return to the present to review.</p>
        </Empty>
      ) : (
        <Queue key={textOf(project.value)} project={project.value} />
      )}
      <details
        open={isOpen}
        onToggle={({ currentTarget }) => setParams({ more: currentTarget.open ? "yes" : undefined })}
      >
        <summary>This week, proposed rules and fading</summary>
        {isOpen && <Overview />}
      </details>
    </Screen>
  );
}
