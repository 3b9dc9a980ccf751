/** Notebooks with the real model. Vectors are kept in .cache by model and text, so only the first run is slow. */
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";
import { filesIn, modelFolder } from "../../scripts/model.ts";
import { memoryPlatform } from "../../worker/platform/memory/platform.ts";
import { startEmbedder } from "../../worker/platform/node/embedder.ts";
import type { Embedder, ModelFiles } from "../../worker/platform/ports.ts";
import { sha256 } from "../../worker/platform/standard.ts";
import { testNotebook } from "../../worker/testing/notebook.ts";

/** Each thread holds the model, at some 400 MB. */
const THREADS = Math.min(4, availableParallelism());

/** Gives each text to the thread with the fewest waiting, and starts a thread when it is first needed. */
function inThreads(files: ModelFiles): Embedder["embed"] {
  const threads: { waiting: number; embedder?: Promise<Embedder> }[] = Array.from(
    { length: THREADS },
    () => ({ waiting: 0 }),
  );
  return async (text) => {
    const thread = threads.reduce((a, b) => (b.waiting < a.waiting ? b : a));
    thread.waiting++;
    thread.embedder ??= startEmbedder(files);
    return (await thread.embedder).embed(text).finally(() => thread.waiting--);
  };
}

async function rememberingEmbedder(files: ModelFiles): Promise<Embedder> {
  const path = resolve(import.meta.dirname, `../../.cache/vectors/${await sha256(files.weights)}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  const known = new Map<string, string>(lines.map((line) => JSON.parse(line)));
  const embed = inThreads(files);
  return {
    async embed(text) {
      if (!known.has(text)) {
        known.set(text, Buffer.from((await embed(text)).slice().buffer).toString("base64"));
        appendFileSync(path, `${JSON.stringify([text, known.get(text)])}\n`);
      }
      return new Float32Array(Uint8Array.from(Buffer.from(known.get(text) as string, "base64")).buffer);
    },
    close() {},
  };
}

let embedder: Promise<Embedder> | undefined;
let installing: Promise<void> | undefined;
const ports = {
  seed: 1,
  modelFolder: memoryPlatform().modelFolder,
  startEmbedder: (files: ModelFiles) => (embedder ??= rememberingEmbedder(files)),
};

/** EVAL_MODEL may name the folder of another model than the default. */
export async function notebookFor(withModel: boolean): Promise<ReturnType<typeof testNotebook>> {
  if (!withModel) return testNotebook({ seed: 1 });
  installing ??= testNotebook(ports).useModel(filesIn(process.env.EVAL_MODEL ?? (await modelFolder())));
  await installing;
  return testNotebook(ports);
}
