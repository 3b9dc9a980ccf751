/** What the notebook of a home folder does for the pages that are paired with it. */
import { randomId } from "../../log/format/ids.ts";
import type { Ledger } from "../../log/ledger.ts";
import type { Platform } from "../../platform/ports.ts";
import { refusal } from "../../refusal.ts";
import { parseSegment } from "../engine/segment.ts";

export const TOKEN = "pairing-token";

/** Made once, so that a page stays paired when the command restarts. */
export function homeToken({ store: { local }, lock, random }: Platform): Promise<string> {
  return lock(TOKEN, async () => {
    const kept = await local.get<string>(TOKEN);
    const token = kept ?? randomId(random) + randomId(random);
    if (!kept) await local.set(TOKEN, token);
    return token;
  });
}

/** Through the ledger, so that a stub sweeps the home folder and erased text never enters it. */
export async function takeSegment(ledger: Ledger, bytes: Uint8Array): Promise<void> {
  const { records, flaw } = await parseSegment(bytes);
  if (flaw)
    throw refusal("InvalidInput", "These notes are damaged, or from a newer Carryover. Update the command.");
  await ledger.merge(records);
}
