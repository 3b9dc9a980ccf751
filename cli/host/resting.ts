/** V8 keeps what a burst of work took until the next one, and a server may wait for hours. */

/** In milliseconds. */
const LOOK_EVERY = 3000;
/** In bytes. The process has been at work if it has grown by this much. */
const MUCH = 4e6;

/** Hands memory back to the system once the process has grown, and then stopped growing. */
export function freeMemoryAtRest(): void {
  let [atRest, last] = [0, 0];
  const look = async (): Promise<void> => {
    const now = process.memoryUsage.rss();
    const isDue = now - atRest > MUCH && now - last < MUCH / 10;
    [atRest, last] = [isDue ? now : Math.min(atRest, now), now];
    if (isDue) {
      // The one way to ask for a collection that also shrinks the heap. It opens no port.
      const session = new (await import("node:inspector/promises")).Session();
      session.connect();
      await session.post("HeapProfiler.collectGarbage");
      session.disconnect();
    }
  };
  setInterval(() => look().catch(() => {}), LOOK_EVERY).unref();
}
