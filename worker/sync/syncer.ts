/** This device's side of sync: the remote that was set up, the turns that rounds take, and how the last one went. */

import type { Job } from "../jobs/slices.ts";
import type { Timers } from "../jobs/timers.ts";
import { plural } from "../language/plural.ts";
import { DAY } from "../language/time.ts";
import type { Ledger } from "../log/ledger.ts";
import type { Platform } from "../platform/ports.ts";
import { isRefusal, refusal } from "../refusal.ts";
import type { Findings } from "./connection.ts";
import { recordCopy } from "./copies.ts";
import type { Identities, Keyring } from "./encryption/keyring.ts";
import type { Connection, Outcome } from "./engine/engine.ts";
import { RemoteMemory } from "./engine/memory.ts";
import type { Unreadable } from "./engine/segment.ts";
import { remoteId } from "./remote-id.ts";
import { type Failure, failureOf } from "./remotes/remote.ts";
import { ROUND, type RoundResult, Schedule } from "./schedule.ts";
import { SETTING_KEYS } from "./setting-keys.ts";
import { placeOf, type RemoteSettings } from "./settings.ts";

/** How long a host that is ending waits for its last round. */
const LAST_ROUND_WITHIN = 3000;

/** What sync needs of its notebook. */
export interface SyncHost {
  platform: Platform;
  ledger: Ledger;
  timers: Timers;
  opened(): Promise<void>;
  job<T>(name: string | undefined, work: (job: Job) => Promise<T>): Promise<T>;
  cancel(name: string): void;
  statusChanged(of: "sync"): void;
}

interface Saved {
  settings: RemoteSettings;
  /** What the passphrase opened, so that scrypt need not run at each start. */
  identities: Identities;
}

export interface RemoteStatus {
  type: RemoteSettings["type"];
  place: string;
  encrypted: boolean;
  /** False for a remote that only a script named. */
  automatic: boolean;
  /** `looking`: a round of the schedule's with nothing to send. */
  activity?: "syncing" | "looking";
  syncedAt?: number;
  /** Changes that the remote lacks. */
  waiting: number;
  failure?: Failure;
  unreadable: Unreadable[];
  erasureIncomplete: boolean;
}

export interface LastSync {
  place: string;
  syncedAt?: number;
  /** Why the last round failed. */
  error?: string;
  /** For an agent, if the last good round is over a day old. */
  warning?: string;
}

type Engine = typeof import("./connection.ts");

export class Syncer {
  readonly schedule: Schedule;
  private readonly keyrings = new Map<string, Keyring>();
  /** The work under way. It is `asked` if someone waits for its end. */
  private readonly underWay = new Set<{ asked: boolean }>();
  private isClosed = false;
  private lastUsed?: RemoteSettings;
  /** A failure that full storage kept from being saved. */
  private unsavedFailure?: Failure;

  constructor(private readonly host: SyncHost) {
    this.schedule = new Schedule(host.timers, () => this.syncSaved(false).then(() => "done", resultOf));
  }

  async settings(): Promise<RemoteSettings | undefined> {
    return (await this.saved())?.settings;
  }

  /** A round with a remote that is not kept. */
  syncWith(settings: RemoteSettings): Promise<Outcome> {
    this.lastUsed = settings;
    return this.inView(true, () => this.round(settings));
  }

  /** A round with the remote that was set up, if there is one. */
  async syncNow(): Promise<Outcome | undefined> {
    const round = this.syncSaved(true);
    this.schedule.ended(await round.then(() => "done" as const, resultOf));
    return round;
  }

  /** Sends what waits, if that is quick. Otherwise the next round does. */
  async beforeClosing(): Promise<void> {
    if (!(await this.settings()) || !(await this.status())?.waiting) return;
    const tooLate = new Promise((resolve) =>
      AbortSignal.timeout(LAST_ROUND_WITHIN).addEventListener("abort", resolve),
    );
    await Promise.race([this.syncSaved(false).catch(() => {}), tooLate]);
    this.isClosed = true;
    this.host.cancel(ROUND);
  }

