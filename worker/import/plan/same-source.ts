/** Only the same source, read again, may strike its earlier lines. A name does not show that: every repository has a MEMORY.md. */

import type { State } from "../../log/state/state.ts";
import { comparedWords, likeness } from "../likeness.ts";
import { baseName, type EarlierFile, isAsImported, isGone } from "./earlier.ts";
import { refrontedAmong } from "./fronts.ts";
import type { IdentifiedFile } from "./identify.ts";

/** Folders that say nothing of whose file this is. */
const USUAL_FOLDER =
  /^(?:\..*|memor(?:y|ies)(?:-bank)?|rules|docs?|notes|topics|workspace|downloads|desktop|documents)$/;

/** `inBatch` are the paths that come along, each of which is a source of its own. */
export function earlierVersions(
  state: State,
  { reading, notes, dropped = [] }: IdentifiedFile,
  namesakes: readonly EarlierFile[],
  inBatch: ReadonlySet<string>,
): EarlierFile[] {
  if (namesakes.length === 0) return [];
  const texts = new Set(
    notes.flatMap(({ text, formers = [] }) => [text, ...formers.map((former) => former.text)]),
  );
  for (const { text } of dropped) texts.add(text);
  const projects = new Set(notes.map(({ project }) => project));
  const owner = ownerOf(reading.name);
  const found = namesakes.flatMap((file) => {
    const isHere = file.path === reading.name;
    const isElsewhere = owner && ownerOf(file.path) && owner !== ownerOf(file.path) && !reading.fromAccount;
    if (file.place && reading.place && file.place !== reading.place && !reading.fromAccount) return [];
    if (!isHere && (isElsewhere || inBatch.has(file.path))) return [];
    const entries = file.entries.filter(({ attributes }) => projects.has(attributes.project));
    const present = entries.filter((entry) => !isGone(state, entry) && isAsImported(entry));
    const same = new Set(entries.map(({ text }) => text).filter((text) => texts.has(text)));
    const others = present.filter(({ text }) => !same.has(text));
    const refronted = others.length > 0 ? notes.flatMap(refrontedAmong(others)) : [];
    const shared = same.size + new Set(refronted).size;
    // Unrelated files share a line of boilerplate, and under another title more than that proves little.
    const isRetitled = file.title && reading.title && file.title !== reading.title.slice(0, 500);
    const needed = Math.max(1, Math.min(present.length, notes.length) * (isRetitled ? 0.7 : 1 / 3));
    const isOneLine = present.length === 1 && notes.length === 1 && !isRetitled;
    const isSame =
      shared >= needed ||
      (isHere &&
        entries.length > 0 &&
        ((file.place && reading.place) || (isOneLine && isTouchedUp(present[0].text, notes[0].text))));
    return isSame ? { file: { ...file, entries }, shared, isHere } : [];
  });
  const [best] = found.filter(({ isHere }) => isHere).sort((a, b) => b.shared - a.shared);
  return found.filter((candidate) => !candidate.isHere || candidate === best).map(({ file }) => file);
}

/** The nearest folder that has a name of its own. */
function ownerOf(path: string): string | undefined {
  return path
    .split("/")
    .slice(0, -1)
    .map((folder) => baseName(folder).replace(/\.zip$/, ""))
    .findLast((folder) => !USUAL_FOLDER.test(folder));
}

/** A file of one line has only that line to be known by. */
function isTouchedUp(before: string, after: string): boolean {
  const wordsIn = (text: string): Set<string> => comparedWords(text.replace(/\d+/g, "0"));
  return likeness(wordsIn(before), wordsIn(after)) > 0.5;
}
