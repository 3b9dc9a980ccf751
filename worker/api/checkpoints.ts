/** When the checkpoint is saved. */
import type { Core } from "./core.ts";

/** In a host that stays up, a smaller notebook is folded and indexed in less time than it takes to type a word. */
export const WORTH_SAVING = 5000;
/** A process that lives for one call gains much sooner. */
const LEAST_WORK_SPARED = 200;
const QUIET_FOR = 1000;

/** Prepares a large notebook for searching, and saves the checkpoint if that is due, whenever the log has been quiet. */
export function keepCheckpointed(core: Core): void {
  const { ledger, timers } = core;
  const tend = async (): Promise<void> => {
    await (await import("./preparing.ts")).prepareSearching(ledger.state);
    if (isDue(core)) await ledger.saveCheckpoint();
  };
  let callOff: (() => void) | undefined;
  const schedule = (): void => {
    callOff?.();
    // If this fails, the next search prepares by itself.
    if (ledger.state.lineCount >= WORTH_SAVING)
      callOff = timers.after(QUIET_FOR, () => tend().catch(() => {}));
  };
  ledger.onChange(schedule);
  schedule();
}

/** The next process has no idle time, and may well be asked for a context. */
export async function checkpointOnClosing(core: Core): Promise<void> {
  if (!isDue(core)) return;
  const { prepareContexts, prepareSearching } = await import("./preparing.ts");
  await prepareSearching(core.ledger.state);
  await prepareContexts((await core.scoped()).view, core.ledger.store.cache);
  await core.ledger.saveCheckpoint();
}

/** A checkpoint is written whole, so a larger one waits for more work to spare. */
function isDue({ ledger }: Core): boolean {
  const { derived, lineCount } = ledger.state;
  return Math.min(lineCount, derived.unsavedWork) >= Math.max(LEAST_WORK_SPARED, lineCount / 1000);
}
