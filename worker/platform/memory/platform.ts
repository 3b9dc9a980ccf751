import { inTurns } from "../../jobs/turns.ts";
import type { Platform } from "../ports.ts";
import { systemClock, systemRandom } from "../standard.ts";
import { MemoryStore } from "./store.ts";

/** A notebook that is alone, and keeps nothing. */
export function memoryPlatform(): Platform {
  return {
    store: new MemoryStore(),
    clock: systemClock,
    random: systemRandom,
    peers: { tell() {}, listen: () => () => {} },
    network: { isOnline: () => true },
    lock: inTurns(),
    folder: () => undefined,
    patterns: async () => (await import("./patterns.ts")).memoryPatterns,
    build: "memory",
    isSample: false,
  };
}
