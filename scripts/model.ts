/** The real model for tests and evaluations. It is downloaded once, into .cache/model, in a hub's layout. */
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UNWATCHED } from "../worker/jobs/slices.ts";
import { memoryPlatform } from "../worker/platform/memory/platform.ts";
import { publish } from "../worker/platform/node/disk.ts";
import { DEFAULT_MODEL } from "../worker/search/meaning/default-model.ts";
import { downloadModel } from "../worker/search/meaning/download.ts";

const FOLDER = resolve(import.meta.dirname, "../.cache/model");

export async function modelFolder(): Promise<string> {
  const wanted = Object.entries(DEFAULT_MODEL.files);
  if (wanted.every(([, { path }]) => existsSync(join(FOLDER, path)))) return FOLDER;
  const files = await downloadModel(
    memoryPlatform(),
    process.env.HF_ENDPOINT ?? DEFAULT_MODEL.hub,
    UNWATCHED,
  );
  for (const [part, { path }] of wanted) {
    mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
    publish(join(FOLDER, path), new Uint8Array(await files[part as keyof typeof files].arrayBuffer()));
  }
  return FOLDER;
}

export function filesIn(folder: string): File[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?:\.json|\.onnx)$/.test(path))
    .map((path) => new File([readFileSync(join(folder, path))], basename(path)));
}
