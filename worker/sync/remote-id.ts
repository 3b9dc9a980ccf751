import { randomId } from "../log/format/ids.ts";
import type { FolderHandle, Platform } from "../platform/ports.ts";
import { folderAt } from "./remotes/folder.ts";
import type { RemoteSettings } from "./settings.ts";

const FOLDERS = "sync-folders";

/** The name under which this device remembers a remote. It is stored, so it can never change. */
export async function remoteId(settings: RemoteSettings, platform: Platform): Promise<string> {
  if (settings.type !== "folder") return settings.url;
  if (typeof settings.handle === "string") return `folder:${settings.handle}`;
  // A browser tells no folder's path, only whether two handles name the same one.
  const folder = folderAt(platform, settings.handle);
  const { local } = platform.store;
  return platform.lock("carryover-sync-folders", async () => {
    const folders = (await local.get<{ id: string; handle: FolderHandle }[]>(FOLDERS)) ?? [];
    for (const { id, handle } of folders) if (await folder.isSame(handle)) return id;
    const id = `folder:${randomId(platform.random)}`;
    await local.set(FOLDERS, [...folders, { id, handle: settings.handle }]);
    return id;
  });
}
