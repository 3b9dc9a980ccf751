/** The three things that copy notes by themselves. Each loads only once it is set up, or asked for. */
import { recordCopy } from "../backup/copies.ts";
import type { Schedule } from "../sync/schedule.ts";
import { SETTING_KEYS } from "../sync/setting-keys.ts";
import type { SyncListeners } from "../sync/syncer.ts";
import type { Core } from "./core.ts";

interface OnDemand<Part> {
  open(core: Core): Promise<Part>;
  ifSetUp(core: Core): Promise<Part | undefined>;
}

export const syncer = onDemand(SETTING_KEYS.remote, async () => (await import("../sync/syncer.ts")).Syncer);
export const home = onDemand(
  SETTING_KEYS.home,
  async () => (await import("../sync/home/paired-home.ts")).PairedHome,
);
export const backups = onDemand(
  SETTING_KEYS.backups,
  async () => (await import("../backup/dated-backups.ts")).DatedBackups,
);
export const PARTS = [syncer, home, backups];

export function announce(core: Core): void {
  core.emit({ type: "status", of: "sync" });
}

function onDemand<Part extends { schedule: Schedule }>(
  key: string,
  load: () => Promise<new (core: Core, listeners: SyncListeners) => Part>,
): OnDemand<Part> {
  const made = new WeakMap<Core, Part>();
  const open = async (core: Core): Promise<Part> => {
    const Kind = await load();
    if (made.has(core)) return made.get(core) as Part;
    const part = new Kind(core, {
      onStatus: () => announce(core),
      onCopied: (extent) => recordCopy(core.ledger, "sync", extent),
    });
    made.set(core, part);
    // Also for another instance's lines, as a short command ends without sending its own.
    core.ledger.onChange(() => part.schedule.changed());
    part.schedule.now();
    return part;
  };
  return {
    open,
    ifSetUp: async (core) =>
      made.get(core) ?? ((await core.platform.store.local.get(key)) ? open(core) : undefined),
  };
}