  /** It reads neither the log nor the network. */
  async last(): Promise<LastSync | undefined> {
    const settings = await this.settings();
    if (!settings) return undefined;
    const { syncedAt, failure } = (await this.memoryOf(settings)).known;
    const days = Math.floor((this.host.platform.clock.now() - (syncedAt ?? 0)) / DAY);
    const when = syncedAt ? `was last synced ${plural(days, "day")} ago` : "has never synced";
    const warning = `This memory ${when}, so changes from other devices may be missing. “carryover sync” fetches them.`;
    return {
      place: placeOf(settings),
      syncedAt,
      error: failure?.message,
      warning: days < 1 ? undefined : warning,
    };
  }

  test(settings: RemoteSettings, job: Job): Promise<Findings> {
    return this.inTurn(() => this.connected(settings, job, (engine, to) => engine.testConnection(to)));
  }

  /** Saves the settings, if they pass the test. */
  async connect(settings: RemoteSettings, job: Job): Promise<void> {
    const keep = async (engine: Engine, connection: Connection): Promise<void> => {
      const { memory, keyring } = connection;
      await engine.testConnection(connection);
      const before = await this.settings();
      const earlier = before && (await this.memoryOf(before));
      if (earlier && earlier.id !== memory.id) await (await this.heldIfPartlyRead(earlier)).forgetSegments();
      await this.save({ settings, identities: keyring?.identities ?? {} });
      memory.known.failure = undefined;
      await memory.save();
    };
    this.host.cancel(ROUND);
    await this.inTurn(() => this.connected(settings, job, keep));
    this.host.statusChanged("sync");
    this.schedule.now();
  }

  async disconnect(): Promise<void> {
    this.host.cancel(ROUND);
    await this.inTurn(async () => {
      const settings = (await this.settings()) ?? this.lastUsed;
      if (settings) await (await this.heldIfPartlyRead(await this.memoryOf(settings))).forgetSegments();
      await this.host.platform.store.local.delete(SETTING_KEYS.remote);
      this.lastUsed = undefined;
      this.keyrings.clear();
    });
    this.host.statusChanged("sync");
  }

  deleteUnreadable(name: string): Promise<void> {
    return this.inView(true, async () => {
      const settings = (await this.settings()) ?? this.lastUsed;
      if (!settings) throw refusal("NotFound", "Sync is not set up. Set it up first.");
      await this.heldIfPartlyRead(await this.memoryOf(settings));
      await this.host.job(ROUND, (job) =>
        this.connected(settings, job, (engine, to) => engine.deleteIfUnreadable(to, name)),
      );
      await this.round(settings);
    });
  }

  async status(): Promise<RemoteStatus | undefined> {
    const saved = await this.settings();
    const settings = saved ?? this.lastUsed;
    if (!settings) return undefined;
    const { ledger } = this.host;
    const memory = await this.memoryOf(settings);
    const { syncedAt, unreadable, failure } = memory.known;
    const waiting = memory.waiting(ledger);
    // "Synced" must not show while a round that someone waits for can still send.
    const isSyncing = waiting > 0 || !syncedAt || [...this.underWay].some(({ asked }) => asked);
    return {
      type: settings.type,
      place: placeOf(settings),
      encrypted: settings.passphrase !== undefined,
      automatic: saved !== undefined,
      activity: this.underWay.size === 0 ? undefined : isSyncing ? "syncing" : "looking",
      syncedAt,
      waiting,
      failure: this.unsavedFailure ?? failure,
      unreadable,
      erasureIncomplete: unreadable.length > 0 && ledger.state.erasures.size > 0,
    };
  }

