import { chainOf, earlierThan } from "../log/state/chains.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { sharingTerms } from "../search/related.ts";
import { areDismissed } from "./cards.ts";
import { oldThing } from "./changes.ts";
import { QUALITY } from "./lexicon.ts";
import { within, without } from "./overlap.ts";
import { statementFor } from "./similar.ts";
import type { Token } from "./words.ts";

const VERSIONS_READ = 5;
const MOST_MENTIONS = 20;

export interface Mention {
  entry: Entry;
  /** The old thing, as the replaced note spells it. */
  thing: string;
}

/** The other current notes of the project that still name what this note did away with, newest first. */
export async function stillMentioning(view: View, note: Entry): Promise<Mention[]> {
  const { state } = view;
  const chain = chainOf(state, note);
  const versions = new Set(chain);
  const said = statementFor(note);
  const found = new Map<Entry, string>();
  for (const earlier of earlierThan(state, note).slice(-VERSIONS_READ)) {
    const was = statementFor(earlier);
    const old = oldThing(was, said);
    if (old.length === 0) continue;
    const frame = old.every(isCommon) ? was.terms.filter((term) => !old.includes(term)) : undefined;
    const thing = old.map(({ spelling }) => spelling).join(" ");
    const sharing = await sharingTerms(view, thing, {
      project: note.attributes.project,
      limit: 5 * MOST_MENTIONS,
      // Reading a sentence takes the time. One word may be spelled otherwise, as "two" is for "2".
      mayLack: 1,
    });
    for (const entry of sharing) {
      if (versions.has(entry) || chain.some((version) => areDismissed(state, entry, version))) continue;
      const { terms, ended } = statementFor(entry);
      if (frame && within(frame, terms).length === 0) continue;
      // A note that tells of the old thing's end is not out of date.
      if (without(old, terms).length === 0 && without(old, ended).length > 0) found.set(entry, thing);
    }
  }
  return [...found]
    .map(([entry, thing]) => ({ entry, thing }))
    .sort((a, b) => compareEntries(b.entry, a.entry))
    .slice(0, MOST_MENTIONS);
}

/** "Monday", "3" and "slow" turn up anywhere, so they count only beside another word of the replaced note. */
function isCommon({ type, plain }: Token): boolean {
  return type ? type !== "name" && !/^\d.{3}/.test(plain) : QUALITY.test(plain);
}
