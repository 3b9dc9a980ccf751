/** The journal screen's rows, a page at a time. */

import type { Shelf } from "../log/format/records.ts";
import { earlierThan } from "../log/state/chains.ts";
import { dayOf, type Entry, isListed } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { Scope } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Hit } from "../search/hit.ts";
import type { Core } from "./core.ts";

/** Replaced notes stand under their replacement, and have rows of their own only in "struck". */
export type JournalFilter = Shelf | "all" | "struck";

export interface JournalRow extends Hit {
  /** It is the first row under its day's heading. */
  opensDay: boolean;
}

export interface JournalPage {
  total: number;
  /** The index of the first row. */
  from: number;
  rows: JournalRow[];
}

export interface JournalCalls {
  /** Rows [from, to), newest first, private notes among them. */
  journal(o: Scope & { filter: JournalFilter; from: number; to: number }): Promise<JournalPage>;
}

export function journalCalls(core: Core): JournalCalls {
  return {
    async journal({ filter, from, to, ...scope }) {
      const { view, project } = await core.scoped(scope, { eager: true });
      const { entries } = timelineOf(
        view.state,
        ["rows", project === undefined, project, filter],
        (entry) =>
          isListed(entry) &&
          (project === undefined || entry.attributes.project === project) &&
          passes(entry, filter),
      );
      const present = presenter(view);
      const rows: JournalRow[] = [];
      for (let index = from; index < Math.min(to, entries.length); index++) {
        const at = entries.length - 1 - index;
        const [entry, above] = [entries[at], entries[at + 1]];
        rows.push({
          note: present(entry),
          earlier: earlierThan(view.state, entry).map(present),
          opensDay:
            !above ||
            dayOf(above) !== dayOf(entry) ||
            above.attributes.imported !== entry.attributes.imported,
        });
      }
      return { total: entries.length, from, rows };
    },
  };
}

function passes({ replaced, standing, attributes }: Entry, filter: JournalFilter): boolean {
  if (filter === "struck") return replaced || standing.retracted;
  return !replaced && (filter === "all" || attributes.shelf === filter);
}
