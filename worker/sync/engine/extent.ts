import type { Ledger } from "../../log/ledger.ts";

/** Changes whenever the stored log does, and is the same in every tab and process. */
export function extentOf({ position }: Ledger): string {
  return position.digest ?? `${position.generation} ${position.row} ${position.length}`;
}
