import type { JSX } from "preact";
import { waitingReplies } from "../agents/linked.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";

/** How many things wait for the person on these screens: replies in linked folders, or questions in Review. */
export default function Waiting({ screens }: { screens: { path: string }[] }): JSX.Element | null {
  const has = (path: string): boolean => screens.some((screen) => screen.path === path);
  if (has("/reply")) return <Badge count={waitingReplies.value} />;
  return has("/review") ? <ReviewBadge /> : null;
}

function ReviewBadge(): JSX.Element {
  // An empty notebook need not load Review's code to learn that nothing waits.
  const ask = async (): Promise<number> => (await notebook.journal({})).total && notebook.reviewWaiting();
  return <Badge count={useQuery(ask, []).data} />;
}

function Badge({ count }: { count?: number }): JSX.Element | null {
  if (!count) return null;
  return (
    <span class="badge">
      {count}
      <span class="visually-hidden"> waiting</span>
    </span>
  );
}
