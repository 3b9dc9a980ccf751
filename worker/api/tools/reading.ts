import { type Caller, reachFor, readerFor } from "../../agents/caller.ts";
import { foundText } from "../../agents/results.ts";
import { searchHere } from "../../context/finding.ts";
import { invalid } from "../../refusal.ts";
import type { Hit } from "../../search/hit.ts";
import type { Core } from "../core.ts";
import { viewFor } from "./placed.ts";
import { presenterFor, recordShown, type Told } from "./told.ts";

const USUAL_LIMIT = 10;

export async function recall(
  core: Core,
  caller: Caller,
  { query, limit = USUAL_LIMIT }: { query: string; limit?: number },
): Promise<Told<{ total: number; hits: Hit[] }>> {
  if (query.trim() === "") throw invalid("The query is empty. Give a few words to look for.");
  const scoped = await core.forReading({ includePrivate: caller.includePrivate && !caller.agent });
  const view = await viewFor(core, caller, scoped.view, { asked: true });
  const reach = reachFor(view.state, caller);
  const accepts = readerFor(caller, reach);
  const { total, hits } = await searchHere(view, reach, query, accepts, { limit, forPerson: !caller.agent });
  const found = hits.map(({ entry }) => entry);
  await recordShown(core, view, caller, reach.project, found);
  const present = presenterFor(view, caller, accepts);
  return {
    text: foundText(view, found, total),
    json: {
      total,
      hits: hits.map(({ entry, earlier }) => ({ note: present(entry), earlier: earlier.map(present) })),
    },
  };
}
