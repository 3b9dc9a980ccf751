/** What a device remembers of one remote, in its local store: names and fingerprints, never text. */
import { hashInName, isEncryptedName } from "../../log/format/segment-names.ts";
import type { Ledger } from "../../log/ledger.ts";
import type { KeyValues } from "../../platform/ports.ts";
import { PARTLY_READ } from "../damage.ts";
import type { Failure, RemoteFile } from "../remotes/remote.ts";
import type { Fingerprints } from "./fingerprints.ts";
import type { Unreadable } from "./segment.ts";

interface Seen {
  /** Its size and hint when it was verified. */
  look: string;
  /** A place in `keys`; absent for a plain segment. */
  key?: number;
}

interface Remembered {
  /** The segments that were verified and committed, by name. */
  seen: Record<string, Seen>;
  /** Uploads that may be torn, and segments that changed once seen. All their lines are on this device. */
  unsure: string[];
  /** An encrypted segment was listed once. This is never forgotten. */
  encrypted: boolean;
  /** The hashes of the plain segments from before that, and of this device's own. */
  plain?: string[];
  /** The wrapped keys of intact segments. */
  keys: string[];
  /** The log's extent when `seen` held all of it, and nothing erased. */
  inStepAt?: string;
  /** How many of this device's lines the remote is known to hold. */
  linesHeld: number;
  /** When a round last ended well, in milliseconds. */
  syncedAt?: number;
  /** Why the last round did not. */
  failure?: Failure;
  unreadable: Unreadable[];
  /** Unreadable files that a repair has given up. */
  givenUp?: string[];
}

export function lookOf({ size, hint }: RemoteFile): string {
  return `${size} ${hint}`;
}

export class RemoteMemory {
  private stored: string;

  private constructor(
    private readonly local: KeyValues,
    readonly id: string,
    readonly known: Remembered,
  ) {
    this.stored = JSON.stringify(known);
  }

  static async load(local: KeyValues, id: string): Promise<RemoteMemory> {
    const known = await local.get<Remembered>(`sync-remote ${id}`);
    return new RemoteMemory(
      local,
      id,
      known ?? { seen: {}, unsure: [], encrypted: false, keys: [], linesHeld: 0, unreadable: [] },
    );
  }

  async save(): Promise<void> {
    const stored = JSON.stringify(this.known);
    if (stored !== this.stored) await this.local.set(`sync-remote ${this.id}`, this.known);
    this.stored = stored;
  }

  /** The name is saved before its fingerprints and dropped after them, so that a crash strands none. */
  async see(segments: { file: RemoteFile; key?: string; prints: Fingerprints }[]): Promise<void> {
    const { known } = this;
    for (const { file, key } of segments) {
      known.seen[file.name] = { look: lookOf(file), key: key === undefined ? undefined : this.addKey(key) };
      known.unsure = known.unsure.filter((name) => name !== file.name);
      known.inStepAt = undefined;
    }
    await this.save();
    await Promise.all(segments.map(({ file, prints }) => this.local.set(this.printsKey(file.name), prints)));
  }

  async forget(names: string[]): Promise<void> {
    await Promise.all(names.map((name) => this.local.delete(this.printsKey(name))));
    for (const name of names) {
      delete this.known.seen[name];
      this.known.inStepAt = undefined;
    }
    await this.save();
  }

  /** That a remote was encrypted is kept for ever. */
  async forgetSegments(): Promise<void> {
    await this.forget(Object.keys(this.known.seen));
    await this.setPartlyRead(false);
  }

  async isPartlyRead(): Promise<boolean> {
    return (await this.local.get<string[]>(PARTLY_READ))?.includes(this.id) === true;
  }

  /** While it is, agents get no notes. */
  async setPartlyRead(isPartly: boolean): Promise<void> {
    const ids = (await this.local.get<string[]>(PARTLY_READ)) ?? [];
    if (ids.includes(this.id) === isPartly) return;
    await this.local.set(PARTLY_READ, isPartly ? [...ids, this.id] : ids.filter((id) => id !== this.id));
  }

  /** Stops waiting for the files that cannot be read. They stay, and are still reported. */
  async giveUp(): Promise<void> {
    this.known.givenUp = this.known.unreadable.map(({ name }) => name);
    await this.save();
    await this.setPartlyRead(false);
  }

  /** Tells the files that anyone may have put on an encrypted remote. A name is a hash, so it vouches for the bytes. */
  intruders(listed: RemoteFile[]): Set<string> {
    const { known } = this;
    const plainAmong = (names: string[]): string[] => names.filter((name) => !isEncryptedName(name));
    const plain = plainAmong(listed.map(({ name }) => name));
    const own = plainAmong([...Object.keys(known.seen), ...known.unsure, ...(known.encrypted ? [] : plain)]);
    const trusted = new Set([...((known.encrypted && known.plain) || []), ...own.map(hashInName)]);
    known.plain = [...trusted] as string[];
    return new Set(plain.filter((name) => !trusted.has(hashInName(name))));
  }

  fingerprints(name: string): Promise<Fingerprints | undefined> {
    return this.local.get(this.printsKey(name));
  }

  /** How many changes the remote lacks. Erasing changes lines without adding any. */
  waiting(ledger: Ledger): number {
    const { lineCount } = ledger.state;
    return this.isInStep(ledger) || lineCount === 0 ? 0 : Math.max(1, lineCount - this.known.linesHeld);
  }

  /** The count shows a store that has lost lines from its middle. */
  isInStep(ledger: Ledger): boolean {
    return this.known.inStepAt === ledger.extent && this.known.linesHeld === ledger.state.lineCount;
  }

  /** The wrapped key of a segment that was seen. */
  keyOf(name: string): string | undefined {
    const { key } = this.known.seen[name];
    return key === undefined ? undefined : this.known.keys[key];
  }

  addKey(key: string): number {
    const { keys } = this.known;
    this.known.encrypted = true;
    return keys.includes(key) ? keys.indexOf(key) : keys.push(key) - 1;
  }

  private printsKey(name: string): string {
    return `sync-lines ${this.id} ${name}`;
  }
}
