import * as v from "valibot";
import type { BackupFolder, BackupFolderStatus } from "../backup/dated-backups.ts";
import { MINUTE } from "../language/time.ts";
import type { FolderHandle } from "../platform/ports.ts";
import { type CopyStatus, copyStatus, recordCopy, remindLater } from "../sync/copies.ts";
import { reportOf } from "../sync/engine/unreadable.ts";
import type { HomeStatus } from "../sync/home/paired-home.ts";
import { type GivenSettings, type RemoteSettings, settingsOf } from "../sync/settings.ts";
import type { RemoteStatus } from "../sync/syncer.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { choice, flag, JOB, maybe, opaque, options, text } from "./schemas.ts";
import { backups, home, leaving, PARTS, syncer } from "./sync-parts.ts";

export interface SyncStatus extends CopyStatus {
  remote?: RemoteStatus;
  home?: HomeStatus;
  backupFolder?: BackupFolderStatus;
}

const NO_TYPE =
  'The remote has no known type. Give one such as { type: "webdav", url: "https://…" }; “s3” and “folder” are the others.';
const TEXTS = [
  "url",
  "username",
  "password",
  "accessKeyId",
  "secretAccessKey",
  "sessionToken",
  "region",
  "passphrase",
];

export const REMOTE: v.GenericSchema<GivenSettings, RemoteSettings> = v.pipe(
  v.object(
    {
      type: v.picklist(["webdav", "s3", "folder"], NO_TYPE),
      handle: v.optional(opaque<FolderHandle>()),
      ...Object.fromEntries(TEXTS.map((name) => [name, v.optional(maybe(text(name)))])),
    },
    NO_TYPE,
  ),
  v.transform(settingsOf),
);

export const syncCalls = {
  /** One round with a remote, which is not kept. */
  sync: call([REMOTE], async (core, remote) => reportOf(await (await syncer.open(core)).syncWith(remote))),
  /** One round with the remote that was set up. Without one it gives nothing. */
  syncNow: call([], async (core) => {
    const outcome = await (await syncer.open(core)).syncNow();
    return outcome && reportOf(outcome);
  }),
  nudgeSync: call([choice("cause", ["online", "focus"])], async (core, cause) => {
    for (const part of PARTS) (await part.ifSetUp(core))?.schedule[cause === "online" ? "now" : "woke"]();
  }),
  /** Sends what waits, for three seconds at most. It never fails. */
  syncBeforeClosing: call([], (core) =>
    syncer
      .ifSetUp(core)
      .then((part) => part?.beforeClosing())
      .catch(() => {}),
  ),
  /** When the remote that was set up was last reached. It reads neither the log nor the network. */
  lastSync: call([], async (core) => (await syncer.ifSetUp(core))?.last()),
  syncStatus: call([], async (core): Promise<SyncStatus> => {
    await core.opened();
    return {
      ...(await copyStatus(core.ledger)),
      backupFolder: await (await backups.ifSetUp(core))?.status(),
      home: await (await home.ifSetUp(core))?.status(),
      remote: await (await syncer.ifSetUp(core))?.status(),
    };
  }),
  remoteSettings: call([], async (core) => (await syncer.ifSetUp(core))?.settings()),
  testRemote: call([REMOTE, options(JOB)], (core, remote, o) =>
    core.job(o.job, async (job) => (await syncer.open(core)).test(remote, job)),
  ),
  /** Tests the settings, and keeps them on this device only if they pass. */
  connectRemote: call([REMOTE, options(JOB)], (core, remote, o) =>
    core.job(o.job, async (job) => (await syncer.open(core)).connect(remote, job)),
  ),
  disconnectRemote: call([], async (core) => (await syncer.ifSetUp(core))?.disconnect()),
  deleteUnreadable: call([text("name")], async (core, name) =>
    (await syncer.open(core)).deleteUnreadable(name),
  ),

  /** The home folder that a pairing link's token opens. No note is sent or taken. */
  homeAt: call([text("token")], async (core, token) => (await home.open(core)).describe(token)),
  /** Keeps this notebook in step with that home folder from now on. Null ends it. Gives the token before. */
  pairHome: call([v.nullable(text("token"))], async (core, token) => (await home.open(core)).pair(token)),
  homeToken: call([], async (core) => (await import("../sync/home/served-home.ts")).homeToken(core.platform)),
  /** Commits the lines of a plain segment that a paired page sent. */
  takeSegment: call([v.instance(Uint8Array)], async (core, bytes) =>
    (await import("../sync/home/served-home.ts")).takeSegment((await leaving(core)).ledger, bytes),
  ),

  /** The whole log as a file. Once it has left, pass its `extent` to recordBackup. */
  backupFile: call([options({ passphrase: text("passphrase"), asText: flag("asText") })], async (core, o) =>
    (await import("../backup/dated-backups.ts")).backupFile((await leaving(core)).ledger, o),
  ),
  recordBackup: call([v.optional(text("extent"))], async (core, extent) => {
    await core.scoped();
    await recordCopy(core.ledger, "backup", extent ?? core.ledger.extent);
    core.statusChanged("sync");
  }),
  /** Null stops the dated backups. Gives the choice before, to undo with. */
  chooseBackupFolder: call([opaque<BackupFolder | null>()], async (core, folder) =>
    (await backups.open(core)).choose(folder),
  ),
  backUpIfDue: call([], async (core) => (await backups.open(core)).writeIfDue()),
  remindLater: call([], (core) => remindLater(core.ledger).then(() => core.statusChanged("sync"))),
};

export function keepSyncing(core: Core): void {
  // A failure to read the settings shows in the status.
  for (const part of PARTS) part.ifSetUp(core).then((loaded) => loaded?.schedule.now(), ignore);
  // Another tab or process may set one up later.
  const look = (): void => {
    for (const part of PARTS) part.ifSetUp(core).catch(ignore);
  };
  core.timers.every(MINUTE, look);
  core.ledger.onChange(() => syncer.ifSetUp(core).catch(ignore));
}

function ignore(): void {}
