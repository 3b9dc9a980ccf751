/** Which earlier imports a file goes on from. Notes name their file, so no list of imports is stored. */

import type { Job } from "../../jobs/slices.ts";
import { hashOf, importedId, textHalf } from "../../log/format/ids.ts";
import { chainIds } from "../../log/state/chains.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import { isKeyTaken, projectKey } from "../../log/state/projects.ts";
import type { State } from "../../log/state/state.ts";
import { isPrivate } from "../../notes/audience.ts";
import { PASTED } from "../../notes/pasted.ts";
import { comparedWords, likeness, shareIn, sharersAmong } from "../likeness.ts";
import { takeTypedMarks } from "../readers/own-rows.ts";
import { emptyContent, type Location, type Reading, readEach } from "../reading.ts";
import type { Identified, IdentifiedFile, Source } from "./step.ts";

/** The mark on a note whose line was missing from its file at the last import. */
export const GONE = "gone";
/** Folders that say nothing of whose file this is. */
const USUAL_FOLDER =
  /^(?:\..*|~|memor(?:y|ies)(?:-bank)?|rules|docs?|notes|topics|workspace|downloads|desktop|documents)$/;
/** So many notes tell whether two files are one. */
const SAMPLE = 300;

/** The listed notes that each file gave, by the `from` mark that erasing one of them leaves. */
export function earlierFiles(state: State, readings: readonly Reading[]): Map<string, Entry[]> {
  const files = new Map<string, Entry[]>();
  for (const entry of readings.every(({ records }) => records) ? [] : state.entries) {
    const { via, file, place = "" } = entry?.attributes ?? {};
    if (via === "file" && file && isListed(entry) && !files.get(`${place} ${file}`)?.push(entry))
      files.set(`${place} ${file}`, [entry]);
  }
  return new Map([...files.values()].map((entries) => [fromOf(entries[0].attributes), entries]));
}

/** A file that a folder no longer has is one that all lines have left. A folder's name ends in a slash. */
export function missingFiles(
  earlier: Iterable<Entry[]>,
  locations: ReadonlyMap<string, Location>,
  readings: readonly Reading[],
): Reading[] {
  const folders = [...locations].filter(([name]) => name.endsWith("/"));
  const read = new Set(readings.map(({ location }) => location?.path));
  return [...earlier].flatMap(([{ attributes }]) => {
    const { file = "", place } = attributes;
    for (const [name, folder] of folders) {
      const start = [folder.file, name].find((each) => each && file.startsWith(each));
      const inner = file.slice(start?.length);
      const path = folder.path + inner.replaceAll("/", folder.path.slice(-1));
      // Without a place it may be of another folder of this name, unless it is still here and only left out.
      const wasThere = place ? place === hashOf([path], 6) : locations.has(name + inner);
      if (start && wasThere && !read.has(path))
        return { ...emptyContent(""), name: name + inner, location: { path, file } };
    }
    return [];
  });
}

export function fromOf({ place = "", file = "" }: { place?: string; file?: string }): string {
  return hashOf([place, file], 8);
}

/** An edit has a random id. It stands for a line only once the file has made the same correction. */
export function isLine(state: State, { id, text, lineId }: Entry): boolean {
  return textHalf(id) === hashOf([text], 8) || state.marks.value(lineId, GONE) === "no";
}

/** The versions that stand in a note's place now: itself, or what replaced it. */
export function latestOf(state: State, entry: Entry): Entry[] {
  if (!entry.replaced) return [entry];
  return state.listed(chainIds(state, entry.id)).filter((each) => !each.replaced);
}

export function isGone(state: State, entry: Entry): boolean {
  return state.marks.value(entry.lineId, GONE) === "yes";
}

/** It was retracted only because its line left, and not by the person. */
export function endedByLeaving({ marks }: State, { lineId, standing }: Entry): boolean {
  return standing.retracted && marks.get(lineId, "retracted")?.written === marks.get(lineId, GONE)?.written;
}

/** Without folders, and without the "(1)" of a second download or the "-000" of split chats. */
export function baseName(path: string): string {
  return path
    .slice(path.lastIndexOf("/") + 1)
    .replace(/ ?\(\d+\)(?=\.\w+$|$)|(?<=^conversations)-\d+/, "")
    .toLowerCase();
}

interface Setting {
  state: State;
  /** Those of its base name or its place. */
  namesakes: [string, Entry[]][];
  /** The names that come along, each of which is a source of its own. */
  inBatch: ReadonlySet<string>;
  /** A key. */
  project: string | null;
  /** Nobody chose that project for this file, so the source's own goes first. */
  isAtHand: boolean;
}

