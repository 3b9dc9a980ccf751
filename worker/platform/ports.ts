/** All that the core asks of its host. The contract suites in testing/ hold each implementation to it. */
import type { Job } from "../jobs/slices.ts";
import type { Checkouts } from "./checkouts.ts";

export interface Platform {
  store: Store;
  reserve?: Reserve;
  clock: Clock;
  random: Random;
  peers: Peers;
  network: Network;
  /** Work of one name runs in turn, across all instances on this store. No write to the log needs it. */
  lock<T>(name: string, work: () => Promise<T>): Promise<T>;
  /** Undefined if this is not what the host takes for a folder. */
  folder(handle: FolderHandle): Folder | undefined;
  /** In hex. */
  sha256(file: Blob): Promise<string>;
  patterns(): Promise<Patterns>;
  /** Where the embedding model is kept. */
  modelFolder: ModelFolder;
  /** Runs a model in a thread of its own. A failure is an Error that says why. */
  startEmbedder(files: ModelFiles): Promise<Embedder>;
  /** Where one process runs the model for all: its vector for this text. Undefined if this one must run it. */
  embedOnHost?(model: string, text: string): Promise<Float32Array | undefined>;
  /** Only where there are files and git. */
  checkouts?(): Promise<Checkouts>;
  /** Differs between builds, so that a cache from another one is not trusted. */
  build: string;
  /** The notebook is gone with its host, and is never synced or backed up. */
  isSample: boolean;
}

export type Random = (length: number) => Uint8Array;

/** Other instances on the same store: tabs, or processes. */
export interface Peers {
  /** This instance wrote to the log. */
  tell(): void;
  /** Gives the function that ends the listening. `outdated`: a newer release took over the store. */
  listen(listener: (news: "changed" | "outdated") => void): () => void;
}

export interface Network {
  /** False only if the host knows that it is offline. */
  isOnline(): boolean;
  /** The origin that a server must allow. Undefined where CORS does not apply. */
  origin?: string;
  /** Where the global one knows nothing of the system's proxy. */
  fetch?: typeof fetch;
  /** The variable that names a proxy, if one is set. */
  proxy?: string;
}

export type Range = [start: number, end: number];

/** Runs a person's regular expression while other work goes on. One that runs away is refused with `Timeout`. */
export interface Patterns {
  /** The places of the texts that match, rising. */
  find(pattern: RegExp, texts: Iterable<TextBlock>): Promise<Int32Array>;
  /** What matches in each of `within`. */
  ranges(pattern: RegExp, within: string[]): Promise<Range[][]>;
}

/** Texts in the form that is quickest to send to a thread. A block is the same object until it changes. */
export interface TextBlock {
  /** UTF-8, end to end. */
  bytes: Uint8Array;
  ends: Int32Array;
  /** By index in the block: texts that stand in place of those in `bytes`. */
  instead: Map<number, string>;
}

export type ModelFolder = Pick<Folder, "list" | "read" | "write" | "remove">;

export interface ModelFiles {
  /** In ONNX. */
  weights: Blob;
  tokenizer: Blob;
  tokenizerConfig: Blob;
}

export interface Embedder {
  /** A vector of length 1. Of a long text only the start counts. */
  embed(text: string): Promise<Float32Array>;
  /** Frees its memory. An idle embedder keeps no process alive. */
  close(): void;
}

/** What names a folder, and can be kept in `store.local`: a directory handle in a browser, a path in Node. */
export type FolderHandle = string | { readonly name: string };

/** One flat folder that other programs use too. A failure is an Error whose name is a `FolderFailure`, or the host's own. */
export interface Folder {
  name: string;
  /** Files only. One that is locked or just gone has no size. */
  list(): Promise<{ name: string; size?: number; modified?: number }[]>;
  /** Null if there is no such file. */
  read(name: string): Promise<Blob | null>;
  /** A reader sees the old file or the new one, never half of it. */
  write(name: string, content: Uint8Array | Blob | string): Promise<void>;
  /** A missing file is no fault. What an interrupted write of it left goes too. */
  remove(name: string): Promise<void>;
  isSame(other: FolderHandle): Promise<boolean>;
}

