/** From what was found in a checkout to what an agent is told there. A paired page gets the findings from its host. */
import { inert } from "../context/lines.ts";
import type { Place } from "../context/place.ts";
import { type Entry, expiryOf } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import type { Unmerged } from "./branches.ts";
import type { Missing } from "./references.ts";

const MOST_NAMED = 3;

/** By the notes' ids. */
export interface Judged {
  doubts: Record<string, Missing[]>;
  /** Imported lines in whose place their file now says something else. */
  rewritten: string[];
  /** Imported lines that their file still holds, with that file. */
  inFile: Record<string, string>;
  unmerged: Unmerged[];
  unreviewed: string[];
}

export function inWords({ name, now, isLine }: Missing): string {
  return isLine ? `${name} no longer says this` : `${name} is gone${now ? `; now ${now}` : ""}`;
}

/** `isLoaded` tells the files that the client has read by itself. */
export function placeOf(
  view: View,
  judged: Judged,
  isLoaded: (file: string) => boolean = () => false,
): Place {
  const { doubts, inFile } = judged;
  const branches = new Map(judged.unmerged.flatMap(({ branch, ids }) => ids.map((id) => [id, branch])));
  const [rewritten, unreviewed] = [new Set(judged.rewritten), new Set(judged.unreviewed)];
  const loaded = new Set([...new Set(Object.values(inFile))].filter(isLoaded));
  return {
    remark({ id }) {
      // What only a branch has made is not gone.
      if (branches.has(id)) return inert(`found on branch ${branches.get(id)}, which is not merged here`);
      const check = doubts[id] && `check: ${doubts[id].slice(0, MOST_NAMED).map(inWords).join(", ")}`;
      return inert([check, unreviewed.has(id) && "unreviewed"].filter(Boolean).join("; ")) || undefined;
    },
    doubts: ({ id }) => id in doubts || branches.has(id),
    omits: ({ id, attributes }) =>
      rewritten.has(id) || loaded.has(inFile[id]) || (attributes.shelf === "state" && branches.has(id)),
    revived: revivedBy(view, branches),
  };
}

/** The notes that only unmerged branches have replaced. */
function revivedBy({ state, now }: View, branches: Map<string, string>): Entry[] {
  const older = new Set([...branches.keys()].flatMap((id) => state.get(id)?.standing.replaces ?? []));
  const isStruck = (id: string): boolean => {
    const newer = new Set(state.links.newerThan(id));
    for (const each of newer) for (const next of state.links.newerThan(each)) newer.add(next);
    return [...newer].some((each) => !branches.has(each) && !state.get(each)?.standing.undone);
  };
  return state
    .listed([...older].filter((id) => !branches.has(id) && !isStruck(id)))
    .filter((entry) => !entry.standing.retracted && expiryOf(entry) > now);
}