/** Gives the file its source, and each draft its project and id, so that it adds nothing twice on any device. */
export async function identify(reading: Reading, setting: Setting, job: Job): Promise<IdentifiedFile> {
  const { state } = setting;
  const { drafts } = reading;
  const source = sourceOf(reading, setting);
  const keys = new Map(
    [...new Set(drafts.map(({ project }) => project))].map((name) => [name, name && projectKey(state, name)]),
  );
  const [only] = keys.values();
  // A colleague's export calls the project by their name for it.
  const isColleagues =
    reading.location &&
    keys.size === 1 &&
    setting.project &&
    !(only && isKeyTaken(state, only)) &&
    drafts.every(({ carried }) => carried && !state.get(carried.id));
  if (isColleagues) keys.set(drafts[0].project, setting.project);
  const named = new Set(keys.values());
  const before = setting.namesakes
    .flatMap(([key, entries]) => (source.same.includes(key) ? entries : []))
    .filter((entry) => !named.has(entry.attributes.project) && !isGone(state, entry) && isLine(state, entry))
    .map(({ attributes }) => attributes.project);
  const remembers = setting.isAtHand && before.length > 0 && !before.includes(setting.project);
  keys.set(undefined, remembers ? before[before.length >> 1] : setting.project);

  const notes: Identified[] = [];
  const repeats = new Map<string, number>();
  await readEach(drafts, job, (draft) => {
    const { at, section, carried } = draft;
    if (carried) takeTypedMarks(draft, state.get(carried.id)?.text);
    const project = keys.get(draft.project) ?? null;
    const identity = { text: draft.text.normalize("NFC"), at, section, project, repeat: 0 };
    const first = carried?.id ?? importedId(identity);
    identity.repeat = repeats.get(first) ?? 0;
    repeats.set(first, identity.repeat + 1);
    notes.push({ ...identity, id: carried || identity.repeat === 0 ? first : importedId(identity), draft });
  });
  return { reading, source, notes };
}

export function placeOf({ account, location }: Reading): string | undefined {
  const where = account ?? location?.target ?? location?.path;
  return where && hashOf([where], 6);
}

/** A name does not show that two files are one: every repository has a MEMORY.md. */
function sourceOf(reading: Reading, { state, namesakes, inBatch, project }: Setting): Source {
  const { name, location, fromAccount } = reading;
  const place = placeOf(reading);
  const file = location?.file ?? name;
  const names = [fromOf({ place, file }), fromOf({ place, file: name }), fromOf({ file: name })];
  const source: Source = { file, place, names, same: [], related: [...names] };
  if (name === PASTED) return { ...source, related: [] };
  let best: { key: string; entry: Entry; share: number } | undefined;
  let copies = 0;
  const lost = new Set(state.erasures.stubs.map(({ id }) => state.marks.value(id, "from")));
  for (const [key, entries] of namesakes) {
    const { file: theirs = "", place: at = "", project: home } = entries[0].attributes;
    const isPlaced = place !== undefined && /^\w/.test(at);
    // A file without notes has only its name to go by.
    const isNamed = file.startsWith("./") || (location && !isPlaced && reading.drafts.length === 0);
    const isSame = (isPlaced && at === place) || (theirs === file && isNamed && home === project);
    if (isSame) source.same.push(key);
    const [owner, theirOwner] = [ownerOf(name), ownerOf(theirs)];
    const isOther =
      isPlaced || (theirs !== name && (inBatch.has(theirs) || (owner && theirOwner && owner !== theirOwner)));
    if (!isSame && isOther && !fromAccount) {
      // A file that was moved or copied strikes nothing, and still keeps what it hid.
      if ((lost.has(key) || entries.some(isPrivate)) && shareOf(reading, entries) > 0)
        source.related.push(key);
      continue;
    }
    source.related.push(key);
    if (theirs === file) copies++;
    const share = isSame
      ? 0
      : shareOf(
          reading,
          entries.filter((entry) => !isGone(state, entry)),
        );
    if (share > (best?.share ?? 0)) best = { key, entry: entries[0], share };
    if (share > 0 && theirs !== name) source.same.push(key);
  }
  if (best) source.same.push(best.key);
  if (place) return source;
  const { attributes } = best?.entry ?? {};
  return attributes
    ? { ...source, file: attributes.file ?? file, place: attributes.place }
    : { ...source, place: copies > 0 ? `#${copies + 1}` : undefined };
}

/** How much of the smaller of the two is in the other, or 0 if that proves too little. A line that is only touched up counts half. */
function shareOf({ drafts, title }: Reading, entries: readonly Entry[]): number {
  const wordsIn = (text: string): Set<string> => comparedWords(text.replace(/\d+/g, "0"));
  const own = drafts.filter(({ carried }) => !carried);
  const texts = new Set(own.map(({ text }) => text));
  const others = entries.filter(({ text }) => !texts.has(text));
  const sharers = sharersAmong(
    others.length > 0 ? own.slice(0, 10 * SAMPLE).map(({ text }) => ({ words: wordsIn(text) })) : [],
  );
  let shared = entries.length - others.length;
  for (const { text } of others.slice(0, SAMPLE)) {
    const words = wordsIn(text);
    const worth = sharers(words).map(({ words: now }) => {
      const isRecut =
        Math.min(now.size, words.size) > 1 &&
        now.size !== words.size &&
        Math.max(shareIn(now, words), shareIn(words, now)) >= 0.9;
      return isRecut ? 1 : likeness(now, words) > 0.6 ? 0.5 : 0;
    });
    shared += Math.max(0, ...worth);
  }
  // Unrelated files share a line of boilerplate, and under another title more than that proves little.
  const origin = entries.at(-1)?.attributes.origin ?? "";
  const isRetitled = title && origin.includes(" (") && !origin.includes(` (${title.slice(0, 100)}`);
  const share = shared && shared / Math.min(entries.length, own.length);
  return share >= (isRetitled ? 0.7 : 1 / 3) ? share : 0;
}

/** The nearest folder that has a name of its own. */
function ownerOf(path: string): string | undefined {
  const folders = path.split("/").slice(0, -1);
  return folders
    .map((folder) => baseName(folder).replace(/\.zip$/, ""))
    .findLast((folder) => !USUAL_FOLDER.test(folder));
}
