/** Bundled into a page by the browser tests. */
import { browserFolder } from "../browser/folder.ts";
import { browserPlatform } from "../browser/platform.ts";
import { DexieStore } from "../browser/store.ts";
import { FOLDER_CONTRACT, LOCK_CONTRACT, ROWS_CONTRACT, STORE_CONTRACT } from "./contracts.ts";

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function storeRig() {
  const name = crypto.randomUUID();
  return {
    open: () => new DexieStore(name),
    async everything() {
      const database = await settled(indexedDB.open(name));
      const tables = [...database.objectStoreNames];
      const reading = database.transaction(tables);
      return JSON.stringify(
        await Promise.all(tables.map((table) => settled(reading.objectStore(table).getAll()))),
      );
    },
    async loseRowsAfter(key) {
      const rows = (await settled(indexedDB.open(name))).transaction("rows", "readwrite").objectStore("rows");
      await settled(rows.delete(IDBKeyRange.lowerBound(key, true)));
    },
    /** To IndexedDB, a tab that dies is a transaction that aborts. */
    failAt(step, fault) {
      const methods = IDBObjectStore.prototype;
      const real = { put: methods.put, clear: methods.clear };
      let steps = 0;
      for (const [method, run] of Object.entries(real)) {
        methods[method] = function (...args) {
          if (steps++ < step) return run.apply(this, args);
          if (fault === "full") throw new DOMException("", "QuotaExceededError");
          const request = run.apply(this, args);
          this.transaction.abort();
          return request;
        };
      }
      return () => Object.assign(methods, real) && steps > step;
    },
  };
}

async function folderRig() {
  const [root, name] = [await navigator.storage.getDirectory(), crypto.randomUUID()];
  const handle = await root.getDirectoryHandle(name, { create: true });
  return { handle, open: () => browserFolder(handle), destroy: () => root.removeEntry(name) };
}

const SUITES = [
  [STORE_CONTRACT, storeRig],
  [ROWS_CONTRACT, storeRig],
  [FOLDER_CONTRACT, folderRig],
  [LOCK_CONTRACT, () => ({ open: () => browserPlatform(false).lock })],
];

export const checks = Object.fromEntries(
  SUITES.flatMap(([suite, newRig]) =>
    Object.entries(suite).map(([name, check]) => [name, () => check(newRig)]),
  ),
);
