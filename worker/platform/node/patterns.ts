import { patternsIn } from "../patterns/pool.ts";
import { scanner } from "../patterns/scanner.ts";
import type { Patterns } from "../ports.ts";
import { nodeThread } from "./thread.ts";

export const nodePatterns: Patterns = patternsIn(() => nodeThread(`(${scanner})()`));
