/** Reads a batch of files, whatever their kinds. One that cannot be read does not hold up the others. */
import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { isRefusal } from "../refusal.ts";
import { decryptBackup, isEncryptedBackup } from "../sync/encryption/age-file.ts";
import { addSummaries, dropIndexLines, folderOf, nameProjects } from "./companions.ts";
import type { DateOrder } from "./dates/dates.ts";
import { decode, decodeText } from "./encoding.ts";
import { folderInstructedBy, resolved } from "./instructions.ts";
import { addKeptLines, type KeptLine } from "./kept-lines.ts";
import { isChats, type LeftOut, leftOutAmong } from "./left-out.ts";
import { inMegabytes, LIMITS, tooLarge } from "./limits.ts";
import { bytesOf, doubtAbout } from "./lines.ts";
import type { ChatMemory } from "./readers/chats.ts";
import { treeSizeOf } from "./readers/optmem.ts";
import { isLog, readLog } from "./readers/own-log.ts";
import { type Location, type Reading, refused, type TextFile, Unreadable, wellFormed } from "./reading.ts";
import { rootsAmong } from "./repositories.ts";
import type { Packed } from "./zip.ts";

/** The person's answers to a file's questions. */
export interface FileOptions {
  dateOrder?: DateOrder;
  passphrase?: string;
  /** Take the whole lines of a truncated log. */
  salvage?: boolean;
  /** Read a bin, a backup or a folder of drafts all the same. */
  wanted?: boolean;
  /** Skipped text that is to come in all the same. */
  kept?: KeptLine[];
  location?: Location;
}

interface Waiting {
  name: string;
  data: Blob | Packed;
  zipDepth: number;
  /** The scope of the instruction file that takes it in with `@`. */
  referredIn?: string;
}

