import { breathe, inSlices, type Job, UNWATCHED } from "../jobs/slices.ts";
import { inTurns } from "../jobs/turns.ts";
import {
  type Clock,
  type Cursor,
  type Random,
  START,
  type Store,
  type Unread,
  type Write,
} from "../platform/ports.ts";
import { admit } from "./admit.ts";
import { type Checkpoint, loadCheckpoint, saveCheckpoint } from "./checkpoint.ts";
import { parseRow } from "./format/parse.ts";
import type { LogRecord } from "./format/records.ts";
import { inOrderOfStoring } from "./rows.ts";
import type { Erasures } from "./state/erasures.ts";
import { State } from "./state/state.ts";
import { type Undo, type UndoCause, undoOf } from "./undo.ts";
import { Writer } from "./writer.ts";

const LINES_PER_BREATH = 5000;
/** Fewer, since the index and the timelines follow each slice of a commit. */
const FOLDED_AT_ONCE = 1000;
/** After an erasure of more lines, folding the log again is no slower, and takes breaths. */
const MOST_ERASED_IN_PLACE = 500;
/** Within this span, a clock that seems to stand still or step back is taken for a coarse one. */
const CLOCK_GRAIN = 60_000;

export interface Committed<T> {
  result: T;
  /** The lines that were new. */
  records: LogRecord[];
  /** Only if `undoAs` was given. */
  reversal?: Undo;
}

/** Who makes a change. Without either, it is the person. */
export interface Author {
  /** It writes by itself, under its name, in the project that it works in. */
  agent?: { name: string; chat?: string; project: string | null; onlyRules: boolean };
  /** The words are a chat's, though the person brings them. */
  isReply?: boolean;
}

export interface CommitOptions {
  job?: Job;
  undoAs?: UndoCause;
  author?(state: State): Author;
}

export interface LedgerChange {
  /** This tab wrote it. */
  own: boolean;
  /** Stored text was erased, and `ledger.state` is in a new era. */
  restarted: boolean;
}

/** The stored log and its fold. Every record enters through `commit`, and memory changes only afterwards. */
export class Ledger {
  state: State;
  private cursor: Cursor = START;
  private readonly turns = inTurns();
  private lastWritten = Number.NEGATIVE_INFINITY;
  private readonly listeners: ((change: LedgerChange) => void)[] = [];

  constructor(
    readonly store: Store,
    readonly clock: Clock,
    readonly random: Random,
    /** A checkpoint is trusted only by the build that made it. */
    private readonly build = "",
    /** Gives what sees each commit before it is stored, and may amend or refuse it. */
    private readonly loadGate = async (): Promise<(writer: Writer, author: Author) => void> => () => {},
  ) {
    this.state = new State(clock);
  }

  get position(): Cursor {
    return this.cursor;
  }

  /** Changes whenever the stored log does, and is the same in every tab and process. */
  get extent(): string {
    const { digest, generation, row, length } = this.cursor;
    return digest ?? `${generation} ${row} ${length}`;
  }

  onChange(listener: (change: LedgerChange) => void): void {
    this.listeners.push(listener);
  }

  /** Resolves once the commits begun so far are in memory, whole. */
  settled(): Promise<void> {
    return this.inTurn(async () => {});
  }

  /** Reads what is stored and not yet in memory: at first all after the checkpoint, later other tabs' lines. */
  catchUp(job: Job = UNWATCHED): Promise<void> {
    return this.inTurn(async () => {
      const start =
        this.cursor === START ? await loadCheckpoint(this.store, this.build, this.clock) : undefined;
      await this.readUnread(false, job, start);
    });
  }

  /** Spares the next opening the work done so far. */
  async saveCheckpoint(): Promise<void> {
    await this.catchUp();
    // The store has its copy at once, so commits need not wait for the writing.
    const { writing } = await this.inTurn(async () => ({
      writing: saveCheckpoint(this.store, this.build, { state: this.state, cursor: this.cursor }),
    }));
    await writing;
  }

  /** `plan` runs inside the transaction, on a state that has caught up, and must not wait for anything. */
  commit<T>(plan: (writer: Writer) => T, options: CommitOptions = {}): Promise<Committed<T>> {
    return this.inTurn(() => this.write(plan, options));
  }

