/** The journal screen's rows, a page at a time. */

import { SHELVES } from "../log/format/records.ts";
import { earlierThan } from "../log/state/chains.ts";
import { compareByDay, dayOf, type Entry, expiryOf, isCurrent, isListed } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import { presenter } from "../notes/present.ts";
import { successorsOf } from "../notes/versions.ts";
import type { Hit } from "../search/hit.ts";
import { call } from "./call.ts";
import { choice, count, options, SCOPE } from "./schemas.ts";

/** Replaced notes stand under their replacement, and have rows of their own only in "struck". */
const FILTERS = [...SHELVES, "all", "struck"] as const;
export type JournalFilter = (typeof FILTERS)[number];

const EARLIER_SHOWN = 20;

export interface JournalRow extends Hit {
  /** It is the first row under its day's heading. */
  opensDay: boolean;
  /** With this one. `earlier` holds only the latest. */
  versions: number;
}

export const journalCalls = {
  journal: call(
    [options({ ...SCOPE, filter: choice("filter", FILTERS), from: count("from", 0), to: count("to", 0) })],
    async (core, { filter = "all", from = 0, to = 0, ...scope }) => {
      const { view, project } = await core.scoped(scope, { eager: true });
      const belongs = (entry: Entry): boolean =>
        isListed(entry) &&
        (project === undefined || entry.attributes.project === project) &&
        passes(entry, filter);
      const { entries: all } = timelineOf(
        view.state,
        ["rows", project === undefined, project, filter],
        belongs,
        compareByDay,
      );
      // A move leaves a copy behind, which is as true as ever.
      const isOutdated = (entry: Entry): boolean =>
        !isCurrent(entry, view.now) &&
        !successorsOf(view.state, entry).some(({ text }) => text === entry.text);
      const entries = filter === "struck" ? all.slice().filter(isOutdated) : all;
      const present = presenter(view);
      const rows: JournalRow[] = [];
      for (let index = from; index < Math.min(to, entries.length); index++) {
        const at = entries.length - 1 - index;
        const [entry, above] = [entries.at(at) as Entry, index > 0 ? entries.at(at + 1) : undefined];
        const earlier = earlierThan(view.state, entry);
        rows.push({
          note: present(entry),
          earlier: earlier.slice(-EARLIER_SHOWN).map(present),
          versions: earlier.length + 1,
          opensDay:
            !above ||
            dayOf(above) !== dayOf(entry) ||
            above.attributes.imported !== entry.attributes.imported,
        });
      }
      return { total: entries.length, from, rows };
    },
  ),
};

function passes(entry: Entry, filter: JournalFilter): boolean {
  const { replaced, standing, attributes } = entry;
  if (filter === "struck") return replaced || standing.retracted || Number.isFinite(expiryOf(entry));
  return !replaced && (filter === "all" || attributes.shelf === filter);
}
