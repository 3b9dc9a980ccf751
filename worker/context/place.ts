/** What holds only where an agent works: in one checkout, through one client. It travels with the view. */
import { earlierThan, headsOf } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import { timelineOf } from "../log/state/timeline.ts";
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
  /** The notes of the repository's own folder, which are never in the log. */
  team?: State;
}

export interface PlacedView extends HostedView {
  place?: Place;
}

/** The person's notes, and then the team's. */
export function sourcesOf(view: PlacedView): PlacedView[] {
  return view.place?.team ? [view, { ...view, state: view.place.team }] : [view];
}

export function isTeams({ place }: PlacedView, { id }: Entry): boolean {
  return place?.team?.get(id) !== undefined;
}

export function isTrueHere({ now, place }: PlacedView, reach: Reach, entry: Entry): boolean {
  return mayBeTold(reach, entry, now) || (place?.revived.includes(entry) === true && maySee(reach, entry));
}

export function isGivenHere(view: PlacedView, reach: Reach, entry: Entry): boolean {
  return isTrueHere(view, reach, entry) && !view.place?.omits(entry);
}

/** A search finds the latest version, which may hold only on another branch. */
export function withRevived({ state, place }: PlacedView, entry: Entry): Entry[] {
  return [...earlierThan(state, entry).filter((earlier) => place?.revived.includes(earlier)), entry];
}

/** All parts of its text in order, or the note alone. None unless each of them passes. */
export function partsOf(view: PlacedView, entry: Entry, passes: (part: Entry) => boolean): Entry[] {
  const { part, project } = entry.attributes;
  const [, key, count] = /^(\S+) \d+\/(\d{1,4})$/.exec(part ?? "") ?? [];
  if (!key) return passes(entry) ? [entry] : [];
  const { entries } = timelineOf(view.state, ["parts"], ({ attributes }) => attributes.part !== undefined);
  const all = entries.filter(({ attributes }) => attributes.part?.startsWith(`${key} `) === true);
  const parts = Array.from({ length: Number(count) }, (_, at) =>
    all
      .filter(
        ({ attributes }) => attributes.project === project && attributes.part === `${key} ${at + 1}/${count}`,
      )
      // The person may have corrected one.
      .flatMap((each) =>
        passes(each) ? each : headsOf(view, each).filter(({ attributes }) => !attributes.part),
      )
      .findLast(passes),
  );
  return parts.every((each) => each !== undefined) ? parts : [];
}
