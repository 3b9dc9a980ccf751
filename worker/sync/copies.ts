/** When the log was last copied off this device, and how long work has gone without. */

import { DAY } from "../language/time.ts";
import type { Ledger } from "../log/ledger.ts";

const COPIES = "copies";
/** Well inside the seven days after which Safari may delete a site's storage. */
const REMIND_AFTER = 3 * DAY;

interface Copies {
  sync?: number;
  backup?: number;
  /** The log's extent in the latest copy. */
  extent?: string;
  unsavedSince?: number;
  /** The person put the reminder off until then. */
  quietUntil?: number;
}

/** Times are in milliseconds. */
export interface CopyStatus {
  syncedAt?: number;
  backedUpAt?: number;
  unsavedSince?: number;
  remind: boolean;
}

export async function recordCopy(
  ledger: Ledger,
  kind: "sync" | "backup",
  extent: string | undefined,
): Promise<void> {
  await update(ledger, {
    [kind]: ledger.clock.now(),
    extent,
    unsavedSince: undefined,
    quietUntil: undefined,
  });
}

export function remindLater(ledger: Ledger): Promise<void> {
  return update(ledger, { quietUntil: ledger.clock.now() + REMIND_AFTER });
}

/** Asked after each change, and so it learns when unsaved work began. Lines cannot tell: imports bring old ones. */
export async function copyStatus(ledger: Ledger): Promise<CopyStatus> {
  const now = ledger.clock.now();
  const copies = await stored(ledger);
  const isUnsaved = ledger.state.lineCount > 0 && copies.extent !== ledger.extent;
  const unsavedSince = isUnsaved ? Math.min(copies.unsavedSince ?? now, now) : undefined;
  if (unsavedSince !== copies.unsavedSince) await update(ledger, { unsavedSince });
  return {
    syncedAt: copies.sync,
    backedUpAt: copies.backup,
    unsavedSince,
    remind: now - (unsavedSince ?? now) >= REMIND_AFTER && now >= (copies.quietUntil ?? now),
  };
}

async function stored({ store }: Ledger): Promise<Copies> {
  return (await store.local.get<Copies>(COPIES)) ?? {};
}

/** Full storage must not fail a backup, or the status that asks for one. The worst outcome is an early reminder. */
async function update(ledger: Ledger, patch: Copies): Promise<void> {
  await ledger.store.local.set(COPIES, { ...(await stored(ledger)), ...patch }).catch(() => {});
}
