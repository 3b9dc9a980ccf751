/** What is on hold until the person answers. It shows in every project, so that none of it is overlooked. */

import { parseTime } from "../language/time.ts";
import type { View } from "../log/state/view.ts";
import { heldNotes } from "../notes/audience.ts";
import { openRequests } from "../notes/requests.ts";
import type { Card } from "./card-types.ts";

export function waitingCards(view: View): Card[] {
  return [
    ...openRequests(view).map(
      (request): Card => ({
        type: "request",
        entries: [request.target, request.newer ?? []].flat(),
        request,
      }),
    ),
    ...heldNotes(view.state).map((entry): Card => ({ type: "held", entries: [entry] })),
  ];
}

export function isPutOff({ state, now }: View, { type, entries: [{ lineId }], request }: Card): boolean {
  return parseTime(state.marks.value(lineId, "put-off", request?.mark.of ?? type)) > now;
}
