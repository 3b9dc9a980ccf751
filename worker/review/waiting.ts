/** What is on hold until the person answers. It shows in every project, so that none of it is overlooked. */

import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { heldNotes } from "../notes/audience.ts";
import { answerRequest, openRequests } from "../notes/requests.ts";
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

/** `of` tells one agent's request from another's about the same note. */
export function settleRequest(writer: Writer, target: Entry, of: string | undefined, granted: boolean): void {
  const request = openRequests(writer, [target]).find(({ mark }) => mark.of === (of ?? mark.of));
  if (!request) throw invalid("This request was settled in the meantime. Open its note to see how.");
  answerRequest(writer, request, granted);
}
