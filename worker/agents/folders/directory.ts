/** Text files in a folder that other programs write to as well. */
import { refusal } from "../../refusal.ts";

const MOST_BYTES = 4_000_000;

/** Undefined if there is no such file. */
export async function readText(folder: FileSystemDirectoryHandle, name: string): Promise<string | undefined> {
  try {
    const file = await (await folder.getFileHandle(name)).getFile();
    if (file.size > MOST_BYTES)
      throw refusal(
        "InvalidInput",
        `${name} is larger than 4 MB, too much to be replies. Move it out of the folder.`,
      );
    const bytes = new Uint8Array(await file.arrayBuffer());
    // Windows PowerShell appends in UTF-16.
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  } catch (error) {
    if ((error as Error).name === "NotFoundError") return undefined;
    throw error;
  }
}

/** The browser swaps the new file in whole, so a reader never sees half of it. */
export async function writeText(
  folder: FileSystemDirectoryHandle,
  name: string,
  text: string,
): Promise<void> {
  const writable = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await writable.write(text);
  await writable.close();
}

export async function namesIn(folder: FileSystemDirectoryHandle): Promise<string[]> {
  const names: string[] = [];
  for await (const name of folder.keys()) names.push(name);
  return names;
}

/** One atomic step. False if the browser cannot, or another program holds the file. */
export async function rename(folder: FileSystemDirectoryHandle, name: string, to: string): Promise<boolean> {
  try {
    const file = (await folder.getFileHandle(name)) as unknown as {
      move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
    };
    // Naming the folder lets its permission count; a bare name may need a click.
    await file.move(folder, to);
    return true;
  } catch {
    return false;
  }
}

export async function isAllowed(folder: FileSystemDirectoryHandle): Promise<boolean> {
  const asking = folder as { queryPermission?(o: { mode: "readwrite" }): Promise<string> };
  return ((await asking.queryPermission?.({ mode: "readwrite" })) ?? "granted") === "granted";
}
