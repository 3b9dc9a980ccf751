/** A migration: notes that were saved while fewer secrets were known are checked once on each device. */
import { inSlices } from "../jobs/slices.ts";
import type { Entry } from "../log/state/entry.ts";
import { mayReachAgents } from "../notes/audience.ts";
import { findSecrets, loadSecretPatterns } from "../notes/secrets.ts";
import type { Core } from "./core.ts";

const CHECKED = "secrets-checked";

export async function holdStoredSecrets(core: Core): Promise<void> {
  const { local } = core.platform.store;
  if (await local.get(CHECKED)) return;
  const { state } = (await core.scoped()).view;
  if (state.entries.length > 0) await loadSecretPatterns();
  const isUnanswered = (entry: Entry): boolean =>
    mayReachAgents(entry) && !state.marks.value(entry.lineId, "excluded");
  const found: string[] = [];
  await inSlices(state.entries.length, (from, to) => {
    for (let seq = from; seq < to; seq++) {
      const entry = state.entries.peek(seq);
      if (entry && isUnanswered(entry) && findSecrets(entry.text).length > 0) found.push(entry.lineId);
    }
  });
  if (found.length > 0)
    await core.commit((writer) => {
      for (const target of found) writer.exclude(target, "secret");
    });
  await local.set(CHECKED, true);
}