  /** Commits lines from another device, as they are. */
  merge(records: Iterable<LogRecord>): Promise<Committed<void>> {
    return this.commit((writer) => {
      for (const record of records) writer.add(record);
    });
  }

  private async write<T>(
    plan: (writer: Writer) => T,
    { job, undoAs, author: authorIn }: CommitOptions,
  ): Promise<Committed<T>> {
    const gate = await this.loadGate();
    let committed!: Committed<T>;
    let erasures: Erasures | undefined;
    const planWrite = (unread: Unread): Write => {
      this.foldAtOnce(unread);
      const author = authorIn?.(this.state) ?? {};
      const writer = new Writer(this.state, this.timeOfWriting(), this.clock, this.random, author.agent);
      const result = plan(writer);
      gate(writer, author);
      const { records: admitted, erasures: grown } = admit(this.state, writer.arrived.concat(writer.records));
      erasures = grown;
      const records = admitted.length > LINES_PER_BREATH ? inOrderOfStoring(admitted) : admitted;
      committed = { result, records, reversal: undoAs && undoOf(this.state, records, undoAs) };
      return {
        lines: records.map(({ line }) => line),
        redaction: grown && {
          ids: grown.stubs.filter((stub) => !this.state.has(stub)).map(({ id }) => id),
          redact: (line) => grown.redactLine(line),
        },
      };
    };
    const { cursor, restarted } = await this.store.write(this.cursor, planWrite, job);
    const { records } = committed;
    if (!restarted) {
      // Past the commit there is nothing left to cancel.
      const watched = job && { ...job, signal: UNWATCHED.signal };
      const fold = (from: number, to: number): void => this.state.add(records.slice(from, to));
      await inSlices(records.length, fold, { job: watched, step: "Opening", size: FOLDED_AT_ONCE });
    } else if (erasures && records.length <= MOST_ERASED_IN_PLACE) this.state.erase(records, erasures);
    else {
      await this.readUnread(true, UNWATCHED);
      return committed;
    }
    this.cursor = cursor;
    if (records.length > 0) this.announce({ own: true, restarted });
    return committed;
  }

  private async readUnread(own: boolean, job: Job, start?: Checkpoint): Promise<void> {
    let { state, cursor } = start ?? { state: this.state, cursor: this.cursor };
    let [isNews, restarted] = [start !== undefined, false];
    let breathedAt = state.lineCount;
    for (let next: Promise<Unread> | undefined = this.store.read(cursor); next; ) {
      const unread: Unread = await next;
      cursor = unread.cursor;
      next = cursor.row < unread.lastRow ? this.store.read(cursor) : undefined;
      // If parsing throws first, nobody awaits it.
      next?.catch(() => {});
      if (unread.restarted) [state, breathedAt, restarted] = [new State(this.clock), 0, true];
      isNews ||= unread.restarted || unread.chunks.length > 0;
      for (const chunk of unread.chunks) {
        // Row by row, so that the records are garbage before they grow old.
        state.add(parseRow(chunk));
        if (state.lineCount - breathedAt < LINES_PER_BREATH) continue;
        breathedAt = state.lineCount;
        job.progress("Opening", cursor.row, unread.lastRow);
        await breathe();
      }
    }
    [this.state, this.cursor] = [state, cursor];
    if (isNews) this.announce({ own, restarted });
  }

  /** A transaction ends as soon as it waits for anything else, so here there is no breathing. */
  private foldAtOnce({ chunks, restarted, cursor }: Unread): void {
    if (restarted) this.state = new State(this.clock);
    for (const chunk of chunks) this.state.add(parseRow(chunk));
    this.cursor = cursor;
    if (restarted || chunks.length > 0) queueMicrotask(() => this.announce({ own: false, restarted }));
  }

  /** Commits made one after another get rising times, so that they keep their order. */
  private timeOfWriting(): number {
    const now = this.clock.now();
    const stalled = now <= this.lastWritten && this.lastWritten - now < CLOCK_GRAIN;
    this.lastWritten = stalled ? this.lastWritten + 1 : now;
    return this.lastWritten;
  }

  private announce(change: LedgerChange): void {
    for (const listener of this.listeners) listener(change);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.turns("log", work);
  }
}
