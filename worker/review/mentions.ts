import { chainOf, earlierThan } from "../log/state/chains.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { nearest } from "../search/nearest.ts";
import { areDismissed } from "./cards.ts";
import { tellsOfEvent } from "./relation.ts";
import { isTerm, type Word, without, wordsOf } from "./wording.ts";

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
  const found = new Map<Entry, string>();
  for (const earlier of earlierThan(state, note).slice(-VERSIONS_READ)) {
    const was = wordsOf(earlier.text).filter(isTerm);
    const old = oldThing(was, wordsOf(note.text));
    const thing = old.map(({ spelling }) => spelling).join(" ");
    // "Monday", "3" and "slow" turn up anywhere, so they count only beside another word of the replaced note.
    const frame = old.some(isName) ? undefined : without(was, old);
    const { project } = note.attributes;
    for (const entry of await nearest(view, thing, { project, byWording: true, limit: 5 * MOST_MENTIONS })) {
      if (chain.some((version) => version === entry || areDismissed(state, entry, version))) continue;
      const words = wordsOf(entry.text);
      if (without(old, words).length > 0 || (frame && without(frame, words).length === frame.length))
        continue;
      // A note that tells of the old thing's end is not out of date.
      if (!tellsOfEvent(entry.text) && !words.some(({ key }) => key === "not")) found.set(entry, thing);
    }
  }
  return [...found]
    .map(([entry, thing]) => ({ entry, thing }))
    .sort((a, b) => compareEntries(b.entry, a.entry))
    .slice(0, MOST_MENTIONS);
}

/** The names that the later text gave up, or else its other words. One that is worded anew may name the old thing too. */
function oldThing(was: Word[], is: Word[]): Word[] {
  const gone = without(was, is);
  const choices = [gone.filter(isName), 2 * gone.length > was.length ? was.filter(isName) : []];
  return choices.find(({ length }) => length > 0) ?? gone;
}

function isName({ kind }: Word): boolean {
  return kind === "name";
}
