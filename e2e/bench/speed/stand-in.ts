/** A stand-in for the model, so that a large notebook has vectors within seconds and embedding costs next to nothing. */
import type { Page } from "puppeteer-core";
import { fnv } from "../../../worker/log/flat/fnv.ts";
import { CHOICE, type Model } from "../../../worker/search/meaning/chosen-model.ts";
import { CACHED } from "../../../worker/search/meaning/vector-cache.ts";

/** As many dimensions as the default model has. Without hashes, no file is read. */
const MODEL = {
  id: "stand-in",
  name: "Stand-in",
  bytes: 0,
  hashes: {},
  dimensions: 384,
  baseline: 0,
} as Model;

/** Served in place of the model's worker. A text's vector is the sum of a random one for each of its longer words. */
export const STAND_IN_WORKER = `
  onmessage = ({ data }) => {
    if (typeof data !== "string") return postMessage({ reply: null });
    const sum = new Float32Array(${MODEL.dimensions});
    for (const word of data.toLowerCase().match(/\\w{4,}/g) ?? ["none"]) {
      let state = 0;
      for (let i = 0; i < word.length; i++) state = Math.imul(state ^ word.charCodeAt(i), 16777619);
      for (let i = 0; i < sum.length; i++) sum[i] += state = (Math.imul(state, 1664525) + 1013904223) | 0;
    }
    const length = Math.hypot(...sum);
    postMessage({ reply: sum.map((value) => value / length) });
  };`;

/** Chooses the stand-in, on a page where the app does not run. The notes count as looked at for near pairs. */
export async function chooseStandIn(page: Page, ids: string[]): Promise<void> {
  await page.evaluate(
    async (choice, model, key, hashes) => {
      await (await caches.open("carryover-model")).put(`/${choice}`, new Response(model));
      await new Promise((resolve) => {
        const opening = indexedDB.open("carryover");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("cache", "readwrite");
          transaction.objectStore("cache").put(Uint32Array.from(hashes), key);
          transaction.oncomplete = resolve;
        };
      });
    },
    CHOICE,
    JSON.stringify(MODEL),
    `${CACHED}${MODEL.id}/paired`,
    ids.map((id) => fnv(id)),
  );
}
