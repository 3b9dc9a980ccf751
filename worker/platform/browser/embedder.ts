import type { Embedder, ModelFiles } from "../ports.ts";
import { browserThread } from "./thread.ts";

export async function startEmbedder(files: ModelFiles): Promise<Embedder> {
  const worker = new Worker(new URL("./embedder-worker.ts", import.meta.url), { type: "module" });
  const thread = browserThread<ModelFiles | string>(worker);
  try {
    await thread.ask(files);
    return { embed: thread.ask, close: thread.end };
  } catch (error) {
    thread.end();
    throw error;
  }
}
