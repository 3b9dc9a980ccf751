import { invalid, refusal } from "../../refusal.ts";
import { Hashes, hashText, type SavedHashes } from "../flat/hashes.ts";
import type { Derived, NoteChanges } from "./derived.ts";
import type { Entries } from "./entries.ts";
import { compareEntries, type Entry, isListed } from "./entry.ts";
import type { State } from "./state.ts";

const SHORTEST_ID = 4;

/** The notes by a number that they hash to. Unequal keys may share one, so callers compare again. */
class Lookup implements Derived<SavedHashes> {
  private readonly hashes: Hashes;

  constructor(
    private readonly entries: Entries,
    private readonly hashOf: (entry: Entry) => number,
    saved?: SavedHashes,
  ) {
    this.hashes = new Hashes(saved);
  }

  get(hash: number): Entry[] {
    const hashes = this.caughtUp();
    const found: Entry[] = [];
    for (let seq = hashes.find(hash); seq >= 0; seq = hashes.find(hash, seq)) {
      const entry = this.entries.at(seq);
      if (entry) found.push(entry);
    }
    return found;
  }

  follow({ removed }: NoteChanges): void {
    for (const { seq } of removed) if (seq < this.hashes.length) this.hashes.blank(seq);
  }

  saved(): SavedHashes {
    return this.caughtUp().saved();
  }

  private caughtUp(): Hashes {
    const { hashes, entries } = this;
    while (hashes.length < entries.length) {
      const entry = entries.peek(hashes.length);
      hashes.push(entry ? this.hashOf(entry) : hashes.length);
    }
    return hashes;
  }
}

function lookup(name: string, hashOf: (entry: Entry) => number): (state: State) => Lookup {
  return (state) =>
    state.derived.get(name, (saved?: SavedHashes) => new Lookup(state.entries, hashOf, saved));
}

const byPrefix = lookup("by prefix", (entry) => hashText(entry.id, SHORTEST_ID));
const byText = lookup("by text", (entry) => hashText(entry.text));

/** The shortest prefix, of four letters or more, that no other note has, past or erased. */
export function shortId(state: State, id: string): string {
  let length = SHORTEST_ID;
  for (const other of byPrefix(state.present ?? state).get(hashText(id, SHORTEST_ID))) {
    while (other.id !== id && other.id.startsWith(id.slice(0, length))) length++;
  }
  return id.slice(0, length);
}

/** Erased and undone notes too. A prefix of under four letters finds nothing. */
export function withIdPrefix(state: State, prefix: string): Entry[] {
  if (prefix.length < SHORTEST_ID) return [];
  const near = byPrefix(state).get(hashText(prefix, SHORTEST_ID));
  return near.filter((entry) => entry.id.startsWith(prefix)).sort(compareEntries);
}

/** The one note with this id or prefix, among those that pass the test. */
export function findNote(state: State, id: string, passes: (entry: Entry) => boolean = isListed): Entry {
  const exact = state.get(id);
  const found = (exact ? [exact] : withIdPrefix(state, id.toLowerCase())).filter(passes);
  if (found.length === 1) return found[0];
  if (found.length > 1) throw invalid(`Several notes have an id that starts with “${id}”. Give more of it.`);
  throw refusal(
    "NotFound",
    `No note has the id “${id}”. It may have been erased or undone; search for it by its text.`,
  );
}

/** The listed notes with exactly this text, in any project, oldest first. */
export function withText(state: State, text: string): Entry[] {
  const stored = text.normalize("NFC");
  const near = byText(state).get(hashText(stored));
  return near.filter((entry) => entry.text === stored && isListed(entry)).sort(compareEntries);
}
