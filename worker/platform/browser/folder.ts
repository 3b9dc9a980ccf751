import type { Folder, FolderHandle } from "../ports.ts";

export function browserFolder(handle: FolderHandle): Folder | undefined {
  const directory = handle as FileSystemDirectoryHandle;
  if (typeof directory?.getFileHandle !== "function") return undefined;
  /** A missing file and a missing folder throw alike, and only the second is a failure. */
  const unlessMissing = <T>(work: () => Promise<T>): Promise<T | null> =>
    work().catch(async (error: Error) => {
      if (error.name !== "NotFoundError") throw error;
      await directory.keys().next();
      return null;
    });
  return {
    name: directory.name,
    async list() {
      const files = [];
      for await (const [name, entry] of directory.entries()) {
        if (entry.kind !== "file") continue;
        const file = await (entry as FileSystemFileHandle).getFile().catch(() => undefined);
        files.push({ name, size: file?.size, modified: file?.lastModified });
      }
      return files;
    },
    read: (name) => unlessMissing(async () => (await directory.getFileHandle(name)).getFile()),
    async write(name, content) {
      const writable = await (await directory.getFileHandle(name, { create: true })).createWritable();
      await writable.write(content as FileSystemWriteChunkType);
      await writable.close();
    },
    async remove(name) {
      // Chromium writes through this file. One that a crash left would keep erased text.
      await directory.removeEntry(`${name}.crswap`).catch(() => {});
      await unlessMissing(() => directory.removeEntry(name));
    },
    isSame: (other) => directory.isSameEntry(other as FileSystemDirectoryHandle),
  };
}
