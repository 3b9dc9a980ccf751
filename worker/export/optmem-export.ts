/** Writes an OptMem store with every summary present, so that it can be read at once. */
import { LOG_RECORD, TREE_RECORD } from "../import/readers/optmem.ts";
import { oneLine } from "../import/reading.ts";
import { inSlices, type Job } from "../jobs/slices.ts";
import { sentencesOf, splitAtSentences } from "../language/sentences.ts";
import { zipOf } from "./memory-zip.ts";

/** OptMem's limit for the text of a note or a summary, in bytes. */
const MOST_BYTES = 280;
const encoder = new TextEncoder();

export interface StoreNote {
  day: string;
  text: string;
}

/** Gives the summary that someone wrote for exactly the notes from `first` to `last`, by their places in the list. */
export type WrittenSummary = (first: number, last: number) => string | undefined;

export async function optMemZipOf(
  notes: readonly StoreNote[],
  written: WrittenSummary,
  job: Job,
): Promise<Blob> {
  const records: (StoreNote & { note: number })[] = [];
  const split = (from: number, to: number): void => {
    for (let note = from; note < to; note++)
      for (const text of partsOf(notes[note].text)) records.push({ day: notes[note].day, text, note });
  };
  await inSlices(notes.length, split, { job, step: "Writing" });
  const files: Record<string, Uint8Array<ArrayBuffer>> = {
    "LOG.txt": padded(
      records.map(({ day, text }, id) => `#${id} ${day} ${text}`),
      LOG_RECORD,
    ),
  };
  let below = records.map(({ text }) => [text]);
  for (let size = 2; size <= records.length; size *= 2) {
    const level: string[][] = [];
    const summarise = (from: number, to: number): void => {
      for (let block = from; block < to; block++) {
        const [start, end] = [block * size, (block + 1) * size];
        const [first, last] = [records[start].note, records[end - 1].note];
        const isWhole = records[start - 1]?.note !== first && records[end]?.note !== last;
        const text = isWhole ? oneLine(written(first, last) ?? "").toWellFormed() : "";
        level.push(
          text && bytesIn(text) <= MOST_BYTES ? [text] : excerptsOf(below[2 * block], below[2 * block + 1]),
        );
      }
    };
    await inSlices(Math.floor(records.length / size), summarise, { job, step: "Summarising" });
    files[`TREE/${size}`] = padded(
      level.map((excerpts) => excerpts.join(" / ")),
      TREE_RECORD,
    );
    below = level;
  }
  const packed = Object.entries(files).map(([path, bytes]) => ({ path, text: () => bytes }));
  return zipOf(packed, job);
}

function partsOf(text: string): string[] {
  const line = oneLine(text.replace(/\p{Cc}/gu, " ")).toWellFormed();
  for (let most = MOST_BYTES; ; most = Math.floor(most * 0.8)) {
    const parts = bytesIn(line) <= MOST_BYTES ? [line] : splitAtSentences(line, most);
    if (parts.every((part) => bytesIn(part) <= MOST_BYTES)) return parts.filter(Boolean);
  }
}

/** Whole sentences from both halves in turn, as many as fit. Each fits by itself, so there is always one. */
function excerptsOf(older: readonly string[], newer: readonly string[]): string[] {
  const halves = [older, newer].map((texts) => texts.flatMap(sentencesOf));
  const taken: string[][] = [[], []];
  let room = MOST_BYTES + 3;
  for (let index = 0; index < Math.max(halves[0].length, halves[1].length); index++) {
    for (const side of [0, 1]) {
      const sentence = halves[side][index];
      if (sentence === undefined || bytesIn(sentence) + 3 > room) continue;
      taken[side].push(sentence);
      room -= bytesIn(sentence) + 3;
    }
  }
  return taken.flat();
}

function padded(texts: readonly string[], width: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(texts.length * width).fill(32);
  for (const [index, text] of texts.entries()) {
    encoder.encodeInto(text, bytes.subarray(index * width, (index + 1) * width - 1));
    bytes[(index + 1) * width - 1] = 10;
  }
  return bytes;
}

function bytesIn(text: string): number {
  return encoder.encode(text).length;
}
