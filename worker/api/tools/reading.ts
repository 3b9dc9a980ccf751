import { type Caller, reachFor, readerFor } from "../../agents/caller.ts";
import { foundText } from "../../agents/results.ts";
import { reachesAllOf } from "../../notes/audience.ts";
import { invalid } from "../../refusal.ts";
import type { Hit } from "../../search/hit.ts";
import { parseQuery } from "../../search/query/query.ts";
import { find, search } from "../../search/search.ts";
import type { Core } from "../core.ts";
import { presenterFor, recordShown, type Told } from "./told.ts";

const USUAL_LIMIT = 10;

export async function recall(
  core: Core,
  caller: Caller,
  { query, limit = USUAL_LIMIT }: { query: string; limit?: number },
): Promise<Told<{ total: number; hits: Hit[] }>> {
  if (query.trim() === "") throw invalid("The query is empty. Give a few words to look for.");
  const { view } = await (caller.includePrivate && !caller.agent ? core.scoped() : core.forAgents());
  const reach = reachFor(view.state, caller);
  const accepts = readerFor(caller, reach);
  const takesOpen = (key: string | null): boolean => reachesAllOf(reach, key);
  const within = {
    project: reach.project,
    alsoWithoutProject: true,
    accepts,
    takesOpen,
    limit,
    meaning: true,
  };
  const { total, hits } = await (caller.agent
    ? search(view, query, within)
    : find(view, parseQuery(query, view.day), within));
  const found = hits.map(({ entry }) => entry);
  await recordShown(core, view, caller, reach.project, found);
  const present = presenterFor(view, caller, accepts);
  return {
    text: foundText(view, found, total),
    json: {
      total,
      hits: hits.map((hit) => ({ note: present(hit.entry), earlier: hit.earlier.map(present) })),
    },
  };
}
