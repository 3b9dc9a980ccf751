/** Lines that cannot be read may have hidden or struck any note, so agents get none while there are such. */
import type { Store } from "../platform/ports.ts";

/** In `store.local`: the ids of the remotes of which this device could read only a part. */
export const PARTLY_READ = "sync-partly-read";

const PAUSED = "Carryover gives no notes for now: what it cannot read may have made some private or untrue.";

/** What an agent is told in place of any notes. Undefined while the log is whole. Ask after catching up. */
export async function damageIn({ losses, local }: Store): Promise<string | undefined> {
  if (losses?.list().length)
    return `${PAUSED} Part of its log is damaged or missing. Ask the person to run “carryover repair”.`;
  if ((await local.get<string[]>(PARTLY_READ))?.length)
    return `${PAUSED} Part of what it syncs with is damaged or has not arrived. Ask the person to sync, in the app or with “carryover sync”.`;
  return undefined;
}
