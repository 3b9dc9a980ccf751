/** What the screens call the things for which the code and the log's format have terms of their own. */
import { type Basis, KINDS, type Shelf } from "../../worker/log/format/records.ts";
import { plural } from "./format.ts";

/** The label of a field that chooses a shelf. */
export const SHELF_LABEL = "Keep as";

export const SHELF_WORDS: Record<Shelf, { one: string; many: string; meaning: string }> = {
  rule: { one: "Rule", many: "Rules", meaning: "How you want things done. Agents get rules first." },
  fact: { one: "Fact", many: "Facts", meaning: "What is so: people, places, settings. Facts do not fade." },
  state: { one: "Open task", many: "Open tasks", meaning: "Where something stands, until it is finished." },
  journal: { one: "Event", many: "Events", meaning: "What happened. Older events are summarised." },
};

/** For a `<select>` or a `<Segmented>`. */
export const SHELF_OPTIONS = Object.entries(SHELF_WORDS).map(
  ([shelf, { one }]) => [shelf as Shelf, one] as const,
);

export const BASIS_WORDS: Record<Basis, string> = {
  stated: "You said so",
  observed: "Seen by an agent",
  inferred: "Guessed by an agent",
  suggested: "Suggested by an agent",
};

const WORDS_PER_TOKEN = 0.75;

/** A count of tokens as "about 1,500 words". */
export function sizeInWords(tokens: number): string {
  return `about ${plural(Math.round(Number((tokens * WORDS_PER_TOKEN).toPrecision(2))), "word")}`;
}

const UNTIL = "No agent gets it until you choose.";

export const HELD_BECAUSE = {
  secret: `This note looks like it holds a password or a key. ${UNTIL}`,
  chain: `Another version of this note was made private or erased. ${UNTIL}`,
  repeat: `This note has the words of one that you keep from agents. ${UNTIL}`,
  damage: `Part of the log was lost, and may have made this note private or outdated. ${UNTIL}`,
  wider: "An agent saved this as a rule for every project. No project's agents get it until you choose.",
};

export const KIND_OPTIONS = optionsOf(KINDS);

export function optionsOf<Word extends string>(words: readonly Word[]): [Word, string][] {
  return words.map((word) => [word, word[0].toUpperCase() + word.slice(1)]);
}
