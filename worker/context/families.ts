/**
 * Notes that near pairs join. Nobody has said that one replaces another, so the reading agent judges: it gets
 * them together, with their dates, and never an earlier one without the later.
 */

import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { mayBeTold, type Reach } from "../notes/audience.ts";
import { nearPairs } from "../search/meaning/near-pairs.ts";
import { type Section, sectionOf } from "./lines.ts";

interface Family {
  first: Entry;
  section: Section;
}

export class Families {
  /** By the earlier note of a pair. */
  readonly later = new Map<Entry, Entry[]>();
  private readonly families = new Map<Entry, Family>();

  constructor(view: View, reach: Reach) {
    const pairs = nearPairs(view).filter(({ earlier, later }) =>
      [earlier, later].every((entry) => mayBeTold(reach, entry, view.now)),
    );
    // A note is the later of one pair at most, so in this order its family is known before it is an earlier one.
    for (const { earlier, later } of pairs.sort((a, b) => compareEntries(a.later, b.later))) {
      const family = this.families.get(earlier) ?? { first: earlier, section: sectionOf(earlier) };
      // Under ALWAYS a fact would read as an order.
      if (sectionOf(later) !== family.section) family.section = "facts";
      this.families.set(earlier, family).set(later, family);
      this.later.set(earlier, [...(this.later.get(earlier) ?? []), later]);
    }
  }

  has(entry: Entry): boolean {
    return this.families.has(entry);
  }

  /** The note at whose place in time it stands. */
  firstOf(entry: Entry): Entry {
    return this.families.get(entry)?.first ?? entry;
  }

  sectionOf(entry: Entry): Section {
    return this.families.get(entry)?.section ?? sectionOf(entry);
  }

  /** The notes that may outdate it, or outdate those, latest first. */
  laterThan(entry: Entry): Entry[] {
    const found = [...(this.later.get(entry) ?? [])];
    for (const note of found) found.push(...(this.later.get(note) ?? []));
    return found.sort((a, b) => compareEntries(b, a));
  }
}
