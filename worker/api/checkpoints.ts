/** When the checkpoint is saved. */
import type { State } from "../log/state/state.ts";
import type { Core } from "./core.ts";

/** In a host that stays up, a smaller notebook is folded and indexed in less time than it takes to type a word. */
export const WORTH_SAVING = 5000;
/** A process that lives for one call gains much sooner. */
const LEAST_WORK_SPARED = 200;
const QUIET_FOR = 1000;

/** Builds a large notebook's index, and saves the checkpoint if that is due, whenever the log has been quiet. */
export function keepCheckpointed(core: Core): void {
  const { ledger, timers } = core;
  let callOff: (() => void) | undefined;
  const schedule = (): void => {
    callOff?.();
    if (ledger.state.lineCount < WORTH_SAVING) return;
    // If this fails, the next search builds the index by itself.
    callOff = timers.after(QUIET_FOR, () =>
      prepareSearch(ledger.state)
        .then(() => checkpointIfDue(core))
        .catch(() => {}),
    );
  };
  ledger.onChange(schedule);
  schedule();
}

/** A checkpoint is written whole, so a larger one waits for more work to spare. */
export async function checkpointIfDue({ ledger }: Core): Promise<void> {
  const { derived, lineCount } = ledger.state;
  if (lineCount < LEAST_WORK_SPARED) return;
  if (derived.unsavedWork < Math.max(LEAST_WORK_SPARED, lineCount / 1000)) return;
  await prepareSearch(ledger.state);
  await ledger.saveCheckpoint();
}

async function prepareSearch(state: State): Promise<void> {
  const { indexOf } = await import("../search/index/text-index.ts");
  (await indexOf(state)).vocabulary.spellings.fileAll();
}