  private async syncSaved(asked: boolean): Promise<Outcome | undefined> {
    if (!(await this.settings())) return undefined;
    return this.inView(asked, async () => {
      // It may have been disconnected while this waited for its turn.
      const settings = this.isClosed ? undefined : await this.settings();
      return settings && this.round(settings);
    });
  }

  private round(settings: RemoteSettings): Promise<Outcome> {
    return this.host.job(ROUND, (job) =>
      this.connected(settings, job, async ({ syncRound }, connection) => {
        this.unsavedFailure = undefined;
        try {
          const outcome = await syncRound(connection, job);
          await recordCopy(connection.ledger, "sync", connection.memory.known.inStepAt);
          return outcome;
        } catch (error) {
          if (!job.signal.aborted) await this.recordFailure(settings, failureOf(error));
          throw error;
        }
      }),
    );
  }

  private async recordFailure(settings: RemoteSettings, failure: Failure): Promise<void> {
    try {
      const memory = await this.memoryOf(settings);
      memory.known.failure = failure;
      await memory.save();
    } catch {
      this.unsavedFailure = failure;
    }
  }

  /** In turn, and shown in the status from its start to its end. */
  private async inView<T>(asked: boolean, work: () => Promise<T>): Promise<T> {
    const entry = { asked };
    this.underWay.add(entry);
    this.host.statusChanged("sync");
    try {
      return await this.inTurn(work);
    } finally {
      this.underWay.delete(entry);
      this.host.statusChanged("sync");
    }
  }

  private async inTurn<T>(work: () => Promise<T>): Promise<T> {
    await this.host.opened();
    return this.host.platform.lock("carryover-sync", work);
  }

  /** Before the wait for a remote's missing part ends: it may have hidden any note. */
  private async heldIfPartlyRead(memory: RemoteMemory): Promise<RemoteMemory> {
    if (await memory.isPartlyRead())
      await (await import("./repair.ts")).hold(this.host.ledger, (state) => [...state.entries]);
    return memory;
  }

  private async connected<T>(
    settings: RemoteSettings,
    job: Job,
    work: (engine: Engine, connection: Connection) => Promise<T>,
  ): Promise<T> {
    const { ledger, platform } = this.host;
    const [engine, saved] = [await import("./connection.ts"), await this.saved()];
    const { passphrase } = settings;
    const known = saved && saved.settings.passphrase === passphrase ? saved : undefined;
    const keyring = passphrase
      ? (this.keyrings.get(passphrase) ?? new engine.Keyring(passphrase))
      : undefined;
    if (keyring) {
      this.keyrings.set(keyring.passphrase, keyring);
      Object.assign(keyring.identities, known?.identities);
    }
    const remote = await engine.openRemote(settings, platform, job.signal);
    try {
      const result = await work(engine, { ledger, remote, memory: await this.memoryOf(settings), keyring });
      if (keyring && known) await this.keepIdentities(keyring);
      return result;
    } catch (error) {
      throw job.signal.aborted
        ? refusal("Cancelled", "Sync was stopped. It goes on from here next time.")
        : error;
    }
  }

  private async keepIdentities({ identities }: Keyring): Promise<void> {
    const saved = await this.saved();
    if (saved && Object.keys(identities).some((key) => !saved.identities[key]))
      await this.save({ ...saved, identities });
  }

  private async memoryOf(settings: RemoteSettings): Promise<RemoteMemory> {
    const { platform } = this.host;
    return RemoteMemory.load(platform.store.local, await remoteId(settings, platform));
  }

  private saved(): Promise<Saved | undefined> {
    return this.host.platform.store.local.get(SETTING_KEYS.remote);
  }

  private save(saved: Saved): Promise<void> {
    return this.host.platform.store.local.set(SETTING_KEYS.remote, saved);
  }
}

export function resultOf(error: unknown): RoundResult {
  if (isRefusal(error, "Cancelled")) return "done";
  const { cause } = failureOf(error);
  return cause === "password" || cause === "passphrase" || cause === "region" ? "refused" : "failed";
}
