import fs from "node:fs";
import { join, resolve } from "node:path";
import type { Folder, FolderFailure, FolderHandle } from "../ports.ts";
import { codeOf, isAbandoned, isForbidden, isFull, namesIn, publish, remove, unlessMissing } from "./disk.ts";

export function nodeFolder(handle: FolderHandle): Folder | undefined {
  if (typeof handle !== "string" || handle === "") return undefined;
  const path = resolve(handle);
  return {
    name: path,
    list: () =>
      named(() =>
        fs.readdirSync(path).flatMap((name) => {
          const found = fs.statSync(join(path, name), { throwIfNoEntry: false });
          return found?.isFile() ? [{ name, size: found.size, modified: found.mtimeMs }] : [];
        }),
      ),
    read: (name) =>
      named(() => {
        const bytes = unlessMissing(() => fs.readFileSync(join(path, name)));
        // A folder that is gone is a failure, and not a missing file.
        if (!bytes) fs.accessSync(path);
        return bytes ? new Blob([bytes as Uint8Array<ArrayBuffer>]) : null;
      }),
    async write(name, content) {
      const whole = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
      await named(() => publish(join(path, name), whole));
    },
    remove: (name) =>
      named(() => {
        for (const gone of [name, ...namesIn(path).filter(isAbandoned)]) remove(join(path, gone));
      }),
    isSame: async (other) => typeof other === "string" && resolve(other) === path,
  };
}

async function named<T>(work: () => T): Promise<T> {
  try {
    return work();
  } catch (error) {
    throw Object.assign(error as Error, { name: failureOf(error) ?? codeOf(error) ?? "Error" });
  }
}

function failureOf(error: unknown): FolderFailure | undefined {
  if (isFull(error)) return "QuotaExceededError";
  if (isForbidden(error)) return "NotAllowedError";
  return ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "") ? "NotFoundError" : undefined;
}
