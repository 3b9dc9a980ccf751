/** Finding and mending damage to the log. */
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { syncer } from "./sync-parts.ts";

async function repairing(core: Core): Promise<typeof import("../sync/repair.ts")> {
  await core.opened();
  return import("../sync/repair.ts");
}

export const repairCalls = {
  /** Reads every byte. Gives a sentence for each fault. */
  checkLog: call([], async (core) => (await repairing(core)).faultsIn(core.platform.store)),
  repairLog: call([], async (core) =>
    (await repairing(core)).repair(core.ledger, async () => (await syncer.ifSetUp(core))?.syncNow()),
  ),
  releaseRepaired: call([], async (core) => core.act((await repairing(core)).release)),
};
