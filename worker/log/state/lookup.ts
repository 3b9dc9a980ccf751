import { refusal } from "../../refusal.ts";
import { hashText } from "./by-id.ts";
import { compareEntries, type Entry, isListed } from "./entry.ts";
import { perState, type State } from "./state.ts";

const SHORTEST_ID = 4;

/**
 * Notes chained by a number that they hash to, in two typed arrays: eight bytes a note where a Map of
 * strings would take ten times that. Unequal keys may share a chain, so callers compare again.
 */
class Buckets {
  private heads = new Int32Array(0);
  private next = new Int32Array(0);
  private filled = 0;

  constructor(
    private readonly state: State,
    private readonly hashOf: (entry: Entry) => number,
  ) {}

  get(hash: number): Entry[] {
    this.catchUp();
    const found: Entry[] = [];
    for (let link = this.heads[hash & (this.heads.length - 1)]; link > 0; link = this.next[link - 1]) {
      const entry = this.state.entries[link - 1];
      if (entry) found.push(entry);
    }
    return found;
  }

  private catchUp(): void {
    const { entries } = this.state;
    if (entries.length >= this.next.length) {
      const size = Math.ceil(1.25 * entries.length) + 256;
      const buckets = 2 ** Math.floor(Math.log2(size));
      [this.heads, this.next, this.filled] = [new Int32Array(buckets), new Int32Array(size), 0];
    }
    for (; this.filled < entries.length; this.filled++) {
      const entry = entries[this.filled];
      if (!entry) continue;
      const bucket = this.hashOf(entry) & (this.heads.length - 1);
      this.next[this.filled] = this.heads[bucket];
      this.heads[bucket] = this.filled + 1;
    }
  }
}

const byPrefix = perState((state) => new Buckets(state, (entry) => hashText(entry.id, SHORTEST_ID)));
const byText = perState((state) => new Buckets(state, (entry) => hashText(entry.text)));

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
  if (typeof id !== "string") throw refusal("InvalidInput", "A note's id must be text. Pass a string.");
  const exact = state.get(id);
  const found = (exact ? [exact] : withIdPrefix(state, id.toLowerCase())).filter(passes);
  if (found.length === 1) return found[0];
  if (found.length > 1)
    throw refusal("InvalidInput", `Several notes have an id that starts with “${id}”. Give more of it.`);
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
