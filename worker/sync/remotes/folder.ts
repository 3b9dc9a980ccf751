import { type Fault, fault, type Remote, type RemoteFile } from "./remote.ts";

/** A folder on this device, which another program keeps in step. */
export function folderRemote(folder: FileSystemDirectoryHandle): Remote {
  const guarded = <T>(work: () => Promise<T>): Promise<T> =>
    work().catch((error) => {
      throw folderFault(error, folder.name);
    });
  return {
    list: () =>
      guarded(async () => {
        const files: RemoteFile[] = [];
        for await (const [name, handle] of folder.entries()) {
          if (handle.kind !== "file") continue;
          // One file that is locked or just gone must not hide the rest.
          const file = await (handle as FileSystemFileHandle).getFile().catch(() => undefined);
          files.push({ name, size: file?.size, hint: file && String(file.lastModified) });
        }
        return files;
      }),
    get: (name) =>
      guarded(() =>
        unlessMissing(async () => {
          const file = await (await folder.getFileHandle(name)).getFile();
          return new Uint8Array(await file.arrayBuffer());
        }),
      ),
    put: (name, bytes) =>
      guarded(async () => {
        const writable = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await writable.write(bytes as BufferSource);
        await writable.close();
      }),
    delete: (name) =>
      guarded(async () => {
        // Chromium writes through this file. One that a crash left would keep erased text.
        await folder.removeEntry(`${name}.crswap`).catch(() => {});
        await unlessMissing(() => folder.removeEntry(name));
      }),
  };
}

function unlessMissing<T>(work: () => Promise<T>): Promise<T | null> {
  return work().catch((error: Error) => {
    if (error.name === "NotFoundError") return null;
    throw error;
  });
}

function folderFault({ name }: Error, folder: string): Fault {
  if (name === "NotAllowedError" || name === "SecurityError")
    return fault(
      "permission",
      `The browser needs your permission again to use the folder “${folder}”. Choose “Allow the folder”.`,
    );
  if (name === "NotFoundError")
    return fault(
      "not-a-folder",
      `The folder “${folder}” was moved or deleted. Put it back, or choose another.`,
    );
  if (name === "QuotaExceededError")
    return fault("full", `The disk that holds “${folder}” is full. Free some space, then try again.`);
  return fault(
    "server",
    `The folder “${folder}” is busy (${name}), perhaps with the program that copies it. Try again in a moment.`,
  );
}
