import type { JSX } from "preact";
import type { Chat } from "../../worker/review/week.ts";
import { agentTitle } from "./agent-title.ts";
import { formatMoment } from "./words.ts";

type Props = Pick<Chat, "agent" | "project"> & { time: number };

export function Byline({ agent, project, time }: Props): JSX.Element {
  return (
    <span class="review-byline">
      <bdi>{agentTitle(agent)}</bdi>{" "}
      <bdi class="muted small">{[formatMoment(time), project ?? []].flat().join(" · ")}</bdi>
    </span>
  );
}
