/** Unpacks a zip, counting what really comes out, as its directory may lie. */
import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { isRefusal } from "../refusal.ts";
import { inMegabytes, LIMITS } from "./limits.ts";
import { Unreadable } from "./reading.ts";

/** Deflate packs a thousand to one at most, which bounds what one step can give. */
const BYTES_AT_ONCE = 16_384;

/** What is left for all the zips of a batch. */
export interface Allowance {
  bytes: number;
}

export async function unzip(
  bytes: Uint8Array,
  allowance: Allowance,
  job: Job,
): Promise<{ name: string; blob: Blob }[]> {
  try {
    const sizes = directoryOf(bytes, allowance);
    const files: { name: string; blob: Blob }[] = [];
    let unpacked = 0;
    const reader = new Unzip((file) => {
      if (!sizes.has(file.name)) return;
      const chunks: Uint8Array<ArrayBuffer>[] = [];
      file.ondata = (error, chunk, final) => {
        if (error) throw error;
        unpacked += chunk.length;
        if (unpacked > allowance.bytes) throw tooMuch();
        chunks.push(chunk as Uint8Array<ArrayBuffer>);
        if (final) files.push({ name: file.name, blob: new Blob(chunks.splice(0)) });
      };
      file.start();
    });
    reader.register(UnzipInflate);
    for (let from = 0; from < bytes.length; from += BYTES_AT_ONCE) {
      reader.push(bytes.subarray(from, from + BYTES_AT_ONCE), from + BYTES_AT_ONCE >= bytes.length);
      if (from % (16 * BYTES_AT_ONCE) === 0) job.progress("Unpacking", from, bytes.length);
      await breathe();
      stopIfCancelled(job);
    }
    if (files.length < sizes.size || files.some(({ name, blob }) => blob.size !== sizes.get(name)))
      throw damaged();
    allowance.bytes -= unpacked;
    return files;
  } catch (error) {
    throw error instanceof Unreadable || isRefusal(error) ? error : damaged();
  }
}

function directoryOf(bytes: Uint8Array, allowance: Allowance): Map<string, number> {
  const sizes = new Map<string, number>();
  let [total, count] = [0, 0];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!name.endsWith("/")) sizes.set(name, originalSize);
      total += originalSize;
      if (total > allowance.bytes) throw tooMuch();
      if (++count > LIMITS.files)
        throw new Unreadable(
          `The zip holds more than ${LIMITS.files.toLocaleString("en")} files, which is the limit. Unpack it and choose fewer.`,
        );
      return false;
    },
  });
  if (sizes.has("[Content_Types].xml") || sizes.has("mimetype"))
    throw new Unreadable("This is a binary office document. Save it as text or CSV, and import that.");
  if (sizes.size === 0) throw new Unreadable("The zip holds no files. Choose another.");
  return sizes;
}

function tooMuch(): Unreadable {
  return new Unreadable(
    `The zip unpacks to more than the limit of ${inMegabytes(LIMITS.unpackedBytes)}. Unpack it and choose the files that hold memories.`,
  );
}

function damaged(): Unreadable {
  return new Unreadable(
    "The zip is truncated, damaged or locked with a password. Unpack it yourself and choose its files.",
  );
}
