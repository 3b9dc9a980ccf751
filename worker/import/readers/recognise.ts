/** Finds the reader for a text by its content. Each parser loads when a file first needs it. */

import type { Job } from "../../jobs/slices.ts";
import { splitAtSentences } from "../../language/sentences.ts";
import { MAX_LINE } from "../../log/format/document.ts";
import { MAX_TEXT } from "../../log/format/records.ts";
import { type DateOrder, orderShownBy } from "../dates/dates.ts";
import { LIMITS } from "../limits.ts";
import { linesOfText, lineTooLong, tooManyLines } from "../lines.ts";
import { takePrivateMarks } from "../private-text.ts";
import {
  type Content,
  type FileNote,
  hasWords,
  skip,
  skipUnread,
  type TextFile,
  Unreadable,
  wellFormed,
  withoutControls,
} from "../reading.ts";
import { withoutThoughts } from "../thoughts.ts";
import { unwrapChat } from "./chat-answer.ts";
import { isDatedLines } from "./dated-lines.ts";
import { isJson, readJson } from "./json.ts";
import { isOptMemLog, readOptMemLog } from "./optmem.ts";
import { isOwnMarkdown, readOwnMarkdown } from "./own-markdown.ts";
import { readMarkdown, readProse } from "./prose.ts";

const DAMAGED =
  "characters here were lost when the file was saved. Save the original as UTF-8, and import it again.";
