/** The context for `wake` and `hook`. Chats often start in a row, so one that still holds is given again. */
import { createHash } from "node:crypto";
import type { Caller } from "../worker/agents/caller.ts";
import type { Invocation } from "./invocation.ts";

/** In milliseconds. Scores drift with time, though slowly. */
const KEPT_FOR = 600_000;

interface Wanted {
  tokens?: number;
  focus?: string;
  /** Of the context and the warning together. */
  characters?: number;
  /** It is not recorded as given to the agent. */
  dryRun?: boolean;
}

interface Given {
  context: { text: string; tokens: number; omitted: number };
  /** That the last sync is old. */
  warning?: string;
}

interface Kept extends Given {
  /** The log, the release and the time zone that it came from. */
  basis: string;
  from: number;
  until: number;
}

export async function contextFor(invocation: Invocation, caller: Caller, wanted: Wanted): Promise<Given> {
  const { store, clock, build } = await invocation.platform();
  const now = clock.now();
  const key = `context-${createHash("sha256")
    .update(JSON.stringify([caller, wanted]))
    .digest("hex")}`;
  const basis = [store.digest(), build, clock.offsetAt(now)].join();
  const kept = await store.cache.get<Kept>(key);
  if (kept?.basis === basis && kept.from <= now && now < kept.until) return kept;

  const notebook = await invocation.notebook();
  const warning = (await notebook.lastSync())?.warning;
  const { tokens, focus, dryRun } = wanted;
  const characters = wanted.characters && wanted.characters - (warning?.length ?? 0);
  const { json: context, holdsUntil } = await notebook.wakeTool({ tokens, focus }, caller, {
    characters,
    dryRun,
  });
  const until = Math.min(holdsUntil, now + KEPT_FOR);
  // A warning ends with the next sync, which may leave the log as it is.
  if (!focus && !dryRun && !warning)
    await store.cache.set(key, { context, basis, from: now, until } satisfies Kept);
  return { context, warning };
}
