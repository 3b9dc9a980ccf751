import { strToU8, Zip, ZipDeflate } from "fflate";
import { inSlices, type Job } from "../jobs/slices.ts";
import type { MemoryFile } from "./memory-folder.ts";

export async function zipOf(files: MemoryFile[], job: Job): Promise<Blob> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  const pack = (from: number, to: number): void => {
    for (const { path, text } of files.slice(from, to)) {
      const file = new ZipDeflate(path);
      zip.add(file);
      file.push(strToU8(text()), true);
    }
  };
  await inSlices(files.length, pack, { job, step: "Writing files", size: 8 });
  zip.end();
  return new Blob(chunks as BlobPart[], { type: "application/zip" });
}
