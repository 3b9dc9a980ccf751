/** The nested worker in which the model runs, so that saving and searching never wait behind it. */
import wasmUrl from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import * as runtime from "onnxruntime-web/wasm";
import { session } from "../embedding/session.ts";
import { tokenizerOf } from "../embedding/tokenizing.ts";
import type { ModelFiles } from "../ports.ts";
import { answering } from "../thread.ts";

const run = session(Promise.resolve(runtime));
let tokensOf: (text: string) => number[];

const answer = answering(
  async (request: ModelFiles | string) => {
    if (typeof request === "string") return run({ tokens: tokensOf(request) });
    tokensOf = await tokenizerOf(request);
    return run({ wasm: await keptWasm(), weights: await request.weights.arrayBuffer() });
  },
  (outcome) => self.postMessage(outcome),
);
self.onmessage = ({ data }) => answer(data);

/** It is too large to precache for everyone, so whoever uses a model keeps it for offline use. */
async function keptWasm(): Promise<ArrayBuffer> {
  const cache = await caches.open("carryover-runtime");
  const kept = await cache.match(wasmUrl);
  if (kept) return kept.arrayBuffer();
  const response = await fetch(wasmUrl).catch(() => undefined);
  const wasm = response?.ok && (await response.arrayBuffer());
  if (!wasm || !WebAssembly.validate(wasm))
    throw new Error("the app's own address did not give the part that runs it, so connect to it once more");
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(wasmUrl, new Response(wasm));
  return wasm;
}
