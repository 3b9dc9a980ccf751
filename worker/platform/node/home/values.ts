import fs from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { makePrivateFolder, namesIn, publish, remove, unlessMissing } from "../disk.ts";
import { sha256 } from "./segment-files.ts";

/** A longer name ends in a hash, to stay within what file systems and Windows' paths allow. */
const LONGEST_NAME = 120;
const ESCAPED = /^([a-z0-9_-]|%[0-9a-f]{2}|%u[0-9a-f]{4})+$/;

/** Values in a folder, a file for each key, so that writers of different keys never meet. */
export class ValueFiles {
  constructor(private readonly folder: string) {}

  get<T>(key: string, onDamaged?: (path: string) => void): T | undefined {
    return this.read(fileNameOf(key), onDamaged)?.value as T | undefined;
  }

  set(key: string, value: unknown, flush: boolean): void {
    makePrivateFolder(this.folder);
    publish(join(this.folder, fileNameOf(key)), serialize({ key, value }), { flush });
  }

  delete(key: string): void {
    remove(join(this.folder, fileNameOf(key)));
  }

  keys(prefix: string): string[] {
    const keyOf = (name: string): string | undefined =>
      name.includes("~") ? this.read(name)?.key : ESCAPED.test(name) ? unescaped(name) : undefined;
    return namesIn(this.folder)
      .flatMap((name) => keyOf(name) ?? [])
      .filter((key) => key.startsWith(prefix))
      .sort();
  }

  private read(
    name: string,
    onDamaged?: (path: string) => void,
  ): { key: string; value: unknown } | undefined {
    const path = join(this.folder, name);
    const bytes = unlessMissing(() => fs.readFileSync(path));
    try {
      return bytes && deserialize(bytes);
    } catch {
      return void onDamaged?.(path);
    }
  }
}

/** Safe on every system, also one that ignores case. */
export function fileNameOf(key: string): string {
  const name = key.replace(/[^a-z0-9_-]/g, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `%u${hex.padStart(4, "0")}` : `%${hex.padStart(2, "0")}`;
  });
  return name.length <= LONGEST_NAME ? name : `${name.slice(0, 40)}~${sha256(key)}`;
}

function unescaped(name: string): string {
  return name.replace(/%(?:u(\w{4})|(\w\w))/g, (_, wide, narrow) =>
    String.fromCharCode(Number.parseInt(wide ?? narrow, 16)),
  );
}