export type FolderFailure = "NotAllowedError" | "NotFoundError" | "QuotaExceededError";

/** How far a reader has read. Rewriting rows starts a new generation, which voids older cursors. */
export interface Cursor {
  generation: number;
  row: number;
  /** In characters: the last row may still grow. */
  length: number;
  /** Where the numbers hold only within one process: names what was read, alike in all of them. */
  digest?: string;
}

/** Its key in a store's cache. */
export const CHECKPOINT = "checkpoint";

export interface KeptCheckpoint {
  blob: Blob;
  cursor: Cursor;
}

export const START: Cursor = { generation: 0, row: 0, length: 0 };

export interface Unread {
  /** Whole lines, each ending in a newline, in the order of their writing. */
  chunks: string[];
  /** The rows were rewritten, and `chunks` starts at the beginning of the log. */
  restarted: boolean;
  cursor: Cursor;
  /** A read may stop before this row: then ask again from `cursor`. A write's plan gets all. */
  lastRow: number;
}

export interface Write {
  lines: readonly string[];
  /** Applied to the stored lines first. */
  redaction?: Redaction;
}

export interface Redaction {
  /** Only summaries and the lines with these ids can change. */
  ids: readonly string[];
  /** Null drops the line. */
  redact(line: string): string | null;
}

export interface Keeping {
  /** It is not worth a flush, and if a crash has torn it, that is not worth a warning. */
  expendable?: boolean;
}

export interface KeyValues {
  get<T>(key: string, how?: Keeping): Promise<T | undefined>;
  set(key: string, value: unknown, how?: Keeping): Promise<void>;
  delete(key: string): Promise<void>;
  /** Sorted. Many writers lose nothing if each has a key of its own. */
  keys(prefix: string): Promise<string[]>;
}

export interface Store {
  read(since: Cursor): Promise<Unread>;
  /**
   * One transaction: `plan` sees what other tabs wrote, then all of its lines are stored, or none.
   * `restarted` in the result means that redaction changed a row.
   */
  write(
    since: Cursor,
    plan: (unread: Unread) => Write,
    job?: Job,
  ): Promise<{ cursor: Cursor; restarted: boolean }>;
  /** What was last kept, if the log still starts with the lines that it came from. The bytes start at a multiple of 8. */
  checkpoint(): Promise<{ bytes: Uint8Array; cursor: Cursor } | undefined>;
  /** Keeps, in the cache, what came of the lines up to `cursor`. The parts are copied before the call returns. */
  keepCheckpoint(parts: Uint8Array[], cursor: Cursor): Promise<void>;
  /** Only where lines can go missing: a log in files that other programs reach. */
  losses?: Losses;
  /** This device's own settings, such as a remote's credentials. Never a note's text. */
  local: KeyValues;
  /** Anything computed from the log. It is emptied whenever stored text is erased. */
  cache: KeyValues;
}

/** What a store has had and cannot read now. It is current after each read or write. */
export interface Losses {
  /** A sentence for each file that is damaged or missing. None once all their lines are back. */
  list(): string[];
  /** Reads every byte, which opening does not. */
  verify(): void;
  /** Stores again the lost lines that it recognises, in damaged files and among `spare`. */
  salvage(spare: string[]): void;
  /** What is still lost. Throws if a repair cannot help. */
  assess(): Loss;
  /** Stops missing it, and puts the damaged files aside until the next erasure. */
  giveUp(): void;
}

export interface Loss {
  /** How many lines are known to be lost. */
  lines: number;
  /** Whether one of them was about this note, or about GENERAL_NOTES. */
  touches(id: string): boolean;
  /** The text of each damaged file that was never read whole, and so may have held anything. */
  unknown: string[];
}

/** Stands for the setting that says which notes without a project a project gets. */
export const GENERAL_NOTES = "general";

/** Storage that is held back, so that erasing still works when the rest is full. */
export interface Reserve {
  /** Takes what a log of this many rows needs, as far as there is room. It never fails. */
  keep(rows: number): Promise<void>;
  release(): Promise<void>;
}

export interface Clock {
  now(): number;
  /** Minutes east of UTC at that instant. */
  offsetAt(millis: number): number;
}
