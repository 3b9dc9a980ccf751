import { patternsIn } from "../patterns/pool.ts";
import type { Patterns } from "../ports.ts";
import { browserThread } from "./thread.ts";

export const browserPatterns: Patterns = patternsIn(() =>
  browserThread(new Worker(new URL("./pattern-worker.ts", import.meta.url), { type: "module" })),
);
