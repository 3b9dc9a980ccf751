import { type Job, stopIfCancelled } from "../../jobs/slices.ts";
import type { ModelFiles, Platform } from "../../platform/ports.ts";
import { invalid, refusal } from "../../refusal.ts";
import { DEFAULT_MODEL, DEFAULT_MODEL_BYTES } from "./default-model.ts";

/** The default model's files from a hub, each checked against its pinned hash. */
export async function downloadModel(platform: Platform, hub: string, job: Job): Promise<ModelFiles> {
  const base = URL.canParse(hub) ? new URL(hub) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.search || base.hash)
    throw invalid(`That is no address of a model hub. Give one such as ${DEFAULT_MODEL.hub}.`);
  const failure = (cause: string): Error =>
    refusal(
      "RemoteFailed",
      `The model was not downloaded: ${base.host} ${cause}. Try again, or take the model from a folder. Search works as before.`,
    );

  const { network } = platform;
  const files: Record<string, Blob> = {};
  let done = 0;
  for (const [part, { path, bytes, sha256 }] of Object.entries(DEFAULT_MODEL.files)) {
    const url = `${base.href.replace(/\/+$/, "")}/${DEFAULT_MODEL.name}/resolve/main/${path}`;
    const { signal } = job;
    const response = await (network.fetch ?? fetch)(url, {
      signal,
      cache: "no-store",
      credentials: "omit",
      referrerPolicy: "no-referrer",
    }).catch(() => {});
    stopIfCancelled(job);
    if (!response)
      throw failure(
        `could not be reached${network.proxy ? ` (check the proxy in ${network.proxy}, and NO_PROXY)` : ""}`,
      );
    if (!response.ok) throw failure(`answered ${response.status} for ${path}`);
    const file = await readUpTo(response, bytes, (read) =>
      job.progress("Downloading", done + read, DEFAULT_MODEL_BYTES),
    );
    stopIfCancelled(job);
    if (file.size < bytes) throw failure(`sent only part of ${path}`);
    if ((await platform.sha256(file)) !== sha256)
      throw failure(`sent an altered ${path}, whose checksum is wrong`);
    files[part] = file;
    done += bytes;
  }
  return files as unknown as ModelFiles;
}

/** What arrives before the connection ends or breaks, and no more than one piece beyond `most` bytes. */
async function readUpTo({ body }: Response, most: number, onRead: (bytes: number) => void): Promise<Blob> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const reader = body?.getReader();
  for (let read = 0, told = 0; read <= most; ) {
    const piece = (await reader?.read().catch(() => {}))?.value;
    if (!piece) break;
    pieces.push(piece);
    read += piece.length;
    if (read - told < most / 100) continue;
    told = read;
    onRead(Math.min(read, most));
  }
  reader?.cancel().catch(() => {});
  return new Blob(pieces);
}
