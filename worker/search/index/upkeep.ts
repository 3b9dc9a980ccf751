/** The part of recall that is in the first load: it ties each state to its store, and starts the index early. */
import type { Ledger } from "../../log/ledger.ts";
import { perState } from "../../log/state/state.ts";

/** A smaller notebook is indexed in less time than it takes to type a word. */
export const WORTH_SAVING = 5000;
const QUIET_FOR = 1000;

export const homeOf = perState((): { ledger?: Ledger } => ({}));

export function keepIndexReady(ledger: Ledger): void {
  let timer: ReturnType<typeof setTimeout>;
  const prepare = async (): Promise<void> => (await import("./preparing.ts")).prepareSearch(ledger);
  ledger.onChange(() => {
    homeOf(ledger.state).ledger = ledger;
    clearTimeout(timer);
    // If this fails, say on a full disk, the next search builds the index by itself.
    if (ledger.state.entries.length >= WORTH_SAVING)
      timer = setTimeout(() => prepare().catch(() => {}), QUIET_FOR);
  });
}
