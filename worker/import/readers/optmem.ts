/** An OptMem store: LOG.txt with a `#id date text` record per note, and TREE/<size> with a summary per aligned block. */
import { dateAt } from "../dates/dates.ts";
import {
  askDateOrder,
  type Content,
  emptyContent,
  type FileNote,
  readEach,
  reportBadDate,
  skip,
  skipUnread,
  type TextFile,
} from "../reading.ts";

/** In bytes, with the newline. */
export const [LOG_RECORD, TREE_RECORD] = [320, 288];

const RECORD = /^\s*#(\d{1,9})\s+(?=\S)/;
/** Hand-edited stores lose newlines, and the padding is then all that parts two records. */
const NEXT_RECORD = /(?<= {2})(?=#\d{1,9} \d{4}-\d\d-\d\d )/;
const encoder = new TextEncoder();

export interface Store extends Content {
  byId: Map<number, FileNote>;
}

export function isOptMemLog({ lines, calendar }: TextFile): boolean {
  const sample = lines.slice(0, 100).filter((line) => line.trim() !== "");
  const records = sample.filter((line) => {
    const head = RECORD.exec(line);
    return head && dateAt(line, head[0].length, calendar);
  });
  return records.length > 0 && records.length >= sample.length / 2;
}

export async function readOptMemLog({ lines, calendar, job }: TextFile): Promise<Store> {
  const store: Store = { ...emptyContent("OptMem store"), byId: new Map() };
  const add = (record: string, line: number): undefined => {
    const head = RECORD.exec(record);
    const last = store.drafts.at(-1);
    if (!head && !last) return skip(store, "a title above the records.", line);
    // The date is one word: a time after it belongs to the text.
    const start = head?.[0].length ?? 0;
    const date =
      dateAt(record.slice(start, start + 40).split(" ")[0], 0, calendar) ?? dateAt(record, start, calendar);
    if (date?.ambiguous) return askDateOrder(store, date.spelling, line);
    if (date && !date.at) reportBadDate(store, date.spelling, line);
    const text = record.slice(start + (date?.at ? date.spelling.length : 0)).trim();
    if (text === "") return skip(store, "a record without text.", line);
    // An editor wrapped the record.
    if (!head && !date && last) last.text += ` ${text}`;
    else store.drafts.push({ text, line, at: date?.at, shelf: "journal" });
    if (head) store.byId.set(+head[1], store.drafts[store.drafts.length - 1]);
  };
  const cut = cutShortAt(lines, LOG_RECORD);
  await readEach(lines, job, (line, index) => {
    if (index === cut)
      skipUnread(store, "the file is truncated inside this record. Copy the store again.", index + 1);
    else if (line.trim() !== "") for (const record of line.trim().split(NEXT_RECORD)) add(record, index + 1);
  });
  return store;
}

/** The size of the blocks that a file of this name summarises. A file picker drops the folder. */
export function treeSizeOf(name: string): number | undefined {
  const size = Number(/(?:^|(?:^|\/)TREE\/)(\d{1,9})(?:\.txt)?$/i.exec(name)?.[1]);
  return size >= 2 && Number.isInteger(Math.log2(size)) ? size : undefined;
}

/** Adds the summaries to the store, and returns what there is to say about the file itself. */
export function readOptMemTree({ name, lines }: TextFile, size: number, store: Store): Content {
  const content = emptyContent("OptMem summaries");
  const cut = cutShortAt(lines, TREE_RECORD);
  store.summaries ??= [];
  let block = 0;
  for (const [index, whole] of lines.entries()) {
    // A record of spaces holds a block's place; an empty line is an editor's.
    if (whole.length < TREE_RECORD / 2 && whole.trim() === "") continue;
    const isShared = encoder.encode(whole.trimEnd()).length > TREE_RECORD;
    for (const text of isShared ? whole.trim().split(/ {4,}/) : [whole.trim()]) {
      const first = size * block++;
      if (text === "") continue;
      const drafts: FileNote[] = [];
      for (let id = first; id < first + size && store.byId.has(id); id++)
        drafts.push(store.byId.get(id) as FileNote);
      if (index === cut)
        skip(content, "the file is truncated inside this summary. Copy the store again.", index + 1);
      else if (text.includes("\ufffd")) skip(content, "a summary with damaged characters.", index + 1);
      else if (drafts.length < size)
        skip(
          content,
          `a summary of #${first} to #${first + size - 1}, which the log does not all hold.`,
          index + 1,
        );
      else store.summaries.push({ drafts, text, file: name, line: index + 1 });
    }
  }
  return content;
}

/** The last line, if it lacks both its newline and the padding that all others have. */
function cutShortAt(lines: readonly string[], width: number): number | undefined {
  const last = lines[lines.length - 1];
  const isFull = (line: string): boolean => line.endsWith(" ") || encoder.encode(line).length >= width - 1;
  const isCut = lines.length > 1 && last !== "" && !isFull(last) && lines.slice(0, -1).every(isFull);
  return isCut ? lines.length - 1 : undefined;
}
