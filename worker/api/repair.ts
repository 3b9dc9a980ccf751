/** Finding and mending damage to the log. */
import { faultsIn, release, repair } from "../sync/repair.ts";
import { call } from "./call.ts";
import { syncer } from "./sync-parts.ts";

export const calls = {
  /** Reads every byte. Gives a sentence for each fault. */
  checkLog: call([], (core) => core.opened().then(() => faultsIn(core.platform.store))),
  repairLog: call([], async (core) => {
    await core.opened();
    return repair(core.ledger, async () => (await syncer.ifSetUp(core))?.syncNow());
  }),
  releaseRepaired: call([], (core) => core.act(release)),
};
