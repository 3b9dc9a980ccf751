/** Orders the notes that a new text may outdate, by meaning and words together. */
import type { HostedView } from "../host.ts";
import { poolOf } from "../meaning/pool.ts";
import { type Patience, senseOf } from "../meaning/sense.ts";
import { wordingsOfNote } from "../meaning/wordings.ts";
import type { Matches } from "../query/matches.ts";
import { compareScored, type Scored } from "./best.ts";

/** If no note is this near, the text is on a new subject. A note that is less near needs this share of the best. */
const [ON_THE_SUBJECT, LEAST_SHARE] = [0.21, 0.5];
/** Against a cosine: a rare word's worth, and what is taken off an event and for each doubling of a note's length. */
const [WORD, EVENT, LONGER] = [0.05, 0.08, 0.05];
/** What each note needs when the caller is strict, unless it shares much of its words. */
const CLOSE = 0.38;

type Joiner = (byWords: Scored[], matches: Matches, isStrict: boolean) => Scored[];

/** Undefined where words must do. */
export async function joinerForNote(
  view: HostedView,
  text: string,
  patience: Patience,
): Promise<Joiner | undefined> {
  const sense = await senseOf(view, wordingsOfNote(text), patience);
  if (!sense) return undefined;
  return (byWords, matches, isStrict) => {
    const pool = poolOf(sense, matches, byWords, (seq) =>
      matches.creditedFor(seq).filter(matches.isCurrent, matches),
    );
    const most = Math.max(...pool.map(({ nearness, words }) => nearness + WORD * words));
    if (most < ON_THE_SUBJECT) return byWords.filter(({ entry }) => !sense.vectors.of(entry.seq));
    // A note that says the same again must not hide the one that both outdate.
    const least = Math.min(ON_THE_SUBJECT, LEAST_SHARE * most);
    return pool
      .filter(({ entry, nearness, words }) =>
        isStrict
          ? nearness >= CLOSE || byWords.some((hit) => hit.entry === entry)
          : words > 0 || nearness >= least,
      )
      .map(({ entry, meaning, words }) => {
        const isEvent = entry.attributes.shelf === "journal";
        return {
          entry,
          score: meaning + WORD * words - EVENT * Number(isEvent) - LONGER * Math.log2(entry.text.length),
        };
      })
      .sort(compareScored);
  };
}
