/** The home folder: log/ has the segments, local/ this device's settings, cache/ and damaged/ what may go at any time. */
import fs from "node:fs";
import { join } from "node:path";
import { type Job, stopIfCancelled, UNWATCHED } from "../../../jobs/slices.ts";
import type { Cursor, KeyValues, Losses, Store, Unread, Write } from "../../ports.ts";
import { isAbandoned, isFull, isUnfinished, namesIn, quietly, remove } from "../disk.ts";
import { type CheckpointFile, readCheckpoint, writeCheckpoint } from "./checkpoint-file.ts";
import { explained } from "./failures.ts";
import { Inventory } from "./inventory.ts";
import { LogFolder } from "./log-folder.ts";
import { sha256 } from "./segment-files.ts";
import { ValueFiles } from "./values.ts";

/** In characters. A reader takes a breath between chunks. */
const CHUNK = 60_000;
const HALF_ERASED =
  "The note is erased, but its text is still in a file there, until a later command can remove it.";

export class HomeStore implements Store {
  readonly local: KeyValues;
  readonly cache: KeyValues;
  readonly losses: Losses;
  private readonly log: LogFolder;
  /** Of the lines that were last handed out, which are what a cached value was computed from. */
  private generation?: number;
  private cacheName = { generation: -1, name: "" };
  private sweptUpTo = -1;
  private hasLooked = false;
  /** From the first look until it is asked for. */
  private resumed?: CheckpointFile;

  constructor(
    private readonly home: string,
    warn: (message: string) => void,
  ) {
    const inventory = new Inventory(join(home, "local", "inventory.bin"), warn);
    const log = new LogFolder(join(home, "log"), inventory, warn);
    this.log = log;
    this.losses = {
      list: () => log.losses(),
      verify: () => explained(home, () => log.check(true)),
      salvage: (spare) => this.withRoom(() => log.salvage(spare, () => this.asideFolder())),
      assess: () => log.assess(),
      giveUp: () =>
        this.withRoom(() => {
          log.putAside(this.asideFolder(), () => true);
          inventory.giveUp();
        }),
    };
    const settings = new ValueFiles(join(home, "local"));
    const warnOf = (path: string): void =>
      warn(`${path} is damaged, so that setting is back at its default. Set it again, or delete the file.`);
    this.local = {
      get: async (key, how) => explained(home, () => settings.get(key, how?.expendable ? undefined : warnOf)),
      set: async (key, value, how) => this.withRoom(() => settings.set(key, value, !how?.expendable)),
      delete: async (key) => explained(home, () => settings.delete(key)),
      keys: async (prefix) => explained(home, () => settings.keys(prefix)),
    };
    // A cache that cannot be read or written is only an empty one.
    this.cache = {
      get: async (key) => quietly(() => this.cached().get(key)),
      set: async (key, value) => quietly(() => this.setCached(key, value)),
      delete: async (key) => quietly(() => this.cached().delete(key)),
      keys: async (prefix) => quietly(() => this.cached().keys(prefix)) ?? [],
    };
  }

  async read(since: Cursor): Promise<Unread> {
    explained(this.home, () => this.look(since));
    // A folder that is read-only can still be read.
    quietly(() => this.sweep());
    return this.unread(since);
  }

  async write(
    since: Cursor,
    plan: (unread: Unread) => Write,
    job: Job = UNWATCHED,
  ): ReturnType<Store["write"]> {
    explained(this.home, () => this.look(since));
    const unread = this.unread(since);
    // The stubs among the lines say all that the redaction would, also to a process that comes after a crash.
    const { lines } = plan(unread);
    stopIfCancelled(job);
    if (lines.length > 0) this.withRoom(() => this.log.add(lines));
    const cursor = this.end();
    const restarted = cursor.generation !== unread.cursor.generation;
    this.generation = cursor.generation;
    const tidy = (): void => {
      this.log.look();
      this.sweep();
    };
    if (restarted) {
      explained(this.home, () => this.removeUnfinished(isUnfinished), HALF_ERASED);
      explained(this.home, tidy, HALF_ERASED);
    }
    // The commit stands, and whoever comes next tidies up.
    quietly(() => {
      this.log.compact();
      tidy();
    });
    return { cursor, restarted };
  }

