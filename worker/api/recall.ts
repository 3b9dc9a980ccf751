/** Searching, for scripts and for the screen. */

import type { Scope } from "../notes/note.ts";
import type { Hit } from "../search/hit.ts";
import { keepIndexReady } from "../search/index/upkeep.ts";
import type { Range } from "../search/query/phrases.ts";
import type { Reason } from "../search/rank/explain.ts";
import type { Core } from "./core.ts";
import type { Carryover } from "./scripting.ts";

export interface ExplainedHit extends Hit {
  /** What matched, by the id of the note or of an earlier version. */
  ranges: Record<string, Range[]>;
  /** Empty in a list by time. */
  reasons: Reason[];
}

export interface Results {
  total: number;
  hits: ExplainedHit[];
  /** Matches that `include:struck` and `include:forgotten` would add. */
  held: { struck: number; forgotten: number };
  /** The words of the query that were taken for typos. */
  misspelt: string[];
}

export interface RecallCalls extends Pick<Carryover, "recall"> {
  /** `recall` for the screen. Here `project:` in the query outranks the scope's project. */
  search(query: string, o: Scope & { limit: number }): Promise<Results>;
}

export function recallCalls(core: Core): RecallCalls {
  keepIndexReady(core.ledger);
  let loaded: typeof import("./searching.ts") | undefined;
  const searching = async (): Promise<NonNullable<typeof loaded>> => {
    loaded ??= await import("./searching.ts");
    return loaded;
  };
  return {
    recall: async (query, options) => (await searching()).recall(core, query, options),
    search: async (query, options) => (await searching()).explainedSearch(core, query, options),
  };
}

export function keepIndexed(_core: Core): void {}
