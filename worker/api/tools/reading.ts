import { type Caller, reachFor, readerFor } from "../../agents/caller.ts";
import { foundText } from "../../agents/results.ts";
import { asGivenHere, boundsOf, inTurns } from "../../context/finding.ts";
import { sourcesOf } from "../../context/place.ts";
import { invalid } from "../../refusal.ts";
import type { Hit } from "../../search/hit.ts";
import { parseQuery } from "../../search/query/query.ts";
import { type Findings, find, search } from "../../search/search.ts";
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
  const within = { ...boundsOf(reach, accepts), limit, meaning: true };
  const findings: Findings[] = [];
  for (const source of sourcesOf(view))
    findings.push(
      await (caller.agent
        ? search(source, query, within)
        : find(source, parseQuery(query, view.day), within)),
    );
  const matching = inTurns(findings.map(({ hits }) => hits)).slice(0, limit);
  const hits = matching.flatMap((hit) =>
    asGivenHere(view, hit.entry, accepts).map((entry) =>
      entry === hit.entry ? hit : { entry, earlier: [] },
    ),
  );
  const found = [...new Set(hits.map(({ entry }) => entry))];
  const total = findings.reduce((sum, each) => sum + each.total, found.length - matching.length);
  await recordShown(core, view, caller, reach.project, found);
  const present = presenterFor(view, caller, accepts);
  return {
    text: foundText(view, found, total),
    json: {
      total,
      hits: found.map((entry) => ({
        note: present(entry),
        earlier: hits.find((hit) => hit.entry === entry)?.earlier.map(present) ?? [],
      })),
    },
  };
}
