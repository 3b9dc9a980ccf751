/** All that reaches a remote. It is loaded on first use, with the engine. */

import { randomId } from "../log/format/ids.ts";
import { hashInName, isEncryptedName } from "../log/format/segment-names.ts";
import type { Platform } from "../platform/ports.ts";
import { unlock } from "./encryption/unlock.ts";
import type { Connection } from "./engine/engine.ts";
import { openSegment } from "./engine/segment.ts";
import { folderAt, folderRemote } from "./remotes/folder.ts";
import { fault, type Remote } from "./remotes/remote.ts";
import type { RemoteSettings } from "./settings.ts";

export { Keyring } from "./encryption/keyring.ts";
export { syncRound } from "./engine/engine.ts";

export interface Findings {
  segments: number;
  /** Files that are not ours, and are left alone. */
  others: number;
  encrypted: boolean;
}

export async function openRemote(
  settings: RemoteSettings,
  platform: Pick<Platform, "folder" | "network" | "clock">,
  signal?: AbortSignal,
): Promise<Remote> {
  if (settings.type === "folder") return folderRemote(folderAt(platform, settings.handle));
  const options = { ...platform, signal };
  if (settings.type === "s3") return (await import("./remotes/s3.ts")).s3Remote(settings, options);
  return (await import("./remotes/webdav.ts")).webdavRemote(settings, options);
}

/** Tries the passphrase, then all four operations on a file that holds no note. */
export async function testConnection({ ledger, remote, memory, keyring }: Connection): Promise<Findings> {
  const files = await remote.list();
  const segments = files.filter(({ name }) => hashInName(name));
  await unlock(segments, memory, keyring, ({ name }) => remote.get(name));
  const name = `carryover-test-${randomId(ledger.random)}.tmp`;
  await remote.put(name, new TextEncoder().encode(name));
  const returned = await remote.get(name).finally(() => remote.delete(name));
  if (!returned || new TextDecoder().decode(returned) !== name) {
    throw fault(
      "not-a-folder",
      "This is not a Carryover folder: it did not give back a file that it took. Check the address.",
    );
  }
  return {
    segments: segments.length,
    others: files.length - segments.length,
    encrypted: segments.some((segment) => isEncryptedName(segment.name)),
  };
}

/** Reads it once more first: a file that has arrived whole in the meantime stays. */
export async function deleteIfUnreadable(
  { remote, memory, keyring }: Connection,
  name: string,
): Promise<void> {
  const { known } = memory;
  const flaw = known.unreadable.find((file) => file.name === name)?.flaw;
  if (!flaw) return;
  const bytes = await remote.get(name);
  if (bytes && (flaw === "plain" || (await openSegment(name, bytes, keyring)).flaw))
    await remote.delete(name);
  known.unreadable = known.unreadable.filter((file) => file.name !== name);
  await memory.save();
}
