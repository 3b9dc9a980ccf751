/** Sync and backups. */

import * as v from "valibot";
import { type CopyStatus, copyStatus, recordCopy, remindLater } from "../backup/copies.ts";
import type { BackupFolder, BackupFolderStatus } from "../backup/dated-backups.ts";
import { MINUTE } from "../language/time.ts";
import type { FolderHandle } from "../platform/ports.ts";
import { refusal } from "../refusal.ts";
import { extentOf } from "../sync/engine/extent.ts";
import { reportOf } from "../sync/engine/unreadable.ts";
import type { HomeStatus } from "../sync/home/paired-home.ts";
import { type GivenSettings, type RemoteSettings, settingsOf } from "../sync/settings.ts";
import type { RemoteStatus } from "../sync/syncer.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { repairCalls } from "./repair.ts";
import { choice, flag, JOB, maybe, opaque, options, text } from "./schemas.ts";
import { announce, backups, home, PARTS, syncer } from "./sync-parts.ts";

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

/** For whatever takes notes off this device. */
async function leaving(core: Core): Promise<Core> {
  if (core.platform.isSample)
    throw refusal(
      "InvalidInput",
      "The sample notebook is never synced or backed up. Leave the sample first.",
    );
  await core.scoped();
  return core;
}

export const syncCalls = {
  ...repairCalls,
  sync: call({
    help: "One round with a remote, which is not kept.",
    input: [REMOTE],
    run: async (core, remote) => reportOf(await (await syncer.open(await leaving(core))).syncWith(remote)),
  }),
  syncNow: call({
    help: "One round with the remote that was set up. Without one it gives nothing.",
    input: [],
    async run(core) {
      const outcome = await (await syncer.open(await leaving(core))).syncNow();
      return outcome && reportOf(outcome);
    },
  }),
  nudgeSync: call({
    help: "Tells the schedule that the device came online, or that the window got the focus.",
    input: [choice("cause", ["online", "focus"])],
    async run(core, cause) {
      for (const part of PARTS) (await part.ifSetUp(core))?.schedule[cause === "online" ? "now" : "woke"]();
    },
  }),
  syncBeforeClosing: call({
    help: "Sends what waits, for three seconds at most. It never fails.",
    input: [],
    run: (core) =>
      syncer
        .ifSetUp(core)
        .then((part) => part?.beforeClosing())
        .catch(() => {}),
  }),
  lastSync: call({
    help: "When the remote that was set up was last reached. It reads neither the log nor the network.",
    input: [],
    run: async (core) => (await syncer.ifSetUp(core))?.last(),
  }),
  syncStatus: call({
    help: "How sync and backups stand.",
    input: [],
    async run(core): Promise<SyncStatus> {
      await core.opened();
      return {
        ...(await copyStatus(core.ledger)),
        backupFolder: await (await backups.ifSetUp(core))?.status(),
        home: await (await home.ifSetUp(core))?.status(),
        remote: await (await syncer.ifSetUp(core))?.status(),
      };
    },
  }),
  remoteSettings: call({
    help: "The remote that was set up, with its secrets.",
    input: [],
    run: async (core) => (await syncer.ifSetUp(core))?.settings(),
  }),
  testRemote: call({
    help: "Tries the passphrase, and writes, reads and deletes one small file.",
    input: [REMOTE, options(JOB)],
    run: (core, remote, o) =>
      core.job(o.job, async (job) => (await syncer.open(await leaving(core))).test(remote, job)),
  }),
  connectRemote: call({
    help: "Tests the settings, and keeps them on this device only if they pass.",
    input: [REMOTE, options(JOB)],
    run: (core, remote, o) =>
      core.job(o.job, async (job) => (await syncer.open(await leaving(core))).connect(remote, job)),
  }),
  disconnectRemote: call({
    help: "Forgets the remote and its secrets. No note goes.",
    input: [],
    run: async (core) => (await syncer.ifSetUp(core))?.disconnect(),
  }),
  deleteUnreadable: call({
    help: "Deletes a file on the remote that is still unreadable.",
    input: [text("name")],
    run: async (core, name) => (await syncer.open(await leaving(core))).deleteUnreadable(name),
  }),

  homeAt: call({
    help: "The home folder that a pairing link's token opens. No note is sent or taken.",
    input: [text("token")],
    run: async (core, token) => (await home.open(await leaving(core))).describe(token),
  }),
  pairHome: call({
    help: "Keeps this notebook in step with that home folder from now on. Null ends it. Gives the token before.",
    input: [v.nullable(text("token"))],
    run: async (core, token) => (await home.open(await leaving(core))).pair(token),
  }),
  homeToken: call({
    help: "The secret by which a page pairs with this home folder.",
    input: [],
    run: async (core) => (await import("../sync/home/served-home.ts")).homeToken(core.platform),
  }),
  takeSegment: call({
    help: "Commits the lines of a plain segment that a paired page sent.",
    input: [v.instance(Uint8Array)],
    run: async (core, bytes) =>
      (await import("../sync/home/served-home.ts")).takeSegment((await leaving(core)).ledger, bytes),
  }),

  backupFile: call({
    help: "The whole log as a file. Once it has left, pass its `extent` to recordBackup.",
    input: [options({ passphrase: text("passphrase"), asText: flag("asText") })],
    run: async (core, o) =>
      (await import("../backup/dated-backups.ts")).backupFile((await leaving(core)).ledger, o),
  }),
  recordBackup: call({
    help: "Notes that a backup was made.",
    input: [v.optional(text("extent"))],
    async run(core, extent) {
      await core.scoped();
      await recordCopy(core.ledger, "backup", extent ?? extentOf(core.ledger));
      announce(core);
    },
  }),
  chooseBackupFolder: call({
    help: "Null stops the dated backups. Gives the choice before, to undo with.",
    input: [opaque<BackupFolder | null>()],
    run: async (core, folder) => (await backups.open(await leaving(core))).choose(folder),
  }),
  backUpIfDue: call({
    help: "Writes the day's backup, if one is due.",
    input: [],
    run: async (core) => (await backups.open(await leaving(core))).writeIfDue(),
  }),
  remindLater: call({
    help: "Puts off the reminder to back up.",
    input: [],
    run: (core) => remindLater(core.ledger).then(() => announce(core)),
  }),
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
