import { Hashes, hashText, type SavedHashes } from "./hashes.ts";
import { type SavedStrings, Strings } from "./strings.ts";

export interface Spelling<V> {
  spell(value: V): string;
  read(spelled: string, key: string): V;
}

export const AS_NUMBER: Spelling<number> = { spell: String, read: Number };

export interface SavedMap {
  hashes: SavedHashes;
  keys: SavedStrings;
  values: SavedStrings;
}

/** A Map by strings that loads without parsing: a saved value is read when its key is first asked for. */
export class FlatMap<V> {
  /** Undefined stands for a saved key that was deleted. */
  private readonly live = new Map<string, V | undefined>();
  private unread?: { hashes: Hashes; keys: Strings; values: Strings };

  constructor(
    private readonly spelling: Spelling<V>,
    saved?: SavedMap,
  ) {
    if (!saved?.keys.ends.length) return;
    const { hashes, keys, values } = saved;
    this.unread = { hashes: new Hashes(hashes), keys: new Strings(keys), values: new Strings(values) };
  }

  get(key: string): V | undefined {
    const { live, unread } = this;
    const value = live.size > 0 ? live.get(key) : undefined;
    if (value !== undefined || !unread || live.has(key)) return value;
    const hash = hashText(key);
    for (let row = unread.hashes.find(hash); row >= 0; row = unread.hashes.find(hash, row))
      if (unread.keys.at(row) === key)
        return live.set(key, this.spelling.read(unread.values.at(row), key)).get(key);
    return undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  set(key: string, value: V): void {
    this.live.set(key, value);
  }

  delete(key: string): void {
    if (this.unread) this.live.set(key, undefined);
    else this.live.delete(key);
  }

  /** Reads all that is still unread. Use it before the next wait. */
  whole(): ReadonlyMap<string, V> {
    if (this.unread) {
      for (const [key, spelled] of this.unreadPairs()) this.live.set(key, this.spelling.read(spelled, key));
      for (const [key, value] of this.live) if (value === undefined) this.live.delete(key);
      this.unread = undefined;
    }
    return this.live as Map<string, V>;
  }

  saved(): SavedMap {
    const [hashes, keys, values] = [new Hashes(), new Strings(), new Strings()];
    const add = (key: string, spelled: string): void => {
      hashes.push(hashText(key));
      keys.push(key);
      values.push(spelled);
    };
    for (const [key, spelled] of this.unreadPairs()) add(key, spelled);
    for (const [key, value] of this.live) if (value !== undefined) add(key, this.spelling.spell(value));
    // In this form it takes a fifth of the memory, but one from a checkpoint would be held twice.
    if (this.live.size > keys.length / 4) {
      this.unread = keys.length > 0 ? { hashes, keys, values } : undefined;
      this.live.clear();
    }
    return { hashes: hashes.saved(), keys: keys.saved(), values: values.saved() };
  }

  private *unreadPairs(): Generator<[key: string, spelled: string]> {
    const { unread } = this;
    for (let row = 0; unread && row < unread.keys.length; row++) {
      const key = unread.keys.at(row);
      if (!this.live.has(key)) yield [key, unread.values.at(row)];
    }
  }
}