const PAGE = /^\s*(?:<(?:!doctype|html|\?xml|svg|\?php)|\{\\rtf|#!\/|%PDF-|-----BEGIN )/i;
const YAML_KEY = /^\s*[a-z][\w.-]*:(?: \S+)?$/;
const CODE =
  /[{};]$|^\s*(?:import [\w{*"']|from \S+ import |def \w+\(|class \w+[:(]|return\b|#include|export \w|[\w.]+ ?= ?\S+$|\[[\w.]+\]$|<\/?[a-z][^<>]*>$)|^[\w+/=]{60,}$/;

export function textFileOf(name: string, decoded: string, order: DateOrder | undefined, job: Job): TextFile {
  const text = decoded
    .replace(/[\u00a0\u202f\u2007]/g, " ")
    .replaceAll("\ufeff", "")
    // A picture or a file that an editor embedded may outgrow the longest line.
    .replace(/(data:[\w.+/;=-]{0,150};base64,[\w+/]{5000})[\w+/=]+/g, "$1")
    .normalize("NFC");
  const lines = linesOfText(withoutControls(text));
  if (lines.length > LIMITS.fileLines) throw tooManyLines(LIMITS.fileLines);
  const file: TextFile = { name, lines, calendar: {}, fromChat: false, job };
  // JSON often comes as one line.
  const long = lines.findIndex((line) => line.length > MAX_LINE);
  if (long >= 0 && !isJson(file)) throw lineTooLong(long + 1);
  file.calendar.order = order ?? orderShownBy(lines);
  return file;
}

export async function readText(file: TextFile): Promise<Content> {
  if (file.lines.every((line) => line.trim() === ""))
    throw new Unreadable("The file is empty. Choose another.", 1);
  const content = await readByContent(file);
  if (content.drafts.length + content.skipped.length === 0 && !content.fromAccount)
    content.skipped.push({ line: 1, message: "The file holds no notes. If it should, export it again." });
  const hasFields = isJson(file);
  for (const skipped of content.skipped)
    if (skipped.message.startsWith("Skipped") && !hasFields) skipped.text ??= file.lines[skipped.line - 1];
  return finished(content, file);
}

/** What holds for the notes of every reader. */
export function finished(
  content: Content,
  { lines, asRelease1 }: Pick<TextFile, "lines" | "asRelease1">,
): Content {
  const { drafts } = content;
  const isDamaged = ({ text, line, carried }: FileNote): boolean =>
    /[\ufffd\0]/.test(carried ? lines[line - 1] : text) && /[\ufffd\0]/.test(text);
  content.drafts = [];
  for (const draft of drafts) {
    const isOurs = draft.carried || asRelease1;
    if (!isOurs) {
      takePrivateMarks(draft);
      draft.text = wellFormed(draft.text);
      draft.section &&= wellFormed(draft.section);
    }
    if (isDamaged(draft)) skipUnread(content, DAMAGED, draft.line);
    else if (!isOurs && draft.text === "") skip(content, "markup without words.", draft.line);
    else for (const part of partsOf(draft, asRelease1 ? undefined : draft.label)) content.drafts.push(part);
  }
  for (const skipped of content.skipped)
    skipped.text = hasWords(skipped.text ?? "")
      ? wellFormed((skipped.text as string).trim().slice(0, MAX_TEXT))
      : undefined;
  content.skipped.sort((a, b) => a.line - b.line);
  return content;
}

async function readByContent(whole: TextFile): Promise<Content> {
  if (isJson(whole)) return readJson(whole);
  if (isOwnMarkdown(whole)) return readOwnMarkdown(whole, readMarkdown);
  if (isOptMemLog(whole)) return readOptMemLog(whole);
  const table = await readIfTable(whole);
  if (table) return table;
  const answer = whole.asRelease1 ? whole.lines : withoutThoughts(whole.lines);
  const thoughts = whole.lines.flatMap((line, at) =>
    line.trim() === answer[at].trim() ? [] : { line: at + 1, message: "Skipped: the model's thoughts." },
  );
  const { lines, skipped, fromChat } = unwrapChat(answer, whole.asRelease1);
  const file = { ...whole, lines, fromChat };
  const content = (file.fromChat && (await readIfTable(file))) || (await readUnwrapped(file));
  return { fromChat, ...content, skipped: content.skipped.concat(thoughts, skipped) };
}

async function readUnwrapped(file: TextFile): Promise<Content> {
  if (isJson(file)) return readJson(file);
  if (isDatedLines(file)) return readProse(file);
  const top = file.lines
    .slice(0, 200)
    .map((line) => line.slice(0, 500).trimEnd())
    .filter(Boolean);
  const isMarkdown = top.some((line) => /^(?:[-*] \S|```|~~~)/.test(line));
  const keys = top.filter((line) => YAML_KEY.test(line));
  const isYaml =
    top[0] !== "---" && keys.length > top.length * 0.6 && keys.some((line) => line.startsWith(" "));
  if (
    isYaml ||
    PAGE.test(top[0] ?? "") ||
    (!isMarkdown && top.filter((line) => CODE.test(line)).length > top.length / 2)
  ) {
    const message =
      "This file is of an unknown kind: it looks like code, settings or a web page, not notes. Save its text as Markdown or CSV, or paste it.";
    throw new Unreadable(message, file.lines.findIndex((line) => line.trim() !== "") + 1);
  }
  return readMarkdown(file);
}

async function readIfTable(file: TextFile): Promise<Content | undefined> {
  if (!/\.[ct]sv$/i.test(file.name) && !file.lines.slice(0, 30).some((line) => /[,;\t|]/.test(line)))
    return undefined;
  const { layoutOf, readCsv } = await import("./csv.ts");
  const layout = layoutOf(file);
  return layout && readCsv(file, layout);
}

/** Each part gets the label. The draft itself stays the first part, since others point to it. */
function partsOf(draft: FileNote, label?: string): FileNote[] {
  const front = label ? `${wellFormed(label)}: ` : "";
  const room = MAX_TEXT - front.length;
  const fits = draft.text.length <= room || (draft.carried && [...draft.text].length <= room);
  const [first, ...rest] = fits ? [draft.text] : splitAtSentences(draft.text, room);
  draft.text = front + first;
  return [draft, ...rest.map((text) => ({ ...draft, text: front + text, carried: undefined }))];
}
