import { useEffect, useState } from "preact/hooks";
import type { Handoff } from "../../worker/context/handoffs/handed.ts";
import { notebook } from "../notebook/bridge.ts";

/** In milliseconds. Reading leaves no line in the log, so nothing else tells of it. */
const ASK_EVERY = 2000;

/** What the agents of a paired home folder were given. It stays while the command cannot be reached. */
export function useGivenAtHome(): { atHome?: Handoff[]; isUnreachable: boolean } {
  const [atHome, setAtHome] = useState<Handoff[]>();
  const [isUnreachable, setUnreachable] = useState(false);
  useEffect(() => {
    const versionOf = (all?: Handoff[]): string => `${all?.length} ${all?.[0]?.written}`;
    const ask = async (): Promise<void> => {
      if (document.hidden) return;
      try {
        const given = await notebook.givenAtHome();
        setAtHome((before) => (versionOf(before) === versionOf(given) ? before : given));
        setUnreachable(false);
      } catch {
        setUnreachable(true);
      }
    };
    const timer = setInterval(ask, ASK_EVERY);
    ask();
    return () => clearInterval(timer);
  }, []);
  return { atHome, isUnreachable };
}
