import { createReadStream } from "node:fs";
import { decodeText } from "../worker/import/encoding.ts";
import { say } from "./terminal.ts";

/** The text of a file, or of stdin for "-". Reading stops as soon as there is too much. */
export async function readText(path: string, mostBytes: number, whenTooLong: string): Promise<string> {
  if (path === "-" && process.stdin.isTTY)
    say("Type or paste the text, then press Ctrl+D (Ctrl+Z on Windows).");
  const parts: Buffer[] = [];
  let size = 0;
  try {
    for await (const part of path === "-" ? process.stdin : createReadStream(path)) {
      size += part.length;
      if (size > mostBytes) break;
      parts.push(part);
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  if (size > mostBytes) throw new Error(whenTooLong);
  return decodeText(Buffer.concat(parts));
}

export function unreadable(path: string, error: unknown): Error {
  const { code = "" } = error as NodeJS.ErrnoException;
  const causes: Record<string, string> = {
    ENOENT: "does not exist. Check the path",
    EISDIR: "is a folder. Name a file",
    EACCES: "may not be read by this user. Change its permissions",
  };
  return new Error(`${path} ${causes[code] ?? `cannot be read (${code}). Check the path`}.`);
}
