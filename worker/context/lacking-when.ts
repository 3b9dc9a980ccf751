import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import type { Reach } from "../notes/audience.ts";
import { Pool } from "./pool.ts";

/** The project's facts and decisions that do not say when they matter, most salient first. */
export function lackingWhen(view: View, reach: Reach, most: number): Entry[] {
  const found: Entry[] = [];
  const pool = new Pool(view, reach);
  for (const entry of pool.bySalience(["facts", "decisions", "importedFacts"], [reach.project]))
    if (!entry.attributes.when && found.push(entry) === most) break;
  return found;
}
