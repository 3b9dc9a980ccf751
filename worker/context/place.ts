/** What holds only where an agent works: in one checkout, through one client. It travels with the view. */
import type { Entry } from "../log/state/entry.ts";
import { mayBeTold, maySee, type Reach } from "../notes/audience.ts";
import type { HostedView } from "../search/host.ts";

/** It is asked only about the notes that are about to be given. */
export interface Place {
  /** Ends the note's line, in brackets. */
  remark(entry: Entry): string | undefined;
  /** Such a fact goes first when room is short. */
  doubts(entry: Entry): boolean;
  /** It is not given here, though it may be true. */
  omits(entry: Entry): boolean;
  /** Replaced notes that still hold here. */
  revived: readonly Entry[];
}

export interface PlacedView extends HostedView {
  place?: Place;
}

export function isTrueHere({ now, place }: PlacedView, reach: Reach, entry: Entry): boolean {
  return mayBeTold(reach, entry, now) || (place?.revived.includes(entry) === true && maySee(reach, entry));
}

export function isGivenHere(view: PlacedView, reach: Reach, entry: Entry): boolean {
  return isTrueHere(view, reach, entry) && !view.place?.omits(entry);
}
