import type { FolderHandle } from "../../worker/platform/ports.ts";

const ACCESS = { mode: "readwrite" } as const;

export const canPickFolders = (): boolean => "showDirectoryPicker" in window;

export const nameOf = (handle: FolderHandle): string => (handle as FileSystemDirectoryHandle).name;

/** Undefined if the person dismissed the picker. The browser remembers a starting place for each `id`. */
export async function pickFolder(id: string): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await showDirectoryPicker({ id, ...ACCESS });
  } catch (error) {
    if ((error as Error).name === "AbortError") return undefined;
    throw new Error(
      "The browser did not open that folder. Allow this site to edit files, or choose another.",
    );
  }
}

/** The browser forgets its permission when it closes, and asks again only in answer to a click. */
export async function allowFolder(handle: FolderHandle): Promise<void> {
  if ((await (handle as FileSystemDirectoryHandle).requestPermission(ACCESS)) !== "granted")
    throw new Error(
      `The folder “${nameOf(handle)}” was not allowed. Allow this site to edit files, and try again.`,
    );
}
