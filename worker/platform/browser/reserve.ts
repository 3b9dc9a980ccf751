/**
 * Room that is held back for erasing. A browser at its quota refuses every write, also one that shortens a row.
 * The room is kept in Cache Storage, where deleting frees it at once; IndexedDB frees it at some later time.
 */
import type { Reserve } from "../ports.ts";

const CACHE = "carryover-reserve";
/**
 * In bytes. The first piece is enough for a log of one row. The others also outweigh what refused writes leave
 * behind in Chromium's database, which counts against the quota until some megabytes have gathered.
 */
const PIECES = [2 ** 16, ...Array<number>(8).fill(2 ** 20)];

export function cachedReserve(): Reserve {
  let held = 0;
  return {
    async keep(rows) {
      const wanted = rows > 1 ? PIECES.length : rows;
      // Plain HTTP has no Cache Storage.
      if (held >= wanted || !self.caches) return;
      try {
        const cache = await caches.open(CACHE);
        for (let piece = held; piece < wanted; held = ++piece)
          if (!(await cache.match(`/${piece}`)))
            await cache.put(`/${piece}`, new Response(new Uint8Array(PIECES[piece])));
      } catch {
        // There is no room for more. The next change tries again.
      }
    },
    async release() {
      held = 0;
      const cache = await self.caches?.open(CACHE);
      for (const request of (await cache?.keys()) ?? []) await cache.delete(request);
    },
  };
}
