import { refusal } from "../refusal.ts";
import type { Schedule } from "../sync/schedule.ts";
import { SETTING_KEYS } from "../sync/setting-keys.ts";
import type { Core } from "./core.ts";

interface OnDemand<Part> {
  open(core: Core): Promise<Part>;
  ifSetUp(core: Core): Promise<Part | undefined>;
}

export const syncer = partOf(SETTING_KEYS.remote, async () => (await import("../sync/syncer.ts")).Syncer);
export const home = partOf(
  SETTING_KEYS.home,
  async () => (await import("../sync/home/paired-home.ts")).PairedHome,
);
export const backups = partOf(
  SETTING_KEYS.backups,
  async () => (await import("../backup/dated-backups.ts")).DatedBackups,
);
export const PARTS = [syncer, home, backups];

/** For whatever takes notes off this device. */
export async function leaving(core: Core): Promise<Core> {
  if (core.platform.isSample)
    throw refusal(
      "InvalidInput",
      "The sample notebook is never synced or backed up. Leave the sample first.",
    );
  await core.scoped();
  return core;
}

function partOf<Part extends { schedule: Schedule }>(
  key: string,
  load: () => Promise<new (core: Core) => Part>,
): OnDemand<Part> {
  const made = new WeakMap<Core, Part>();
  const open = async (core: Core): Promise<Part> => {
    const Kind = await load();
    if (made.has(core)) return made.get(core) as Part;
    const part = new Kind(core);
    made.set(core, part);
    // Also for another instance's lines, as a short command ends without sending its own.
    core.ledger.onChange(() => part.schedule.changed());
    part.schedule.now();
    return part;
  };
  return {
    open: (core) => leaving(core).then(open),
    ifSetUp: async (core) =>
      made.get(core) ?? ((await core.platform.store.local.get(key)) ? open(core) : undefined),
  };
}
