import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type SessionRequest, session } from "../embedding/session.ts";
import { tokenizerOf } from "../embedding/tokenizing.ts";
import type { Embedder, ModelFiles } from "../ports.ts";
import { namesIn } from "./disk.ts";
import { nodeThread } from "./thread.ts";

export async function startEmbedder(files: ModelFiles): Promise<Embedder> {
  const { script, wasm } = findRuntime();
  const request = { wasm: (await readFile(wasm)).buffer, weights: await files.weights.arrayBuffer() };
  const thread = nodeThread<SessionRequest>(`(${session})(import(${JSON.stringify(pathToFileURL(script))}))`);
  try {
    const [, tokensOf] = await Promise.all([thread.ask(request), tokenizerOf(files)]);
    return { embed: async (text) => thread.ask({ tokens: tokensOf(text) }), close: thread.end };
  } catch (error) {
    thread.end();
    throw error;
  }
}

/** The package has the runtime once, among the app's files. A checkout has it in node_modules. */
function findRuntime(): { script: string; wasm: string } {
  const script = "ort.wasm.bundle.min.mjs";
  const assets = join(dirname(fileURLToPath(import.meta.url)), "../dist/assets");
  const shipped = namesIn(assets).find((name) => name.endsWith(".wasm"));
  if (shipped) return { script: join(assets, script), wasm: join(assets, shipped) };
  try {
    const wasm = createRequire(import.meta.url).resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm");
    return { script: join(dirname(wasm), script), wasm };
  } catch {
    throw new Error(`its runtime is missing from ${assets}, so install Carryover again`);
  }
}
