/** Changes a client's file without harm to the rest of it. */
import fs from "node:fs";
import { basename, dirname, resolve } from "node:path";
import {
  codeOf,
  isForbidden,
  isFull,
  publish,
  remove,
  unlessMissing,
} from "../../worker/platform/node/disk.ts";
import type { Server, Setting } from "./clients.ts";
import { withEntry, withoutEntry, writtenIn } from "./entries.ts";

const BOM = "\ufeff";
/** Claude Code rewrites its file all the time. */
const ATTEMPTS = 5;

export interface Change {
  changed: boolean;
  /** The file from before, if it is kept. */
  backup?: string;
}

/** All the settings are of this file. */
export function connectFile(file: string, settings: Setting[], dryRun: boolean): Change {
  const backup = backupOf(file);
  return rewrite(file, dryRun, (old) => {
    const text = keepingBom(old ?? "", (body) => settings.reduce(withEntry, body));
    // A rule may be the person's own.
    const isFirst =
      old !== undefined &&
      text !== old &&
      settings.every((each) => each.kind === "rule" || !writtenIn(withoutBom(old), each));
    if (isFirst && !dryRun) publish(backup, old);
    return { text, backup: isFirst ? backup : undefined };
  });
}

export function disconnectFile(file: string, settings: Setting[], dryRun: boolean): Change {
  // A file that never held us is none of our concern, whatever its state.
  const bytes = unlessMissing(() => fs.readFileSync(file));
  const signs = settings.map(({ kind, value }) => (kind === "rule" ? JSON.stringify(value) : "--home"));
  if (!signs.some((sign) => bytes?.includes(sign))) return { changed: false };
  const backup = backupOf(file);
  const original = read(backup);
  const before = withoutBom(original ?? "");
  const stripped = (body: string): string =>
    settings.reduce((rest, each) => withoutEntry(rest, each, before), body);
  const change = rewrite(file, dryRun, (old) => {
    const text = old && keepingBom(old, stripped);
    if (text === old) return { text };
    if (original === undefined) return { text: /^(?:\{\s*\})?\s*$/.test(text ?? "") ? undefined : text };
    // If nothing else has changed, the spacing that our entry disturbed comes back too.
    const isAsBefore = text === keepingBom(original, (body) => stripped(settings.reduce(withEntry, body)));
    return isAsBefore ? { text: original } : { text, backup };
  });
  if (change.changed && !change.backup && !dryRun) remove(backup);
  // The one file that is ours alone lies in folders that we may have made.
  if (dryRun || basename(file) !== "carryover.json") return change;
  for (const folder of [dirname(file), dirname(dirname(file))])
    if (fs.readdirSync(folder).length === 0 && !fs.lstatSync(folder).isSymbolicLink()) fs.rmdirSync(folder);
  return change;
}

export function writtenInFile(setting: Setting): Server | string | undefined {
  return writtenIn(withoutBom(read(setting.file) ?? ""), setting);
}

/** Completes "because …". */
export function causeOf(error: unknown): string {
  if (isFull(error)) return "the disk is full";
  if (isForbidden(error)) return "this user may not read or change it";
  if (codeOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA") return "it is not UTF-8 text";
  return codeOf(error) ? `it cannot be opened as a file (${codeOf(error)})` : (error as Error).message;
}

/** An undefined text is a missing file. */
function rewrite(
  file: string,
  dryRun: boolean,
  edit: (old: string | undefined) => { text: string | undefined; backup?: string },
): Change {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const old = read(file);
    const { text, backup } = edit(old);
    if (text === old || dryRun) return { changed: text !== old, backup };
    if (read(file) !== old) continue;
    if (text === undefined) remove(targetOf(file));
    else write(targetOf(file), text);
    return { changed: true, backup };
  }
  throw new Error("another program keeps writing it");
}

function write(path: string, text: string): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  // Replacing needs only the folder's permission, and would go past a file that was made read-only.
  if (old) fs.accessSync(path, fs.constants.W_OK);
  else fs.mkdirSync(dirname(path), { recursive: true });
  publish(path, text);
  if (old) fs.chmodSync(path, old.mode);
}

/** Settings are often a link into a repository of dotfiles, and the link must stay. */
function targetOf(file: string): string {
  const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(fs.realpathSync(dirname(file)), fs.readlinkSync(file))) : file;
}

function read(file: string): string | undefined {
  const bytes = unlessMissing(() => fs.readFileSync(file));
  return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
}

function backupOf(file: string): string {
  return `${file}.carryover-backup`;
}

function keepingBom(text: string, edit: (body: string) => string): string {
  return (text.startsWith(BOM) ? BOM : "") + edit(withoutBom(text));
}

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}
