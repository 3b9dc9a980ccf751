import { inTurns } from "../../jobs/turns.ts";
import { memoryPlatform } from "../memory/platform.ts";
import type { Platform } from "../ports.ts";
import { browserFolder } from "./folder.ts";
import { cachedFolder } from "./model-folder.ts";
import { cachedReserve } from "./reserve.ts";
import { DexieStore } from "./store.ts";

const DATABASE = "carryover";

/** The sample notebook has the browser's abilities, and a store that is gone with its tab. */
export function browserPlatform(isSample: boolean): Platform {
  const inMemory: Platform = {
    ...memoryPlatform(),
    network: { isOnline: () => navigator.onLine, origin: location.origin },
    folder: browserFolder,
    patterns: async () => (await import("./patterns.ts")).browserPatterns,
    modelFolder: cachedFolder,
    startEmbedder: async (files) => (await import("./embedder.ts")).startEmbedder(files),
    build: import.meta.url,
    isSample,
  };
  if (isSample) return inMemory;

  const tabs = new BroadcastChannel(DATABASE);
  const outdated = (): unknown => tabs.dispatchEvent(new MessageEvent("message", { data: "outdated" }));
  return {
    ...inMemory,
    store: new DexieStore(DATABASE, outdated),
    reserve: cachedReserve(),
    peers: {
      tell: () => tabs.postMessage("changed"),
      listen(listener) {
        const hear = ({ data }: MessageEvent): void => listener(data);
        tabs.addEventListener("message", hear);
        return () => tabs.removeEventListener("message", hear);
      },
    },
    // Plain HTTP has no Web Locks.
    lock: inTurns(navigator.locks && ((name, work) => navigator.locks.request(name, work))),
  };
}
