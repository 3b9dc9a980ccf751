import { patternsIn } from "../patterns/pool.ts";
import { scanner } from "../patterns/scanner.ts";
import type { Patterns } from "../ports.ts";
import { answering, threadOf } from "../thread.ts";

/** In the caller's own thread, where nothing can stop a pattern that runs away. */
export const memoryPatterns: Patterns = patternsIn(() =>
  threadOf((hear) => ({ send: answering(scanner(), hear), end() {} })),
);
