import { inTurns } from "../../jobs/turns.ts";
import type { Platform } from "../ports.ts";
import { sha256, systemClock, systemRandom } from "../standard.ts";
import { MemoryStore } from "./store.ts";

/** A notebook that is alone, and keeps nothing. */
export function memoryPlatform(): Platform {
  const files = new Map<string, Blob>();
  return {
    store: new MemoryStore(),
    clock: systemClock,
    random: systemRandom,
    peers: { tell() {}, listen: () => () => {} },
    network: { isOnline: () => true },
    lock: inTurns(),
    folder: () => undefined,
    sha256,
    patterns: async () => (await import("./patterns.ts")).memoryPatterns,
    modelFolder: {
      list: async () => [...files.keys()].map((name) => ({ name })),
      read: async (name) => files.get(name) ?? null,
      write: async (name, content) => void files.set(name, new Blob([content as BlobPart])),
      remove: async (name) => void files.delete(name),
    },
    startEmbedder: () => Promise.reject(new Error("this host runs no model")),
    build: "memory",
    isSample: false,
  };
}
