/** Tells what an agent merely repeats from what is new. Only the same words count; likeness never does. */

import { groupedBy } from "../grouped.ts";
import { differInCode } from "../language/code-case.ts";
import { sentencesOf } from "../language/sentences.ts";
import { type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { withText } from "../log/state/lookup.ts";
import { perVersion, type State } from "../log/state/state.ts";
import { journalOf, shelvedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { audienceOf, isInReach, isPrivate, mayReachAgents } from "../notes/audience.ts";
import { excerptsOf } from "../tree/excerpts.ts";
import type { Sender } from "./sender.ts";

/** Beyond what was handed out and this many of the newest notes, only a repeat to the letter is found. */
const NEWEST_COMPARED = 4000;
const DATE = "\\d{4}-\\d\\d-\\d\\d";
/** What a context prints before and after a note's own words. */
const BEFORE = new RegExp(
  `^(?:… |\\[[0-9a-z]{4,32}\\] |(?:imported on )?${DATE}(?: to ${DATE})?:? |\\((?:\\d+ notes|inferred|suggested|last known)\\) )+`,
);
const AFTER = new RegExp(
  ` \\((?:(?:since|until|last checked|imported on) ${DATE}|(?:was|under|source): |conflicts with ).*\\)\\.?$`,
);

const plainWords = new WeakMap<Entry, string>();

/** A text without what a chat changes in passing: case, emphasis, quotation marks, dashes, "the", closing punctuation. */
export function plainWordsOf(text: string): string {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[`"'“”„‘’«»]|\*\*(?=\p{L})|(?<=[\p{L}.])\*\*/gu, "")
    .replace(/[.,;:!](?=\s|$)|[。、]/g, " ")
    .split(/\s+/)
    .filter((word) => word !== "" && word !== "the");
  return words.join(" ") || text;
}

export function saysTheSame(one: string, other: string): boolean {
  return plainWordsOf(one) === plainWordsOf(other) && !differInCode(one, other);
}

/** The notes and summaries that lines are compared with. Each tick plans the reply again. */
interface Comparable {
  notes: Entry[];
  byPlainWords: Map<string, Entry[]>;
  summaries: Map<string, string>;
}

const comparables = perVersion(() => new Map<string | null, Comparable>());

function comparableIn(state: State, project: string | null): Comparable {
  const kept = comparables(state);
  if (!kept.has(project)) {
    const notes = [...new Set([project, null])]
      .flatMap((key) => [shelvedNotes(state, key), journalOf(state, key).entries])
      .flatMap((entries) => entries.slice(-NEWEST_COMPARED))
      .filter(isListed);
    const written = state.summaries.filter((summary) => [project, null].includes(summary.project));
    const summaries = new Map(written.map(({ text }) => [plainWordsOf(text), text]));
    kept.set(project, { notes, byPlainWords: byPlainWordsOf(notes), summaries });
  }
  return kept.get(project) as Comparable;
}

function byPlainWordsOf(notes: Entry[]): Map<string, Entry[]> {
  for (const entry of notes) if (!plainWords.has(entry)) plainWords.set(entry, plainWordsOf(entry.text));
  return groupedBy(notes, (entry) => plainWords.get(entry) as string);
}

/** The notes that other lines strike. */
type Leaving = ReadonlyMap<Entry, unknown>;

export class Repeats {
  private readonly comparable: Comparable;
  private readonly given: Entry[] | undefined;
  private readonly givenByPlainWords: Map<string, Entry[]>;

  constructor(
    private readonly view: Omit<View, "day">,
    private readonly sender: Sender,
  ) {
    this.comparable = comparableIn(view.state, sender.project);
    this.given = sender.given && view.state.listed(sender.given);
    this.givenByPlainWords = byPlainWordsOf(this.given ?? []);
  }

  /** The note that says the same: a current one that stays if there is any, and the project's own before others. */
  twinOf(text: string, leaving: Leaving): Entry | undefined {
    const { state, now } = this.view;
    const lookups = [this.comparable.byPlainWords, this.givenByPlainWords];
    const twins = [text, undressed(text)]
      .flatMap((words) => [
        ...withText(state, words),
        ...lookups.flatMap((lookup) => lookup.get(plainWordsOf(words)) ?? []),
      ])
      .filter((entry) => this.counts(entry) && !differInCode(entry.text, text));
    const rank = (entry: Entry): number =>
      4 * Number(isCurrent(entry, now)) +
      2 * Number(!leaving.has(entry)) +
      Number(entry.attributes.project === this.sender.project);
    return twins.sort((a, b) => rank(b) - rank(a) || b.time - a.time)[0];
  }

  /** Whether the text is a summary that the agent read, or is put together from whole parts of notes that it read and that stay. */
  isQuoted(text: string, leaving: Leaving): boolean {
    const words = undressed(text);
    const summary = this.comparable.summaries.get(plainWordsOf(words));
    if (summary !== undefined && !differInCode(summary, words)) return true;
    // Under an unknown stamp, the agent may have read any note that could have been handed out.
    const read = this.given ?? this.comparable.notes;
    const holdsIt = (entry: Entry, part: string): boolean =>
      this.counts(entry) &&
      !leaving.has(entry) &&
      (this.given !== undefined || !isPrivate(entry)) &&
      excerptsOf(entry.text).some((excerpt) => saysTheSame(excerpt, part));
    const pieces = sentencesOf(words).flatMap((sentence) => sentence.split(/; /));
    const reached = new Set([0]);
    for (const from of reached) {
      let holders = read;
      for (let to = from + 1; to <= pieces.length && holders.length > 0; to++) {
        const part = pieces.slice(from, to).join(" ");
        const plain = plainWordsOf(part);
        holders = holders.filter((entry) => plainWords.get(entry)?.includes(plain));
        if (holders.some((entry) => holdsIt(entry, part))) reached.add(to);
      }
    }
    return pieces.length > 0 && reached.has(pieces.length);
  }

  /** An agent that writes by itself must not learn of a hidden note by repeating it. */
  private counts(entry: Entry): boolean {
    const { reach, agent } = this.sender;
    return isInReach(reach, entry) && (!agent || mayReachAgents(entry) || audienceOf(entry) === "proposed");
  }
}

function undressed(text: string): string {
  return text.replace(BEFORE, "").replace(AFTER, "");
}
