import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type Job, stopIfCancelled } from "../jobs/slices.ts";

interface FileToZip {
  path: string;
  text(): string | Uint8Array<ArrayBuffer>;
}

export async function zipOf(files: FileToZip[], job: Job): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter("application/zip"), { useWebWorkers: false });
  for (const [done, { path, text }] of files.entries()) {
    job.progress("Writing files", done, files.length);
    stopIfCancelled(job);
    await zip.add(path, new BlobReader(new Blob([text()])));
  }
  return zip.close();
}
