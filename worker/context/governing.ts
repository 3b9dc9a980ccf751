/** A file's condition or exception, which goes along with any note that it may qualify. */
import { groupedBy } from "../grouped.ts";
import { headsOf } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";

/** Gives a search for the notes that govern a note's heading, or one above it. The caller checks who may get them. */
export function governingIn(view: View): (entry: Entry) => Entry[] {
  let byFile: Map<string, Entry[]> | undefined;
  return (entry) => {
    const { via, section = "" } = entry.attributes;
    if (via !== "file") return [];
    byFile ??= groupedBy(
      timelineOf(view.state, ["governing"], ({ attributes }) => attributes.governs === true).entries,
      fileOf,
    );
    const isAbove = ({ attributes }: Entry): boolean =>
      !attributes.section || `${section} › `.startsWith(`${attributes.section} › `);
    // The person may have corrected one.
    const asItIs = (each: Entry): Entry[] =>
      each.replaced ? headsOf(view, each).filter(({ attributes }) => !attributes.file) : [each];
    const governing = (byFile.get(fileOf(entry)) ?? []).filter(isAbove).flatMap(asItIs);
    return governing.filter(({ id }) => id !== entry.id);
  };
}

function fileOf({ attributes: { project, file, place } }: Entry): string {
  return `${project}\0${file}\0${place}`;
}
