/** Reads a batch of files, whatever their kinds. One that cannot be read does not hold up the others. */
import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { decodeText } from "../language/encoding.ts";
import { isRefusal } from "../refusal.ts";
import { decryptBackup, isEncryptedBackup } from "../sync/encryption/age-file.ts";
import { LIMITS, tooLarge } from "./limits.ts";
import { bytesOf } from "./lines.ts";
import { readOptMemTree, type Store, treeSizeOf } from "./readers/optmem.ts";
import { isLog, readLog } from "./readers/own-log.ts";
import {
  type Content,
  type DateOrder,
  emptyContent,
  type Reading,
  type TextFile,
  Unreadable,
} from "./reading.ts";

/** The person's answer to a file's question. */
export interface FileOptions {
  dateOrder?: DateOrder;
  passphrase?: string;
  /** Take the whole lines of a truncated log. */
  salvage?: boolean;
}

export interface Batch {
  optionsFor(name: string): FileOptions;
  job: Job;
}

interface Waiting {
  name: string;
  blob: Blob;
  zipDepth: number;
}

const NOT_NOTES =
  /^(?:.*\/)?(?:(?:\.git|\.obsidian|\.trash|node_modules|__MACOSX)\/|(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.lock|\._[^/]*)$)/;

export async function readBatch(files: readonly File[], batch: Batch): Promise<Reading[]> {
  const readings: Reading[] = [];
  const trees: { source: TextFile; size: number }[] = [];
  const allowance = { bytes: LIMITS.unpackedBytes };
  const leftOut = new Set<string>();
  const waiting: Waiting[] = files.map((blob) => ({
    name: pathOf(blob.webkitRelativePath || blob.name),
    blob,
    zipDepth: 0,
  }));

  const read = async ({ name, blob, zipDepth }: Waiting): Promise<Content | undefined> => {
    const answer = batch.optionsFor(name);
    if (blob.size > LIMITS.logBytes) throw tooLarge(blob.size, LIMITS.logBytes);
    const start = await bytesOf(blob.slice(0, 4096));
    if (isEncryptedBackup(start))
      return readLog(await decrypted(blob, answer, batch), answer.salvage === true, batch.job);
    if (start[0] === 0x50 && start[1] === 0x4b && start[2] < 8) {
      if (zipDepth >= LIMITS.zipDepth)
        throw new Unreadable(
          `Zips are nested more than ${LIMITS.zipDepth} deep, which is the limit. Unpack it first.`,
        );
      if (blob.size > LIMITS.unpackedBytes) throw tooLarge(blob.size, LIMITS.unpackedBytes);
      const { unzip } = await import("./zip.ts");
      for (const inner of await unzip(await bytesOf(blob), allowance, batch.job))
        waiting.push({ name: `${name}/${pathOf(inner.name)}`, blob: inner.blob, zipDepth: zipDepth + 1 });
      return undefined;
    }
    const text = await decodeText(start);
    if (isLog(text)) return readLog(blob, answer.salvage === true, batch.job);
    if (isBinary(text))
      throw new Unreadable(
        "This is a binary file, or text in an unknown encoding. Save it as UTF-8 text, Markdown or CSV.",
        1,
      );
    if (blob.size > LIMITS.fileBytes) throw tooLarge(blob.size, LIMITS.fileBytes);
    const { readText, textFileOf } = await import("./readers/recognise.ts");
    const source = textFileOf(name, await decodeText(await bytesOf(blob)), answer.dateOrder, batch.job);
    const size = treeSizeOf(name);
    if (!size) return readText(source);
    trees.push({ source, size });
  };

  let count = 0;
  for (const [index, file] of waiting.entries()) {
    const folder = NOT_NOTES.exec(file.name)?.[0];
    if (folder) {
      leftOut.add(folder);
      continue;
    }
    if (++count > LIMITS.files) {
      const message = `One import takes ${LIMITS.files.toLocaleString("en")} files, which is the limit. Import this one and the ${waiting.length - index - 1} after it separately.`;
      readings.push(refused(file.name, new Unreadable(message)));
      break;
    }
    batch.job.progress("Reading", index, waiting.length);
    await breathe();
    stopIfCancelled(batch.job);
    try {
      const content = await read(file);
      if (content) readings.push({ ...content, name: file.name });
    } catch (error) {
      if (isRefusal(error, "Cancelled")) throw error;
      readings.push(refused(file.name, error as Error));
    }
  }
  addSummaries(readings, trees);
  for (const name of leftOut)
    readings.push(refused(name, new Unreadable("Skipped: it belongs to a program, and holds no notes.")));
  return readings;
}

function addSummaries(readings: Reading[], trees: { source: TextFile; size: number }[]): void {
  const stores = readings.filter((reading): reading is Reading & Store => "byId" in reading);
  const folderOf = (name: string): string => name.replace(/(?:TREE\/)?[^/]*$/i, "");
  for (const { source, size } of trees.sort((a, b) => a.size - b.size)) {
    const { name } = source;
    const store =
      stores.find((log) => folderOf(log.name) === folderOf(name)) ??
      (stores.length === 1 && folderOf(name) === "" ? stores[0] : undefined);
    const alone = new Unreadable(
      "These look like OptMem summaries without their log. Import them together with LOG.txt.",
      1,
    );
    readings.push(store ? { ...readOptMemTree(source, size, store), name } : refused(name, alone));
  }
}

async function decrypted(blob: Blob, { passphrase = "" }: FileOptions, batch: Batch): Promise<Blob> {
  const ask = (message: string): Unreadable => new Unreadable(message, undefined, { about: "passphrase" });
  if (passphrase === "") throw ask("This backup is encrypted. Enter its passphrase.");
  batch.job.progress("Decrypting", 0, 0);
  try {
    return new Blob([(await decryptBackup(await bytesOf(blob), passphrase)) as Uint8Array<ArrayBuffer>]);
  } catch (error) {
    throw isRefusal(error, "WrongPassphrase") ? ask(error.message) : error;
  }
}

function refused(name: string, error: Error): Reading {
  const { line, question } = error instanceof Unreadable ? error : ({} as Partial<Unreadable>);
  const isWorded = error instanceof Unreadable || isRefusal(error);
  const message = isWorded
    ? error.message
    : `Reading this file failed (${(error as Error).message}). Try again, or save it as plain text.`;
  return { ...emptyContent(""), name, question, refused: { line, message } };
}

function isBinary(start: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what text does not hold
  const odd = start.match(/[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0;
  return odd > 2 && odd > start.length / 12;
}

function pathOf(name: string): string {
  return (
    name
      .normalize("NFC")
      .replaceAll("\\", "/")
      .replace(/^\.?\/+/, "")
      .slice(-500) || "Unnamed file"
  );
}
