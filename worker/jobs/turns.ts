import type { Platform } from "../platform/ports.ts";

/** A lock within one thread, around the host's own where it has one. */
export function inTurns(outer: Platform["lock"] = (_, work) => work()): Platform["lock"] {
  const queues = new Map<string, Promise<unknown>>();
  return (name, work) => {
    const done = (queues.get(name) ?? Promise.resolve()).then(() => outer(name, work));
    // Holding the result would keep all records of an import alive.
    queues.set(name, done.then(ignore, ignore));
    return done;
  };
}

function ignore(): void {}
