import { type Job, UNWATCHED } from "../jobs/slices.ts";
import { Timers } from "../jobs/timers.ts";
import { type CommitOptions, type Committed, Ledger } from "../log/ledger.ts";
import { projectKey } from "../log/state/projects.ts";
import { viewOf } from "../log/state/view.ts";
import type { Undo } from "../log/undo.ts";
import type { Writer } from "../log/writer.ts";
import type { Scope } from "../notes/note.ts";
import { loadSecretPatterns } from "../notes/secrets.ts";
import type { Platform } from "../platform/ports.ts";
import { refusal } from "../refusal.ts";
import type { HostedView } from "../search/host.ts";
import { damageIn } from "../sync/damage.ts";

/** The job under which the log is read at start. */
const OPENING = "opening";

export type NotebookEvent =
  /** The log changed. `erased`: stored text went, so drop any copy of it. */
  | { type: "changed"; own: boolean; erased: boolean }
  | { type: "progress"; job: string; step: string; done: number; total: number }
  /** Something outside the log changed, such as the status of sync: ask again. */
  | { type: "status"; of: string }
  /** A newer release took over the database. */
  | { type: "outdated" };

/** What a change that can be taken back returns. Pass `undo` to the call of that name. */
export interface Undoable<T = void> {
  result: T;
  undo: Undo;
}

type Acting = CommitOptions & { texts?: (string | null | undefined)[] };

export interface Scoped {
  view: HostedView;
  /** The project's key; undefined if the scope named none. */
  project: string | null | undefined;
  includePrivate: boolean;
}

/** What all calls share: the ledger, events, long jobs and undo. */
export class Core {
  readonly ledger: Ledger;
  readonly timers = new Timers();
  /** The stored log is in memory. */
  isOpen = false;
  private opening?: Promise<void>;
  private readonly listeners: ((event: NotebookEvent) => void)[] = [];
  private readonly jobs = new Map<string, AbortController>();

  constructor(readonly platform: Platform) {
    const gate = async () => (await import("../notes/gate/gate.ts")).loadGate();
    this.ledger = new Ledger(platform.store, platform.clock, platform.random, platform.build, gate);
    this.ledger.onChange(({ own, restarted }) => {
      if (own) platform.peers.tell();
      this.emit({ type: "changed", own, erased: restarted });
    });
  }

  /** Resolves once the stored log is in memory. After a failure the next call tries again. */
  opened(): Promise<void> {
    this.opening ??= this.job(OPENING, (job) => this.ledger.catchUp(job)).then(
      () => {
        this.isOpen = true;
      },
      (error) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }

  /** Waits for commits under way, unless `eager`: a search need not wait for the end of an import. */
  async scoped(scope?: Scope, { eager = false } = {}): Promise<Scoped> {
    const { project, asOf, includePrivate } = scope ?? {};
    await this.opened();
    if (!eager) await this.ledger.settled();
    const { state, clock } = this.ledger;
    return {
      view: { ...viewOf(state, clock, asOf), host: this },
      project: projectKey(state, project),
      includePrivate: includePrivate === true,
    };
  }

  /** As `scoped`, for what leaves for agents. A part of the log that cannot be read may hide or strike any note. */
  async forAgents(scope?: Scope, options?: { eager: boolean }): Promise<Scoped> {
    const scoped = await this.scoped(scope, options);
    const damage = await damageIn(this.platform.store);
    if (damage) throw refusal("StorageUnavailable", damage);
    return scoped;
  }

  /** For scripts and the command, which show private notes only when asked to. */
  forReading(scope?: Scope, options?: { eager: boolean }): Promise<Scoped> {
    return scope?.includePrivate ? this.scoped(scope, options) : this.forAgents(scope, options);
  }

  /** Starts again if text is erased meanwhile: what was made before that may hold it, or have tripped over the gap. */
  async unerased<T>(read: () => Promise<T>): Promise<T> {
    await this.opened();
    for (;;) {
      const { era } = this.ledger.state;
      const reading = read();
      await Promise.allSettled([reading]);
      if (this.ledger.state.era === era) return reading;
    }
  }

  /** `texts`, if known, is all the new text in it. */
  async commit<T>(plan: (writer: Writer) => T, { texts, ...options }: Acting = {}): Promise<Committed<T>> {
    await Promise.all([this.opened(), loadSecretPatterns(texts)]);
    return this.ledger.commit(plan, options);
  }

  /** As `commit`, for a screen: it gives what undoes the change. */
  async act<T>(plan: (writer: Writer) => T, options: Acting = {}): Promise<Undoable<T>> {
    const { result, reversal } = await this.commit(plan, { undoAs: "yes", ...options });
    return { result, undo: reversal as Undo };
  }

  /** Runs long work under a name that the screen chose, by which it sees progress and can cancel. */
  async job<T>(name: string | undefined, work: (job: Job) => Promise<T>): Promise<T> {
    if (name === undefined) return work(UNWATCHED);
    const controller = new AbortController();
    this.jobs.set(name, controller);
    try {
      return await work({
        signal: controller.signal,
        progress: (step, done, total) => this.emit({ type: "progress", job: name, step, done, total }),
      });
    } finally {
      this.jobs.delete(name);
    }
  }

  cancel(name: string): void {
    this.jobs.get(name)?.abort();
  }

  subscribe(listener: (event: NotebookEvent) => void): void {
    this.listeners.push(listener);
  }

  statusChanged(of: string): void {
    this.emit({ type: "status", of });
  }

  emit(event: NotebookEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}

/** One value for each notebook, made on first use. */
export function perCore<T>(make: (core: Core) => T): (core: Core) => T {
  const made = new WeakMap<Core, T>();
  return (core) => {
    if (!made.has(core)) made.set(core, make(core));
    return made.get(core) as T;
  };
}
