/** Backups that go to a chosen folder by themselves: one file a day, thinned out to one a month. */

import { today } from "../language/day.ts";
import { MINUTE } from "../language/time.ts";
import { formatDocument } from "../log/format/document.ts";
import { randomId } from "../log/format/ids.ts";
import type { Ledger } from "../log/ledger.ts";
import type { FolderHandle } from "../platform/ports.ts";
import { recordCopy } from "../sync/copies.ts";
import { folderAt, folderRemote } from "../sync/remotes/folder.ts";
import { type Failure, failureOf } from "../sync/remotes/remote.ts";
import { type Pace, type RoundResult, Schedule } from "../sync/schedule.ts";
import { SETTING_KEYS } from "../sync/setting-keys.ts";
import { resultOf, type SyncHost } from "../sync/syncer.ts";

/** It outlasts the settings, so that backups which start again find their own files. */
const TAG = "backup-tag";
const DAILY_KEPT = 14;
/** The day's file is written again at most this often, unless something was erased. */
const REWRITE_AFTER = 60 * MINUTE;

const PACE: Pace = { afterChange: 200, poll: MINUTE, firstRetry: 5000, lastRetry: MINUTE };

export interface BackupFolder {
  handle: FolderHandle;
  passphrase?: string;
}

interface Saved extends BackupFolder {
  /** In each name, so that devices which share the folder keep out of each other's files. */
  tag: string;
  last?: { at: number; extent: string; erasures: number; name: string };
}

export interface BackupFolderStatus {
  handle: FolderHandle;
  encrypted: boolean;
  lastFile?: string;
  failure?: Failure;
}

/** The whole log as Export writes it, or that inside an age file. */
async function backupOf(ledger: Ledger, passphrase?: string, armored = false): Promise<Blob> {
  const log = new Blob(formatDocument(ledger.state.lines()));
  if (!passphrase) return log;
  const { encryptBackup } = await import("../sync/encryption/age-file.ts");
  return new Blob([
    (await encryptBackup(new Uint8Array(await log.arrayBuffer()), passphrase, { armored })) as BlobPart,
  ]);
}

/** `asText` makes even an encrypted one a text file. Once it has left, `extent` is what to record. */
export async function backupFile(
  ledger: Ledger,
  { passphrase, asText }: { passphrase?: string; asText?: boolean },
): Promise<{ file: File; extent: string }> {
  const extent = ledger.extent;
  const ending = passphrase ? (asText ? ".age.txt" : ".age") : ".txt";
  const type = ending === ".age" ? "application/octet-stream" : "text/plain";
  const content = await backupOf(ledger, passphrase, asText);
  return { file: new File([content], backupName(ledger, ending), { type }), extent };
}

function backupName({ clock }: Ledger, ending: string): string {
  return `carryover-backup-${today(clock)}${ending}`;
}

/** Of this device's files, those beyond the newest that are not the first of their month. */
function surplusBackups(names: string[], tag: string): string[] {
  const pattern = new RegExp(`^carryover-backup-\\d{4}-\\d\\d-\\d\\d-${tag}\\.(txt|age)$`);
  const own = names.filter((name) => pattern.test(name)).sort();
  const monthOf = (name = ""): string => name.slice(0, "carryover-backup-2026-01".length);
  return own.slice(0, -DAILY_KEPT).filter((name, index) => monthOf(name) === monthOf(own[index - 1]));
}

export class DatedBackups {
  readonly schedule: Schedule;
  private failure?: Failure;

  constructor(private readonly host: SyncHost) {
    const round = (): Promise<RoundResult> =>
      this.writeIfDue().then(() => (this.failure ? "failed" : "done"), resultOf);
    this.schedule = new Schedule(host.timers, round, PACE);
  }

  /** Null stops them, and the files stay. Gives the choice before. */
  async choose(folder: BackupFolder | null): Promise<BackupFolder | null> {
    const { store, random } = this.host.ledger;
    const before = await this.inTurn(async () => {
      const saved = await this.saved();
      const tag = saved?.tag ?? (await store.local.get<string>(TAG)) ?? randomId(random).slice(0, 4);
      await store.local.set(TAG, tag);
      await (folder
        ? store.local.set(SETTING_KEYS.backups, { ...folder, tag })
        : store.local.delete(SETTING_KEYS.backups));
      this.failure = undefined;
      return saved ? { handle: saved.handle, passphrase: saved.passphrase } : null;
    });
    this.host.statusChanged("sync");
    await this.writeIfDue();
    return before;
  }

  /** A failure shows in the status. */
  async writeIfDue(): Promise<void> {
    if (!(await this.saved())) return;
    await this.host.opened();
    await this.inTurn(async () => {
      await this.host.ledger.settled();
      const saved = await this.saved();
      if (!saved || !this.isDue(saved)) return;
      this.failure = await this.write(saved).then(() => undefined, failureOf);
      this.host.statusChanged("sync");
    });
  }

  async status(): Promise<BackupFolderStatus | undefined> {
    const saved = await this.saved();
    if (!saved) return undefined;
    return {
      handle: saved.handle,
      encrypted: Boolean(saved.passphrase),
      lastFile: saved.last?.name,
      failure: this.failure,
    };
  }

  private isDue(saved: Saved): boolean {
    const { state, clock } = this.host.ledger;
    const { last } = saved;
    if (!last) return state.lineCount > 0;
    if (last.extent === this.host.ledger.extent) return false;
    const isStale = Math.abs(clock.now() - last.at) >= REWRITE_AFTER || last.name !== this.nameFor(saved);
    return isStale || last.erasures !== state.erasures.size;
  }

  private async write(saved: Saved): Promise<void> {
    const { ledger } = this.host;
    const folder = folderRemote(folderAt(this.host.platform, saved.handle));
    const earlier = (await folder.list()).map(({ name }) => name);
    const name = this.nameFor(saved);
    const last = {
      at: ledger.clock.now(),
      extent: ledger.extent,
      erasures: ledger.state.erasures.size,
      name,
    };
    await folder.put(name, new Uint8Array(await (await backupOf(ledger, saved.passphrase)).arrayBuffer()));
    // The day's file from before a passphrase was set or dropped would keep what is erased later today.
    const otherForm = name.replace(/\w+$/, saved.passphrase ? "txt" : "age");
    if (earlier.includes(otherForm)) await folder.delete(otherForm);
    await recordCopy(ledger, "backup", last.extent);
    await ledger.store.local.set(SETTING_KEYS.backups, { ...saved, last });
    for (const surplus of surplusBackups([...new Set([...earlier, name])], saved.tag))
      if (surplus !== name) await folder.delete(surplus);
  }

  private nameFor({ tag, passphrase }: Saved): string {
    return backupName(this.host.ledger, `-${tag}.${passphrase ? "age" : "txt"}`);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.host.platform.lock("carryover-backup", work);
  }

  private saved(): Promise<Saved | undefined> {
    return this.host.ledger.store.local.get(SETTING_KEYS.backups);
  }
}
