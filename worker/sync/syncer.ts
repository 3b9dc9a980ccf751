/** This device's side of sync: the remote that was set up, the turns that rounds take, and how the last one went. */

import { recordCopy } from "../backup/copies.ts";
import type { Job } from "../jobs/slices.ts";
import { randomId } from "../log/format/ids.ts";
import type { Ledger } from "../log/ledger.ts";
import { isRefusal, refusal } from "../refusal.ts";
import type { Findings } from "./connection.ts";
import type { Identities, Keyring } from "./encryption/keyring.ts";
import type { Link, Outcome } from "./engine/engine.ts";
import { extentOf, RemoteMemory } from "./engine/memory.ts";
import type { Unreadable } from "./engine/segment.ts";
import { type Cause, isFault } from "./remotes/remote.ts";
import type { RemoteSettings } from "./settings.ts";
import { placeOf } from "./settings.ts";
import { turns } from "./turns.ts";

const SETTINGS = "sync-settings";
const FOLDERS = "sync-folders";

interface Saved {
  settings: RemoteSettings;
  /** What the passphrase opened, so that scrypt need not run at each start. */
  identities: Identities;
}

export interface Failure {
  /** Absent if the fault lies with this device, such as its full storage. */
  cause?: Cause;
  message: string;
}

export interface RemoteStatus {
  type: RemoteSettings["type"];
  place: string;
  encrypted: boolean;
  /** False for a remote that only a script named. */
  automatic: boolean;
  running: boolean;
  syncedAt?: number;
  /** Changes that the remote lacks. */
  waiting: number;
  failure?: Failure;
  unreadable: Unreadable[];
  erasureIncomplete: boolean;
}

type Connection = typeof import("./connection.ts");

export class Syncer {
  private readonly inTurn = turns("carryover-sync");
  private readonly namingFolders = turns("carryover-sync-folders");
  private readonly keyrings = new Map<string, Keyring>();
  /** By remote. `syncedAt` lets a later success in another tab outdate it. */
  private readonly failures = new Map<string, Failure & { syncedAt?: number }>();
  private running = 0;
  private lastUsed?: RemoteSettings;

  constructor(
    private readonly ledger: Ledger,
    private readonly onStatus: () => void,
  ) {}

  async settings(): Promise<RemoteSettings | undefined> {
    return (await this.saved())?.settings;
  }

  async round(settings: RemoteSettings, job: Job): Promise<Outcome> {
    this.lastUsed = settings;
    this.running++;
    this.onStatus();
    try {
      return await this.linked(settings, job, async ({ syncRound }, link, id) => {
        try {
          const outcome = await syncRound(link, job);
          this.failures.delete(id);
          await recordCopy(this.ledger, "sync", link.memory.known.inStepAt);
          return outcome;
        } catch (error) {
          if (!job.signal.aborted)
            this.failures.set(id, { ...failureOf(error), syncedAt: link.memory.known.syncedAt });
          throw error;
        }
      });
    } finally {
      this.running--;
      this.onStatus();
    }
  }

  test(settings: RemoteSettings, job: Job): Promise<Findings> {
    return this.linked(settings, job, ({ testLink }, link) => testLink(link));
  }

  /** Saves the settings, if they pass the test. */
  async connect(settings: RemoteSettings, job: Job): Promise<void> {
    await this.linked(settings, job, async ({ testLink }, link, id) => {
      await testLink(link);
      const before = await this.settings();
      if (before && (await this.idOf(before)) !== id) await this.forgetSegments(before);
      await this.save({ settings, identities: link.keyring?.identities ?? {} });
      this.failures.delete(id);
    });
    this.onStatus();
  }

  async disconnect(): Promise<void> {
    await this.inTurn(async () => {
      const settings = await this.shown();
      if (settings) await this.forgetSegments(settings);
      await this.ledger.store.local.delete(SETTINGS);
      this.lastUsed = undefined;
      this.keyrings.clear();
    });
    this.onStatus();
  }

  async deleteUnreadable(name: string, job: Job): Promise<void> {
    const settings = await this.shown();
    if (!settings) throw refusal("NotFound", "No remote is set up. Set one up first.");
    await this.linked(settings, job, ({ deleteIfUnreadable }, link) => deleteIfUnreadable(link, name));
    await this.round(settings, job);
  }

