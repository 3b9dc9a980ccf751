/** Notebooks with the real model. Vectors are kept in .cache by model and text, so only the first run is slow. */
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { filesIn, modelFolder } from "../../scripts/model.ts";
import { memoryPlatform } from "../../worker/platform/memory/platform.ts";
import { startEmbedder } from "../../worker/platform/node/embedder.ts";
import type { Embedder, ModelFiles } from "../../worker/platform/ports.ts";
import { sha256 } from "../../worker/platform/standard.ts";
import { testNotebook } from "../../worker/testing/notebook.ts";

async function rememberingEmbedder(files: ModelFiles): Promise<Embedder> {
  const path = resolve(import.meta.dirname, `../../.cache/vectors/${await sha256(files.weights)}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  const known = new Map<string, string>(lines.map((line) => JSON.parse(line)));
  let real: Promise<Embedder> | undefined;
  return {
    async embed(text) {
      if (!known.has(text)) {
        real ??= startEmbedder(files);
        known.set(text, Buffer.from((await (await real).embed(text)).buffer).toString("base64"));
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