const OPENS_WITH_CHAT = /^\s*\[\s*\{.*"(?:mapping|chat_messages)"\s*:/s;
const NO_MEMORY_IN_CHATS =
  "Skipped: this file holds whole conversations, not memories. If no other file holds them, ask the assistant to list what it remembers, and paste the answer.";

/** `paths` has every file that was met, read or not. */
export async function readBatch(
  files: readonly File[],
  optionsFor: (name: string) => FileOptions,
  job: Job,
): Promise<{ readings: Reading[]; paths: string[] }> {
  const batch = new Batch(optionsFor, job);
  batch.add(files.map((data) => ({ name: pathOf(data.webkitRelativePath || data.name), data, zipDepth: 0 })));
  return { readings: await batch.readAll(), paths: batch.paths };
}

class Batch {
  readonly paths: string[] = [];
  private readonly waiting: Waiting[] = [];
  private readonly leftOut = new Map<string, LeftOut>();
  private readonly trees: { file: TextFile; size: number }[] = [];
  /** By the folder of their export, with the first file that held a memory. */
  private readonly chats = new Map<string, { memory: ChatMemory; name?: string }>();
  private unpacked = 0;
  private rootOf = rootsAmong([]);
  private readonly byPath = new Map<string, Waiting>();

  constructor(
    private readonly optionsFor: (name: string) => FileOptions,
    private readonly job: Job,
  ) {}

  add(files: Waiting[], zip?: string): void {
    const names = files.map(({ name }) => name);
    const whyLeftOut = leftOutAmong(names, zip);
    const stores = new Set(names.filter((name) => /(?:^|\/)LOG\.txt$/.test(name)).map(folderOf));
    for (const file of files) {
      this.paths.push(file.name);
      // An OptMem store's sizes: part of the store, and nothing to report.
      if (file.name === `${folderOf(file.name)}config` && stores.has(folderOf(file.name))) continue;
      const leftOut = whyLeftOut(file.name);
      if (leftOut && !this.optionsFor(leftOut.name).wanted) this.leftOut.set(leftOut.name, leftOut);
      else {
        this.waiting.push(file);
        for (const path of [this.pathOf(file.name), this.optionsFor(file.name).location?.file ?? ""])
          this.byPath.set(path, file);
      }
    }
    this.rootOf = rootsAmong(this.paths);
  }

  async readAll(): Promise<Reading[]> {
    const { waiting, job } = this;
    const read = new Map<Waiting, Reading>();
    for (const [index, file] of waiting.entries()) {
      if (index >= LIMITS.files) {
        const message = `One import takes ${LIMITS.files.toLocaleString("en")} files, which is the limit. Import this one and the ${waiting.length - index - 1} after it separately.`;
        read.set(file, refused(file.name, new Unreadable(message)));
        break;
      }
      job.progress("Reading", index, waiting.length);
      await breathe();
      stopIfCancelled(job);
      try {
        const content = await this.read(file);
        if (content)
          read.set(file, { ...content, name: file.name, location: this.optionsFor(file.name).location });
      } catch (error) {
        if (isRefusal(error, "Cancelled")) throw error;
        read.set(file, refused(file.name, error as Error));
      }
    }
    const readings = [...read.values()];
    for (const reading of readings)
      dropIndexLines(reading, (link) => read.get(this.linked(reading.name, link) as Waiting));
    for (const { memory, name } of this.chats.values()) {
      const { finished } = await import("./readers/recognise.ts");
      if (name) readings.push({ ...finished(await memory.content(job), { lines: [] }), name });
    }
    addSummaries(readings, this.trees);
    nameProjects(readings);
    for (const reading of readings) addKeptLines(reading, this.optionsFor(reading.name).kept ?? []);
    for (const { name, why, mayBeAskedFor } of this.leftOut.values())
      readings.push(
        refused(
          name,
          new Unreadable(`Skipped: ${why}`, undefined, mayBeAskedFor ? { about: "leftOut" } : undefined),
        ),
      );
    return readings;
  }

  private async read({
    name,
    data,
    zipDepth,
    referredIn,
  }: Waiting): Promise<Omit<Reading, "name"> | undefined> {
    const { job } = this;
    const options = this.optionsFor(name);
    if (isChats(name) && OPENS_WITH_CHAT.test(await decodeText(await startOf(data))))
      return this.readChats(name, data);
    const blob = data instanceof Blob ? data : await this.unpack(data);
    const start = await bytesOf(blob.slice(0, 4096));
    if (start[0] === 0x50 && start[1] === 0x4b && start[2] < 8) return this.openZip(name, blob, zipDepth);
    if (blob.size > LIMITS.logBytes) throw tooLarge(blob.size, LIMITS.logBytes);
    if (isEncryptedBackup(start))
      return readLog(await decrypted(blob, options, job), options.salvage === true, job);
    const text = await decodeText(start);
    if (isLog(text)) return readLog(blob, options.salvage === true, job);
    if (OPENS_WITH_CHAT.test(text)) return this.readChats(name, blob);
    if (isBinary(text))
      throw new Unreadable(
        "This is a binary file, or text in an unknown encoding. Save it as UTF-8 text, Markdown or CSV.",
        1,
      );
    if (blob.size > LIMITS.fileBytes) throw tooLarge(blob.size, LIMITS.fileBytes);
    const { readText, textFileOf } = await import("./readers/recognise.ts");
    const decoded = await decode(await bytesOf(blob));
    const doubts = decoded.guess ? doubtAbout(decoded.text, decoded.guess) : [];
    const file = textFileOf(name, decoded.text, options.dateOrder, job);
    const size = treeSizeOf(name);
    if (size) return void this.trees.push({ file, size });
    const [path, scope] = [this.pathOf(name), referredIn ?? this.scopeOf(name)];
    const content = await readText({ ...file, path, scope, isReferred: referredIn !== undefined });
    for (const { line, path: link } of content.references ?? []) {
      const target = this.linked(name, link);
      if (!target)
        doubts.push({
          line,
          message: `“@${link}” is not followed: it is not among these files or in their repository. Import it by itself.`,
        });
      // It is read once more, now as instructions.
      else if (target.referredIn === undefined && folderInstructedBy(this.pathOf(target.name)) === undefined)
        this.waiting.push(Object.assign(target, { referredIn: scope }));
    }
    return { ...content, skipped: doubts.concat(content.skipped) };
  }

  private pathOf(name: string): string {
    return this.optionsFor(name).location?.path.replaceAll("\\", "/") ?? name;
  }

  private linked(name: string, link: string): Waiting | undefined {
    return this.byPath.get(resolved(this.pathOf(name), link));
  }

  /** Clients apply the instructions below a repository's root to their own folder alone. */
  private scopeOf(name: string): string {
    const { location } = this.optionsFor(name);
    const root = location ? location.root && `${location.root}/` : this.rootOf(name);
    return root === undefined ? "" : (folderInstructedBy(this.pathOf(name).slice(root.length)) ?? "");
  }

  private async readChats(name: string, data: Blob | Packed): Promise<undefined> {
    const { ChatMemory } = await import("./readers/chats.ts");
    const account = this.chats.get(folderOf(name)) ?? { memory: new ChatMemory() };
    this.chats.set(folderOf(name), account);
    const isClaudes = /"chat_messages"\s*:/.test(await decodeText(await startOf(data)));
    if (isClaudes || !(await account.memory.read(data.stream(), data.size, this.job)))
      throw new Unreadable(NO_MEMORY_IN_CHATS, 1);
    account.name ??= name;
  }

  private async openZip(name: string, blob: Blob, zipDepth: number): Promise<undefined> {
    if (zipDepth >= LIMITS.zipDepth)
      throw new Unreadable(
        `Zips are nested more than ${LIMITS.zipDepth} deep, which is the limit. Unpack it first.`,
      );
    const { filesInZip } = await import("./zip.ts");
    const files = await filesInZip(blob, this.job);
    this.add(
      files.map((data) => ({ name: `${name}/${pathOf(data.name)}`, data, zipDepth: zipDepth + 1 })),
      name,
    );
  }

  private async unpack(file: Packed): Promise<Blob> {
    if (file.stored && file.name.endsWith(".zip")) return file.stored();
    if (this.unpacked + file.size > LIMITS.unpackedBytes)
      throw new Unreadable(
        `The zip unpacks to more than the limit of ${inMegabytes(LIMITS.unpackedBytes)}. Unpack it and choose the files that hold memories.`,
      );
    this.unpacked += file.size;
    try {
      return await new Response(file.stream()).blob();
    } catch {
      throw (await import("./zip.ts")).damagedZip();
    }
  }
}

/** Enough to get past a chat's title and summary. */
async function startOf(data: Blob | Packed): Promise<Uint8Array> {
  if (data instanceof Blob) return bytesOf(data.slice(0, 65_536));
  const reader = data.stream().getReader();
  try {
    return (await reader.read()).value ?? new Uint8Array();
  } catch {
    throw (await import("./zip.ts")).damagedZip();
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function decrypted(blob: Blob, { passphrase = "" }: FileOptions, job: Job): Promise<Blob> {
  const ask = (message: string): Unreadable => new Unreadable(message, undefined, { about: "passphrase" });
  if (passphrase === "") throw ask("This backup is encrypted. Enter its passphrase.");
  job.progress("Decrypting", 0, 0);
  try {
    return new Blob([(await decryptBackup(await bytesOf(blob), passphrase)) as Uint8Array<ArrayBuffer>]);
  } catch (error) {
    throw isRefusal(error, "WrongPassphrase") ? ask(error.message) : error;
  }
}

function isBinary(start: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what text does not hold
  const odd = start.match(/[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g)?.length ?? 0;
  return odd > 2 && odd > start.length / 12;
}

/** A name as its reading has it. */
export function pathOf(name: string): string {
  return (
    wellFormed(
      name
        .normalize("NFC")
        .replaceAll("\\", "/")
        .replace(/^\.?\/+/, "")
        .slice(-500),
    ) || "Unnamed file"
  );
}
