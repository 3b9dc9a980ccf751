import fc from "fast-check";
import { devices } from "./random.ts";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20261), numRuns: Number(process.env.RUNS ?? 100) });
// Test files share their modules, and a file's ids must not depend on those that ran before it.
devices.count = 0;
