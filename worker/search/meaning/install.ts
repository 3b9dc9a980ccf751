/** Makes a model this device's own. Until that has worked, the one before stays. */
import { type Job, stopIfCancelled } from "../../jobs/slices.ts";
import type { Embedder, ModelFiles, Platform } from "../../platform/ports.ts";
import { invalid, refusal } from "../../refusal.ts";
import { CHOICE, chosenModel, fileOf, type Model, type Part } from "./chosen-model.ts";
import { DEFAULT_MODEL, megabytes } from "./default-model.ts";
import { CACHED } from "./vector-cache.ts";
import { dot } from "./vectors.ts";

/** The runtime holds the weights twice, in at most 4 GB. */
const LARGEST = 1e9;
const UNRELATED = [
  "The train to the coast leaves at nine",
  "Prefers green tea without sugar",
  "The build fails when the cache is cold",
  "My uncle teaches history",
  "Rent is due on the first",
  "Planted tulips along the fence",
  "Always write tests first",
  "The doctor prescribed new drops",
  "Our logo is dark blue",
  "Elephants can swim for miles",
  "The meeting moved to the third floor",
  "Snow closed the mountain pass",
  "She sings in a choir",
  "Invoices need a tax number",
  "The kettle leaks",
  "Lost at tennis again",
  "Passwords expire after ninety days",
  "The novel is set in a desert",
  "Voted in the local election",
  "Copper conducts heat well",
];
/** The nearness that unrelated sentences reach at most, by three standard deviations. Every model is scaled to it. */
const BY_CHANCE = 0.228;
const LIKE_THE_FIRST = "Departure for the seaside is at 9 by rail";

/** Finds a model among the files of its folder, whatever their paths. */
export async function modelAmong(files: File[]): Promise<{ files: ModelFiles; name: string }> {
  const named = (name: string): File | undefined =>
    files.find((file) => file.name.split(/[\\/]/).at(-1) === name);
  const [smallest] = files.filter(({ name }) => name.endsWith(".onnx")).sort((a, b) => a.size - b.size);
  const weights = named("model_quantized.onnx") ?? named("model.onnx") ?? smallest;
  const [tokenizer, tokenizerConfig] = [named("tokenizer.json"), named("tokenizer_config.json")];
  if (!weights || !tokenizer || !tokenizerConfig) {
    const missing = !weights ? "an .onnx file" : !tokenizer ? "tokenizer.json" : "tokenizer_config.json";
    throw invalid(
      `This is not a whole model: it lacks ${missing}. Choose a folder with tokenizer.json, tokenizer_config.json and onnx/model_quantized.onnx.`,
    );
  }
  const bytes = weights.size + tokenizer.size + tokenizerConfig.size;
  if (bytes > LARGEST)
    throw invalid(`This model takes ${megabytes(bytes)}. Choose one of at most ${megabytes(LARGEST)}.`);
  const stated = /"_name_or_path":\s*"([^"]{1,100})"/.exec(
    (await named("config.json")?.slice(0, 1e5).text()) ?? "",
  );
  return { files: { weights, tokenizer, tokenizerConfig }, name: stated?.[1] ?? "A model from a folder" };
}

export async function installModel(
  platform: Platform,
  files: ModelFiles,
  name: string,
  job: Job,
): Promise<void> {
  job.progress("Trying the model", 0, 1);
  const parts = Object.entries(files) as [Part, Blob][];
  const hashes = {} as Model["hashes"];
  for (const [part, file] of parts) hashes[part] = await platform.sha256(file);
  const model: Model = {
    id: hashes.weights.slice(0, 12) + hashes.tokenizer.slice(0, 6) + hashes.tokenizerConfig.slice(0, 2),
    name: hashes.weights === DEFAULT_MODEL.files.weights.sha256 ? DEFAULT_MODEL.name : name,
    bytes: parts.reduce((sum, [, { size }]) => sum + size, 0),
    hashes,
    ...(await tryOut(platform, files)),
  };
  stopIfCancelled(job);
  await changeModel(platform, async () => {
    for (const [part, file] of parts) await platform.modelFolder.write(fileOf(model.id, part), file);
    await platform.modelFolder.write(CHOICE, JSON.stringify(model));
  });
}

export function removeModel(platform: Platform): Promise<void> {
  return changeModel(platform, async () => {
    if (await platform.modelFolder.read(CHOICE)) await platform.modelFolder.remove(CHOICE);
  });
}

/** Fails early where no model can be kept, before anything is downloaded. */
export async function checkRoomForModel({ modelFolder }: Platform): Promise<void> {
  await modelFolder.list().catch(notKept);
}

async function tryOut(
  platform: Platform,
  files: ModelFiles,
): Promise<Pick<Model, "dimensions" | "baseline">> {
  let embedder: Embedder | undefined;
  try {
    embedder = await platform.startEmbedder(files);
    const [alike, ...unrelated] = await Promise.all([LIKE_THE_FIRST, ...UNRELATED].map(embedder.embed));
    const cosines = unrelated.flatMap((one, at) => unrelated.slice(0, at).map((other) => dot(one, other)));
    const mean = meanOf(cosines);
    const byChance = mean + 3 * Math.sqrt(meanOf(cosines.map((cosine) => (cosine - mean) ** 2)));
    if (!(dot(alike, unrelated[0]) > byChance)) throw new Error("it does not tell sentences apart");
    return { dimensions: alike.length, baseline: (byChance - BY_CHANCE) / (1 - BY_CHANCE) };
  } catch (error) {
    throw invalid(
      `This model cannot be used: ${causeOf(error)}. It must be a sentence model in ONNX, with whole files. Search works as before.`,
    );
  } finally {
    embedder?.close();
  }
}

/** Afterwards the files and vectors of every model but the chosen one go, also if the change failed half way. */
function changeModel(platform: Platform, change: () => Promise<void>): Promise<void> {
  const { modelFolder, store } = platform;
  return platform.lock("model", async () => {
    try {
      await change().catch(notKept);
    } finally {
      const kept = (await chosenModel(platform, { afresh: true }))?.id ?? "none";
      for (const { name } of await modelFolder.list())
        if (/^[0-9a-f]{20}-/.test(name) && !name.startsWith(kept)) await modelFolder.remove(name);
      for (const key of await store.cache.keys(CACHED))
        if (!key.includes(kept)) await store.cache.delete(key);
    }
  });
}

function meanOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function notKept(error: Error): never {
  throw error.name === "QuotaExceededError"
    ? refusal("StorageFull", "There is no room for the model. Free some space, and try again.")
    : refusal(
        "StorageUnavailable",
        `The model could not be kept: ${causeOf(error)}. Search works as before.`,
      );
}

export function causeOf(error: unknown): string {
  return (error as Error).message.slice(0, 200).replace(/[.\s]+$/, "");
}
