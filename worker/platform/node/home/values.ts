import fs from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { makePrivateFolder, namesIn, publish, remove, unlessMissing } from "../disk.ts";

/** Values in a folder, a file for each key, so that writers of different keys never meet. */
export class ValueFiles {
  constructor(
    private readonly folder: string,
    private readonly onDamaged: (path: string) => void = () => {},
  ) {}

  get<T>(key: string): T | undefined {
    const path = join(this.folder, fileNameOf(key));
    const bytes = unlessMissing(() => fs.readFileSync(path));
    try {
      return bytes && deserialize(bytes);
    } catch {
      return void this.onDamaged(path);
    }
  }

  set(key: string, value: unknown, flush: boolean): void {
    makePrivateFolder(this.folder);
    publish(join(this.folder, fileNameOf(key)), serialize(value), { flush });
  }

  delete(key: string): void {
    remove(join(this.folder, fileNameOf(key)));
  }

  keys(prefix: string): string[] {
    const start = fileNameOf(prefix);
    return namesIn(this.folder)
      .filter((name) => name.startsWith(start) && /^([a-z0-9_-]|%[0-9a-f]{2}|%u[0-9a-f]{4})+$/.test(name))
      .map((name) => name.replace(/%(?:u(\w{4})|(\w\w))/g, (_, wide, narrow) => characterOf(wide ?? narrow)))
      .sort();
  }
}

/** Safe on every system, also one that ignores case. */
export function fileNameOf(key: string): string {
  return key.replace(/[^a-z0-9_-]/g, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `%u${hex.padStart(4, "0")}` : `%${hex.padStart(2, "0")}`;
  });
}

function characterOf(hex: string): string {
  return String.fromCharCode(Number.parseInt(hex, 16));
}
