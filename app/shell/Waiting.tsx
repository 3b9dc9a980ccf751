import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";

/** How many questions wait in Review. */
export default function Waiting(): JSX.Element | null {
  // An empty notebook need not load Review's code to learn that nothing waits.
  const ask = async (): Promise<number> => (await notebook.journal({})).total && notebook.reviewWaiting();
  const count = useQuery(ask, []).data;
  if (!count) return null;
  return (
    <span class="badge">
      {count}
      <span class="visually-hidden"> waiting</span>
    </span>
  );
}
