import type { ModelFolder } from "../ports.ts";

const CACHE = "carryover-model";

/** In Cache Storage, which is made for large files. Plain HTTP has none. */
export const cachedFolder: ModelFolder = {
  list: async () =>
    (await (await opened()).keys()).map(({ url }) => ({ name: url.slice(url.lastIndexOf("/") + 1) })),
  read: async (name) => (await self.caches?.match(`/${name}`, { cacheName: CACHE }))?.blob() ?? null,
  write: async (name, content) => (await opened()).put(`/${name}`, new Response(content as BodyInit)),
  remove: async (name) => void (await (await opened()).delete(`/${name}`)),
};

async function opened(): Promise<Cache> {
  if (!self.caches)
    throw new Error("a browser keeps a model only for an address with https, or on localhost");
  return caches.open(CACHE);
}
