/** Sync and backups. */

import { type CopyStatus, copyStatus, recordCopy, remindLater } from "../backup/copies.ts";
import {
  type BackupFolder,
  type BackupFolderStatus,
  backupName,
  backupOf,
  DatedBackups,
} from "../backup/dated-backups.ts";
import { type Job, UNWATCHED } from "../jobs/slices.ts";
import type { Findings } from "../sync/connection.ts";
import { extentOf } from "../sync/engine/memory.ts";
import { FLAWS } from "../sync/engine/unreadable.ts";
import type { RemoteSettings } from "../sync/settings.ts";
import { checkedSettings } from "../sync/settings.ts";
import { type RemoteStatus, Syncer } from "../sync/syncer.ts";
import { invalid } from "./checks.ts";
import type { Core } from "./core.ts";
import type { Carryover } from "./scripting.ts";

export interface SyncStatus extends CopyStatus {
  remote?: RemoteStatus;
  backupFolder?: BackupFolderStatus;
}

interface Watched {
  job?: string;
}

export interface SyncCalls extends Pick<Carryover, "sync"> {
  syncStatus(): Promise<SyncStatus>;
  /** A round with the remote that was set up; without one it does nothing. */
  syncNow(o?: Watched): Promise<void>;
  /** With its secrets, for the set-up form and the pairing link. */
  remoteSettings(): Promise<RemoteSettings | undefined>;
  testRemote(settings: RemoteSettings, o?: Watched): Promise<Findings>;
  /** Tests the settings, and keeps them on this device only if they pass. */
  connectRemote(settings: RemoteSettings, o?: Watched): Promise<void>;
  disconnectRemote(): Promise<void>;
  deleteUnreadable(name: string): Promise<void>;

  /** `asText` makes even an encrypted backup a text file. Once it has left, pass `extent` to `recordBackup`. */
  backupFile(o?: { passphrase?: string; asText?: boolean }): Promise<{ file: File; extent: string }>;
  recordBackup(extent?: string): Promise<void>;
  /** Null stops the dated backups. Gives the choice before, to undo with. */
  chooseBackupFolder(folder: BackupFolder | null): Promise<BackupFolder | null>;
  backUpIfDue(): Promise<void>;
  remindLater(): Promise<void>;
}

export function syncCalls(core: Core): SyncCalls {
  const { ledger } = core;
  const { isSample } = core.platform;
  const announce = (): void => core.emit({ type: "status", of: "sync" });
  const syncer = new Syncer(ledger, announce);
  const backups = new DatedBackups(ledger, announce);
  const settled = async <T>(work: () => Promise<T>): Promise<T> => {
    await core.scoped();
    return work();
  };
  const reaching = <T>(work: (job: Job) => Promise<T>, { job }: Watched = {}): Promise<T> => {
    if (isSample) throw invalid("The sample notebook is never synced or backed up. Leave the sample first.");
    return settled(() => core.job(job, work));
  };

  return {
    async sync(remote) {
      const { sent, received, unreadable } = await reaching((job) =>
        syncer.round(checkedSettings(remote), job),
      );
      const problems = unreadable.map(({ name, flaw }) => ({
        file: name,
        message: `This file is unreadable. ${FLAWS[flaw]}`,
      }));
      return problems.length > 0 ? { sent, received, problems } : { sent, received };
    },

    async syncStatus() {
      await core.opened();
      return {
        ...(await copyStatus(ledger)),
        remote: await syncer.status(),
        backupFolder: await backups.status(),
      };
    },

    async syncNow(options) {
      const settings = await syncer.settings();
      if (settings) await reaching((job) => syncer.round(settings, job), options);
    },

    remoteSettings: () => syncer.settings(),
    testRemote: async (settings, options) =>
      reaching((job) => syncer.test(checkedSettings(settings), job), options),
    connectRemote: async (settings, options) =>
      reaching((job) => syncer.connect(checkedSettings(settings), job), options),
    disconnectRemote: () => syncer.disconnect(),
    deleteUnreadable: async (name) => reaching(() => syncer.deleteUnreadable(name, UNWATCHED)),

    backupFile: async ({ passphrase, asText = false } = {}) =>
      reaching(async () => {
        const extent = extentOf(ledger);
        const ending = passphrase ? (asText ? ".age.txt" : ".age") : ".txt";
        const type = ending === ".age" ? "application/octet-stream" : "text/plain";
        return {
          file: new File([await backupOf(ledger, passphrase, asText)], backupName(ledger, ending), { type }),
          extent,
        };
      }),

    recordBackup: (extent) =>
      settled(() => recordCopy(ledger, "backup", extent ?? extentOf(ledger))).then(announce),
    chooseBackupFolder: async (folder) => reaching(() => backups.choose(folder)),
    backUpIfDue: async () => reaching(() => backups.writeIfDue()),
    remindLater: () => remindLater(ledger).then(announce),
  };
}

export function keepSyncing(_core: Core): void {}
