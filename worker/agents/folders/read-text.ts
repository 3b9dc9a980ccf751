import { decodeText } from "../../import/encoding.ts";
import type { Folder } from "../../platform/ports.ts";
import { refusal } from "../../refusal.ts";

const MOST_BYTES = 4_000_000;

/** Undefined if there is no such file. */
export async function readText(folder: Folder, name: string): Promise<string | undefined> {
  const file = await folder.read(name);
  if (file && file.size > MOST_BYTES)
    throw refusal(
      "InvalidInput",
      `${name} is larger than 4 MB, too much to be replies. Move it out of the folder.`,
    );
  return file ? decodeText(new Uint8Array(await file.arrayBuffer())) : undefined;
}
