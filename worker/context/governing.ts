/** A file's condition or exception, which goes along with any note that it may qualify. */
import { groupedBy } from "../grouped.ts";
import { headsOf } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";

/** Gives a search for the notes that govern a note's heading, or one above it. The caller checks who may get them. */
export function governingIn(view: View): (entry: Entry) => Entry[] {
  let bySection: Map<string, Entry[]> | undefined;
  // The person may have corrected one.
  const asItIs = (each: Entry): Entry[] =>
    each.replaced ? headsOf(view, each).filter(({ attributes }) => !attributes.file) : [each];
  return (entry) => {
    if (entry.attributes.via !== "file") return [];
    bySection ??= groupedBy(
      timelineOf(view.state, ["governing"], ({ attributes }) => attributes.governs === true).entries,
      (each) => keyOf(each, each.attributes.section),
    );
    const steps = entry.attributes.section?.split(" › ") ?? [];
    return ["", ...steps.map((_, at) => steps.slice(0, at + 1).join(" › "))]
      .flatMap((section) => bySection?.get(keyOf(entry, section)) ?? [])
      .flatMap(asItIs)
      .filter(({ id }) => id !== entry.id);
  };
}

function keyOf({ attributes: { project, file, place } }: Entry, section = ""): string {
  return `${project}\0${file}\0${place}\0${section}`;
}
