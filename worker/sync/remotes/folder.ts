import type { Folder, FolderHandle, Platform } from "../../platform/ports.ts";
import { invalid } from "../../refusal.ts";
import { type Fault, fault, type Remote } from "./remote.ts";

export function folderAt(platform: Pick<Platform, "folder">, handle: FolderHandle): Folder {
  const folder = platform.folder(handle);
  if (!folder) throw invalid("No folder was chosen. Choose one first.");
  return folder;
}

/** A folder on this device, which another program keeps in step. */
export function folderRemote(folder: Folder): Remote {
  const explain = (error: Error): never => {
    throw folderFault(error, folder.name);
  };
  return {
    async list() {
      const files = await folder.list().catch(explain);
      return files.map(({ name, size, modified }) => ({ name, size, hint: modified?.toString() }));
    },
    get: (name) =>
      folder
        .read(name)
        .then(async (file) => file && new Uint8Array(await file.arrayBuffer()))
        // It may go between opening and reading. The next listing tells if the folder went too.
        .catch((error: Error) => (error.name === "NotFoundError" ? null : explain(error))),
    put: (name, bytes) => folder.write(name, bytes).catch(explain),
    delete: (name) => folder.remove(name).catch(explain),
  };
}

function folderFault({ name }: Error, folder: string): Fault {
  if (name === "NotAllowedError" || name === "SecurityError")
    return fault(
      "permission",
      `Carryover may not use the folder “${folder}”. Allow it to read and write there, then try again.`,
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
