/** What is on hold until the person answers. It shows in every project, so that none of it is overlooked. */

import { answerRequest, openRequests } from "../agents/requests.ts";
import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { heldNotes } from "../notes/visibility.ts";
import { invalid } from "../refusal.ts";
import type { Card } from "./card-types.ts";

export function waitingCards(view: View): Card[] {
  return [
    ...heldNotes(view.state).map((entry): Card => ({ type: "held", entries: [entry] })),
    ...openRequests(view).map(
      (request): Card => ({
        type: "request",
        entries: [request.target, request.newer ?? []].flat(),
        request,
      }),
    ),
  ];
}

export function settleRequest(
  writer: Writer,
  target: Entry,
  newer: Entry | undefined,
  granted: boolean,
): void {
  const open = openRequests({ state: writer.state, now: writer.now, day: writer.stamp.slice(0, 10) });
  const request = open.find((each) => each.target === target && each.newer === newer);
  if (!request) throw invalid("This request was settled in the meantime. Open its note to see how.");
  answerRequest(writer, request, granted);
}
