import type { JSX } from "preact";
import { agentTitle } from "../activity/agent-title.ts";
import { formatMoment } from "./words.ts";

export function Byline({
  agent,
  project,
  time,
}: {
  agent: string;
  project: string | null;
  time: number;
}): JSX.Element {
  return (
    <span class="review-byline">
      <bdi>{agentTitle(agent)}</bdi>{" "}
      <bdi class="muted small">{[formatMoment(time), project ?? []].flat().join(" · ")}</bdi>
    </span>
  );
}
