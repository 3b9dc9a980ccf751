/**
 * The file to which agents append. A browser can only replace a file as a whole, which would lose a line
 * appended meanwhile, so the inbox is never written. To clear it, it is renamed: a line then lands either in
 * the held file, which is still read, or in a new inbox. A held file is trimmed once it has been quiet a while.
 */
import { hashOf } from "../../log/format/ids.ts";
import type { Folder } from "../../platform/ports.ts";
import { parseReplies } from "../../replies/parse.ts";
import { LINE_BREAK } from "../../replies/pieces.ts";
import { HELD_FILE, heldFile, INBOX_FILE } from "./files.ts";
import { readText } from "./read-text.ts";

/** In milliseconds: time for a program that had the inbox open to finish its write. */
export const QUIET_FOR = 3000;
const FILLER = /^[\s\0]*(?:(?:`{3,}|~{3,})\w*|-{3,})?[\s\0]*$/;

/** A reply block, or a run of lines between blocks. */
export interface Letter {
  /** A hash of its text. */
  key: string;
  text: string;
  isBlock: boolean;
  /** More of it may be on its way. */
  unfinished: boolean;
  /** Its lines in all files together, from 0 and without `end`. */
  start: number;
  end: number;
}

interface InboxFile {
  name: string;
  text: string;
  lines: string[];
}

export class Inbox {
  letters: Letter[] = [];
  /** The held files, oldest first, then the inbox itself. */
  private files: InboxFile[] = [];
  private quietSince = 0;

  constructor(private readonly folder: Folder) {}

  async read(now: number): Promise<void> {
    const names = await this.folder.names();
    // Creating leaves a file as it is that an agent has just made.
    if (!names.includes(INBOX_FILE)) await this.folder.create(INBOX_FILE);
    const files: InboxFile[] = [];
    for (const name of [...names.filter(numberOf).sort((a, b) => numberOf(a) - numberOf(b)), INBOX_FILE]) {
      const text = (await readText(this.folder, name)) ?? "";
      files.push({ name, text, lines: text === "" ? [] : text.replace(/\r?\n$/, "").split(LINE_BREAK) });
    }
    const same = (some: InboxFile[], others: InboxFile[]): boolean =>
      some.length === others.length &&
      some.every(({ name, text }, at) => name === others[at].name && text === others[at].text);
    if (!same(files.slice(0, -1), this.files.slice(0, -1))) this.quietSince = now;
    if (!same(files, this.files)) {
      const last = files.findLast(({ text }) => text !== "")?.text ?? "";
      this.letters = lettersOf(
        files.flatMap(({ lines }) => lines),
        /(?:\n|;;)[ \t\0]*$/.test(last.slice(-20)),
      );
    }
    this.files = files;
  }

  /** Moves the settled letters of the last `read` one step toward being gone. False if the inbox cannot be renamed. */
  async clear(settled: ReadonlySet<string>, now: number): Promise<boolean> {
    const held = this.files.slice(0, -1);
    const heldLines = held.reduce((sum, { lines }) => sum + lines.length, 0);
    const done = this.letters.filter(({ key }) => settled.has(key));
    if (held.length > 0 && now - this.quietSince >= QUIET_FOR)
      await this.trim(
        held,
        done.filter(({ end }) => end <= heldLines),
      );
    const last = this.letters.at(-1);
    if (!done.some(({ end }) => end > heldLines) || (last?.unfinished && !settled.has(last.key))) return true;
    if (!(await this.folder.rename(INBOX_FILE, this.nextHeldFile()))) return false;
    await this.read(now);
    return true;
  }

  /** Those that have been trimmed come back in a held file, since the inbox is never written. */
  async putBack(letters: Pick<Letter, "key" | "text">[]): Promise<void> {
    await this.read(this.quietSince);
    const gone = letters.filter(({ key }) => !this.letters.some((letter) => letter.key === key));
    if (gone.length > 0)
      await this.folder.write(this.nextHeldFile(), gone.map(({ text }) => `${text}\n`).join("\n"));
  }

  private nextHeldFile(): string {
    return heldFile(1 + Math.max(0, ...this.files.map(({ name }) => numberOf(name))));
  }

  private async trim(held: InboxFile[], gone: Letter[]): Promise<void> {
    for (const { name, text } of held) if ((await readText(this.folder, name)) !== text) return;
    let offset = 0;
    for (const { name, lines } of held) {
      const kept = lines.filter(
        (_, at) => !gone.some(({ start, end }) => start <= offset + at && offset + at < end),
      );
      offset += lines.length;
      if (kept.every((line) => FILLER.test(line))) await this.folder.remove(name);
      else if (kept.length < lines.length) await this.folder.write(name, `${kept.join("\n")}\n`);
    }
  }
}

/** 0 for any other file. */
function numberOf(name: string): number {
  return Number(HELD_FILE.exec(name)?.[1] ?? 0);
}

function lettersOf(lines: string[], lastLineEnded: boolean): Letter[] {
  const blocks: { start: number; end: number; whole: boolean }[] = [];
  for (const { line, lastLine, whole } of parseReplies(lines.join("\n"))) {
    const before = blocks.at(-1);
    // Blocks that share a line come and go together.
    if (before && line <= before.end) Object.assign(before, { end: lastLine, whole });
    else blocks.push({ start: line - 1, end: lastLine, whole });
  }
  const letters: Letter[] = [];
  const add = (from: number, to: number, isBlock: boolean, unfinished: boolean): void => {
    let [start, end] = [from, to];
    while (start < end && FILLER.test(lines[start])) start++;
    while (start < end && FILLER.test(lines[end - 1])) end--;
    const text = lines.slice(start, end).join("\n");
    if (text !== "") letters.push({ key: hashOf([text], 16), text, isBlock, unfinished, start, end });
  };
  let done = 0;
  for (const { start, end, whole } of blocks) {
    add(done, start, false, false);
    add(start, end, true, !whole);
    done = end;
  }
  add(
    done,
    lines.length,
    false,
    !lastLineEnded || lines.slice(done).some((line) => line.includes("CARRYOVER ")),
  );
  return letters;
}