  async status(): Promise<RemoteStatus | undefined> {
    const saved = await this.settings();
    const settings = saved ?? this.lastUsed;
    if (!settings) return undefined;
    const { ledger } = this;
    const id = await this.idOf(settings);
    const { inStepAt, linesHeld, syncedAt, unreadable } = (await RemoteMemory.load(ledger.store.local, id))
      .known;
    const { lineCount, erasures } = ledger.state;
    const failure = this.failures.get(id);
    return {
      type: settings.type,
      place: placeOf(settings),
      encrypted: settings.passphrase !== undefined,
      automatic: saved !== undefined,
      running: this.running > 0,
      syncedAt,
      // Erasing changes lines without adding any.
      waiting: inStepAt === extentOf(ledger) || lineCount === 0 ? 0 : Math.max(1, lineCount - linesHeld),
      failure: failure?.syncedAt === syncedAt ? failure : undefined,
      unreadable,
      erasureIncomplete: unreadable.length > 0 && erasures.size > 0,
    };
  }

  private linked<T>(
    settings: RemoteSettings,
    job: Job,
    work: (connection: Connection, link: Link, id: string) => Promise<T>,
  ): Promise<T> {
    return this.inTurn(async () => {
      const { ledger } = this;
      const [connection, id, saved] = [
        await import("./connection.ts"),
        await this.idOf(settings),
        await this.saved(),
      ];
      const { passphrase } = settings;
      const known = saved && saved.settings.passphrase === passphrase ? saved : undefined;
      const keyring = passphrase
        ? (this.keyrings.get(passphrase) ?? new connection.Keyring(passphrase))
        : undefined;
      if (keyring) {
        this.keyrings.set(keyring.passphrase, keyring);
        Object.assign(keyring.identities, known?.identities);
      }
      const remote = await connection.openRemote(settings, job.signal);
      const memory = await RemoteMemory.load(ledger.store.local, id);
      try {
        const result = await work(connection, { ledger, remote, memory, keyring }, id);
        if (keyring && known) await this.keepIdentities(keyring);
        return result;
      } catch (error) {
        throw job.signal.aborted
          ? refusal("Cancelled", "Sync was stopped. The next round goes on from here.")
          : error;
      }
    });
  }

  private async keepIdentities({ identities }: Keyring): Promise<void> {
    const saved = await this.saved();
    if (saved && Object.keys(identities).some((key) => !saved.identities[key]))
      await this.save({ ...saved, identities });
  }

  /** That a remote was encrypted is kept for ever. */
  private async forgetSegments(settings: RemoteSettings): Promise<void> {
    const memory = await RemoteMemory.load(this.ledger.store.local, await this.idOf(settings));
    await memory.forget(Object.keys(memory.known.seen));
  }

  /** A browser tells no folder's path, only whether two handles name the same one. */
  private async idOf(settings: RemoteSettings): Promise<string> {
    if (settings.type !== "folder") return settings.url;
    const { local } = this.ledger.store;
    return this.namingFolders(async () => {
      const folders = (await local.get<{ id: string; handle: FileSystemDirectoryHandle }[]>(FOLDERS)) ?? [];
      for (const { id, handle } of folders) if (await handle.isSameEntry(settings.handle)) return id;
      const id = `folder:${randomId(this.ledger.random)}`;
      await local.set(FOLDERS, [...folders, { id, handle: settings.handle }]);
      return id;
    });
  }

  private async shown(): Promise<RemoteSettings | undefined> {
    return (await this.settings()) ?? this.lastUsed;
  }

  private saved(): Promise<Saved | undefined> {
    return this.ledger.store.local.get(SETTINGS);
  }

  private save(saved: Saved): Promise<void> {
    return this.ledger.store.local.set(SETTINGS, saved);
  }
}

export function failureOf(error: unknown): Failure {
  const { message } = error as Error;
  if (isFault(error)) return { cause: error.cause, message };
  return {
    message: isRefusal(error) ? message : `Something went wrong: ${message}. Reload the page and try again.`,
  };
}
