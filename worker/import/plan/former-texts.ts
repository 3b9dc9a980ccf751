/** Pairs the texts that release 1 makes of a file with today's notes of it. It does not look at the notebook. */

import { importedId } from "../../log/format/ids.ts";
import { comparedWords, likeness } from "../likeness.ts";
import type { FileNote } from "../reading.ts";
import { frontOf } from "./fronts.ts";
import type { Former, Identified, IdentifiedFile } from "./identify.ts";

/** How many notes away a text may have been joined to another, or parted from it. */
const REACH = 4;
/** A line of JSON may hold the whole file. */
const MOST_COMPARED = 50;

/** A text of release 1, and where it stands among today's notes. */
interface Placed {
  draft: FileNote;
  /** The index of the first note that is not above it. */
  near: number;
  /** The note on its line. */
  heir?: Identified;
}

/** Gives the texts of which every word is skipped now, or part of a struck note. */
export function addFormers({ notes, reading }: IdentifiedFile, drafts: readonly FileNote[]): FileNote[] {
  const dropped: FileNote[] = [];
  const placed = placeAmong(notes, drafts);
  const before = new Map(placed.flatMap(({ heir, draft }) => (heir ? [[heir, draft.text]] : [])));
  const skipped = new Map<number, string>();
  for (const { line, text = "" } of reading.skipped) skipped.set(line, `${skipped.get(line) ?? ""} ${text}`);

  for (const [index, { draft, near, heir: onLine }] of placed.entries()) {
    const next: Placed | undefined = placed[index + 1];
    const around = notes.slice(
      Math.max(0, near - REACH),
      Math.min(Math.max(near + REACH, next?.near ?? Infinity), near + MOST_COMPARED),
    );
    // Parts that are notes of their own now, such as a lead-in that was repeated in front of others.
    const parts = around.filter((note) => !before.has(note) && holds(draft.text, ownText(note)));
    let heirs = onLine ? [onLine] : [];
    if (!onLine) {
      const words = comparedWords(
        draft.text.slice(frontOf({ text: draft.text, draft }).length).replace(/<\/?\w+>/g, ""),
      );
      const end = Math.min(next?.draft.line ?? Infinity, draft.line + MOST_COMPARED);
      for (let line = draft.line; line === draft.line || line < end; line++)
        for (const word of comparedWords(skipped.get(line) ?? "")) words.delete(word);
      heirs = takersOf([...words], around, notes.slice(near, near + MOST_COMPARED), before);
      if ((words.size === 0 && parts.length === 0) || heirs[0]?.draft.struck) dropped.push(draft);
    }
    for (const [rank, note] of [...new Set([...heirs, ...parts])].entries())
      addFormer(note, draft, { isHeir: rank === 0, isWhole: parts.includes(note) });
  }
  return dropped;
}

function placeAmong(notes: readonly Identified[], drafts: readonly FileNote[]): Placed[] {
  const paired = new Set<Identified | undefined>();
  let near = 0;
  return drafts.map((draft) => {
    while (near < notes.length && (notes[near].draft.line < draft.line || paired.has(notes[near]))) near++;
    const onLine = notes
      .slice(near, near + MOST_COMPARED)
      .filter((note) => note.draft.line === draft.line && !paired.has(note));
    const words = comparedWords(draft.text);
    const score = ({ text }: Identified): number => likeness(words, comparedWords(text));
    const heir =
      onLine.find(({ text }) => text.endsWith(draft.text)) ??
      onLine.sort((a, b) => score(b) - score(a)).find((note) => onLine.length === 1 || score(note) > 0.3);
    paired.add(heir);
    return { draft, near, heir };
  });
}

/**
 * Words that are neither skipped nor a note of their own have joined a neighbour, as a reason does its decision,
 * or lead into each of the notes below. `before` has the notes' own former texts.
 */
function takersOf(
  words: string[],
  around: Identified[],
  below: Identified[],
  before: Map<Identified, string>,
): Identified[] {
  const gain = (note: Identified): number => {
    const [has, had] = [comparedWords(note.text), comparedWords(before.get(note) ?? "")];
    return words.filter((word) => has.has(word) && !had.has(word)).length;
  };
  const most = Math.max(0, ...around.map(gain));
  const heir = around.find((note) =>
    most > 0 ? gain(note) === most : note.text !== before.get(note) && holds(note.text, words.join(" ")),
  );
  if (!heir || heir !== below[0] || most === 0) return heir ? [heir] : [];
  const end = below.findIndex((note) => gain(note) === 0);
  return end < 0 ? below : below.slice(0, end);
}

function addFormer(
  note: Identified,
  { text, at, section }: FileNote,
  role: Pick<Former, "isHeir" | "isWhole">,
): void {
  if (text === note.text && at === note.at && section === note.section) return;
  const former = { text: text.normalize("NFC"), at, section };
  note.formers = [...(note.formers ?? []), { ...former, id: importedId({ ...note, ...former }), ...role }];
}

function ownText({ text, draft: { label } }: Identified): string {
  return label ? text.slice(label.length) : text;
}

/** By words, since signs and numbers come and go between the readings. */
function holds(whole: string, part: string): boolean {
  const [all, words] = [comparedWords(whole), [...comparedWords(part)]];
  return words.length > 0 && words.filter((word) => all.has(word)).length >= 0.75 * words.length;
}
