/** Lists a zip by its directory. A file is unpacked only when it is read, so media costs nothing. */
import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type Job, stopIfCancelled } from "../jobs/slices.ts";
import { LIMITS } from "./limits.ts";
import { bytesOf } from "./lines.ts";
import { Unreadable } from "./reading.ts";

export interface Packed {
  name: string;
  /** Unpacked. The stream fails if it gives more. */
  size: number;
  stream(): ReadableStream<Uint8Array<ArrayBuffer>>;
  /** Its bytes within the zip, if they are stored as they are. */
  stored?(): Promise<Blob>;
}

export async function filesInZip(zip: Blob, job: Job): Promise<Packed[]> {
  // Names are only labels here, and many writers' headers disagree with their directories in harmless ways.
  const tolerant = { strictness: "tolerant", filenameValidation: "tolerant" } as const;
  const reader = new ZipReader(new BlobReader(zip), {
    ...tolerant,
    useWebWorkers: false,
    checkSignature: true,
  });
  const files: Packed[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      stopIfCancelled(job);
      if (entry.directory) continue;
      if (entry.encrypted) throw damagedZip();
      if (files.push(packed(entry, zip)) > LIMITS.zipEntries)
        throw new Unreadable(
          `The zip holds more than ${LIMITS.zipEntries.toLocaleString("en")} files, which is the limit. Unpack it and choose fewer.`,
        );
    }
  } catch (error) {
    stopIfCancelled(job);
    throw error instanceof Unreadable ? error : damagedZip();
  }
  if (files.some(({ name }) => name === "[Content_Types].xml" || name === "mimetype"))
    throw new Unreadable("This is a binary office document. Save it as text or CSV, and import that.");
  if (files.length === 0) throw new Unreadable("The zip holds no files. Choose another.");
  return files;
}

export function damagedZip(): Unreadable {
  return new Unreadable(
    "The zip is truncated, damaged or locked with a password. Unpack it yourself and choose its files.",
  );
}

function packed(entry: FileEntry, zip: Blob): Packed {
  const { filename: name, uncompressedSize: size, offset } = entry;
  const stream = (): ReadableStream<Uint8Array<ArrayBuffer>> => {
    let fail = (_: unknown): void => {};
    const { readable, writable } = new TransformStream({
      start(controller) {
        fail = (error) => controller.error(error);
      },
    });
    entry.getData(writable).catch(fail);
    return readable;
  };
  const stored = async (): Promise<Blob> => {
    // The file's own header has 30 bytes, and then a name and extras whose lengths it ends with.
    const lengths = new DataView((await bytesOf(zip.slice(offset + 26, offset + 30))).buffer);
    const start = offset + 30 + lengths.getUint16(0, true) + lengths.getUint16(2, true);
    return zip.slice(start, start + size);
  };
  return { name, size, stream, stored: entry.compressionMethod === 0 ? stored : undefined };
}