  async checkpoint(): ReturnType<Store["checkpoint"]> {
    this.look();
    const { resumed, log } = this;
    this.resumed = undefined;
    if (resumed?.bookmark.stubs.length !== log.generation || log.losses().length > 0) return undefined;
    return { bytes: resumed.bytes, cursor: { generation: log.generation, row: 1, length: 0 } };
  }

  async keepCheckpoint(parts: Uint8Array[], { generation, row }: Cursor): Promise<void> {
    const { log } = this;
    if (generation !== log.generation || row !== log.read.length || log.losses().length > 0) return;
    this.changeCache(() => writeCheckpoint(this.cacheFolder(), parts, log.bookmark()));
  }

  /** With `since`, it makes sure of all lines after that cursor. */
  private look(since?: Cursor): void {
    if (!this.hasLooked) this.resumed = quietly(() => this.resume());
    this.hasLooked = true;
    if (since) this.log.check();
    else this.log.look();
    if (since && (since.row === 0 || since.generation !== this.log.generation)) this.log.readAll();
  }

  /** There is one folder of caches, but for the moment after an erasure. */
  private resume(): CheckpointFile | undefined {
    const caches = join(this.home, "cache");
    const [file] = namesIn(caches).flatMap((name) => quietly(() => readCheckpoint(join(caches, name))) ?? []);
    return file && this.log.resume(file.bookmark) ? file : undefined;
  }

  private unread(since: Cursor): Unread {
    const cursor = this.end();
    const restarted = cursor.generation !== since.generation;
    const chunks = this.log.read.slice(restarted ? 0 : since.row).flatMap(({ lines }) => chunksOf(lines));
    this.generation = cursor.generation;
    return { chunks, restarted, cursor, lastRow: cursor.row };
  }

  private end(): Cursor {
    return {
      generation: this.log.generation,
      row: this.log.read.length,
      length: 0,
      digest: this.log.digest(),
    };
  }

  private sweep(): void {
    const { log } = this;
    for (const folder of [join(this.home, "cache"), join(this.home, "damaged")])
      for (const name of namesIn(folder).filter((name) => name !== this.currentCacheName()))
        fs.rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 3 });
    if (this.sweptUpTo < log.generation) {
      this.removeUnfinished(isAbandoned);
      if (log.stubs.size > 0) log.sweepCopies();
    }
    log.sweep();
    log.putAside(this.asideFolder(), log.isMended);
    this.sweptUpTo = log.generation;
  }

  /** Named as the cache is, so that it goes at the next erasure. */
  private asideFolder(): string {
    return join(this.home, "damaged", this.currentCacheName());
  }

  private removeUnfinished(which: (name: string) => boolean): void {
    for (const folder of [join(this.home, "log"), join(this.home, "local")])
      for (const name of namesIn(folder).filter(which)) remove(join(folder, name));
  }

  /** The cache is in a folder named for the stubs, so one from before an erasure is never read, even after a crash. */
  private currentCacheName(): string {
    const { stubs, generation } = this.log;
    if (this.cacheName.generation !== generation)
      this.cacheName = { generation, name: sha256([...stubs].sort().join("\n")).slice(0, 16) };
    return this.cacheName.name;
  }

  private cacheFolder(): string {
    return join(this.home, "cache", this.currentCacheName());
  }

  private cached(): ValueFiles {
    this.look();
    return new ValueFiles(this.cacheFolder());
  }

  private setCached(key: string, value: unknown): void {
    const files = this.cached();
    if ((this.generation ?? this.log.generation) === this.log.generation)
      this.changeCache(() => files.set(key, value, false));
  }

  /** Another process may erase meanwhile, and must not leave what was written here. */
  private changeCache(change: () => void): void {
    try {
      change();
    } finally {
      this.log.look();
      this.sweep();
    }
  }

  /** On a full disk the cache makes way. */
  private withRoom(work: () => void): void {
    explained(this.home, () => {
      try {
        work();
      } catch (error) {
        if (!isFull(error)) throw error;
        fs.rmSync(join(this.home, "cache"), { recursive: true, force: true });
        work();
      }
    });
  }
}

function chunksOf(lines: string): string[] {
  const chunks: string[] = [];
  for (let from = 0; from < lines.length; ) {
    const to = lines.indexOf("\n", from + CHUNK) + 1 || lines.length;
    chunks.push(lines.slice(from, to));
    from = to;
  }
  return chunks;
}
