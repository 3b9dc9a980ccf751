/** The notes that are kept from agents, by their bare words, so that typing them again in any way is noticed. */
import { withRoom } from "../../log/flat/growing.ts";
import { hashText } from "../../log/flat/hashes.ts";
import type { Derived, NoteChanges } from "../../log/state/derived.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { hidingOf, isConfidential } from "../audience.ts";

/** Without case, spacing and punctuation, but for the signs that make 2.5 of 25, and C# of C. */
export function bareWords(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .toUpperCase()
      .replace(/(?<=\d)[.,](?=\d\d?(?!\d))/g, "#")
      .replace(/[^\p{L}\p{M}\p{N}+#]+|(?<![\p{L}\p{N}+])[+#]|[+#](?=\p{L})|\ufe0f/gu, "") || text
  );
}

/** A note that the person merely left out of contexts counts while it is current. */
function hashOf(entry: Entry): number {
  if (!hidingOf(entry) || !isListed(entry)) return 0;
  const counts = isConfidential(entry) || !(entry.replaced || entry.standing.retracted);
  return counts ? hashText(bareWords(entry.text)) | 1 : 0;
}

class HiddenWords implements Derived<Int32Array> {
  /** By `seq`, and 0 for a note that is not hidden. */
  hashes: Int32Array;

  constructor({ entries }: State, saved?: Int32Array) {
    this.hashes = saved ?? new Int32Array(0);
    if (!saved) entries.peekEach((entry) => this.set(entry.seq, hashOf(entry)));
  }

  follow({ added, changed, removed }: NoteChanges): void {
    for (const entries of [added, changed]) for (const entry of entries) this.set(entry.seq, hashOf(entry));
    for (const { seq } of removed) this.set(seq, 0);
  }

  saved(): Int32Array {
    return this.hashes;
  }

  private set(seq: number, hash: number): void {
    if (hash !== 0) this.hashes = withRoom(this.hashes, seq + 1);
    if (seq < this.hashes.length) this.hashes[seq] = hash;
  }
}

/** Gives a search for the hidden notes with a text's words. Use it before the state's next change. */
export function hiddenTwins(state: State): (text: string) => Entry[] {
  const { hashes } = state.derived.get("hidden words", (saved?: Int32Array) => new HiddenWords(state, saved));
  const byHash = new Map<number, number[]>();
  for (let seq = 0; seq < hashes.length; seq++)
    if (hashes[seq] !== 0 && !byHash.get(hashes[seq])?.push(seq)) byHash.set(hashes[seq], [seq]);
  return (text) => {
    if (byHash.size === 0) return [];
    const words = bareWords(text);
    const alike = (byHash.get(hashText(words) | 1) ?? []).flatMap((seq) => state.entries.at(seq) ?? []);
    return alike.filter((entry) => bareWords(entry.text) === words);
  };
}
