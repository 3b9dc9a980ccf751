/** Finds the reader for a text by its content. Each parser loads when a file first needs it. */

import type { Job } from "../../jobs/slices.ts";
import { proposeShelf } from "../../language/proposed-shelf.ts";
import { splitAtSentences } from "../../language/sentences.ts";
import { MAX_LINE } from "../../log/format/document.ts";
import { hashOf } from "../../log/format/ids.ts";
import { MAX_TEXT } from "../../log/format/records.ts";
import { PASTED } from "../../notes/pasted.ts";
import { type DateOrder, orderShownBy } from "../dates/dates.ts";
import { startsWithDate } from "../dates/dating.ts";
import { folderInstructedBy } from "../instructions.ts";
import { LIMITS } from "../limits.ts";
import { linesOfText, lineTooLong, tooManyLines } from "../lines.ts";
import { conflictIn } from "../markdown/fences.ts";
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
import { isJson, readJson } from "./json.ts";
import { isOptMemLog, readOptMemLog } from "./optmem.ts";
import { isOwnMarkdown, readOwnMarkdown } from "./own-markdown.ts";
import { readMarkdown } from "./prose.ts";

const DAMAGED =
  "characters here were lost when the file was saved. Save the original as UTF-8, and import it again.";
const LABELLED =
  "Its label or heading makes this note private. Untick Private on the note to let agents have it.";
/** As a chat words its memories. */
const OF_THE_PERSON = /^(?:(?:the )?user|i am|i['’]m)\b/i;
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
  const conflict = conflictIn(file.lines);
  if (conflict)
    throw new Unreadable(
      "A merge left its conflict markers here, so the file says two things. Resolve the conflict, and import it again.",
      conflict,
    );
  const content = await readByContent(file);
  if (
    content.drafts.length + content.skipped.length === 0 &&
    !content.fromAccount &&
    !content.references?.length
  )
    content.skipped.push({ line: 1, message: "The file holds no notes. If it should, export it again." });
  const hasFields = isJson(file);
  for (const skipped of content.skipped)
    if (skipped.message.startsWith("Skipped") && !hasFields) skipped.text ??= file.lines[skipped.line - 1];
  return finished(content, file);
}

/** What holds for the notes of every reader. */
export function finished(content: Content, { lines }: Pick<TextFile, "lines">): Content {
  const { drafts } = content;
  const isDamaged = ({ text, line, carried }: FileNote): boolean =>
    /[\ufffd\0]/.test(carried ? lines[line - 1] : text) && /[\ufffd\0]/.test(text);
  content.drafts = [];
  for (const draft of drafts) {
    if (!draft.carried) {
      // Among instructions, "Private: a leading underscore" may well be about code.
      if (takePrivateMarks(draft) && content.format === "Instructions")
        content.skipped.push({ line: draft.line, message: LABELLED });
      draft.text = wellFormed(draft.text);
      for (const key of ["section", "lead", "when"] as const) draft[key] &&= wellFormed(draft[key]);
    }
    if (isDamaged(draft)) skipUnread(content, DAMAGED, draft.line);
    else if (draft.text === "") skip(content, "markup without words.", draft.line);
    else for (const part of partsOf(draft)) content.drafts.push(part);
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
  if (whole.isReferred || folderInstructedBy(whole.path ?? whole.name) !== undefined)
    return readMarkdown(whole);
  if (isOptMemLog(whole)) return readOptMemLog(whole);
  const table = await readIfTable(whole);
  if (table) return table;
  const answer = withoutThoughts(whole.lines);
  const thoughts = whole.lines.flatMap((line, at) =>
    line.trim() === answer[at].trim() ? [] : { line: at + 1, message: "Skipped: the model's thoughts." },
  );
  const { lines, skipped, fromChat } = unwrapChat(answer, whole.name === PASTED);
  const file = { ...whole, lines, fromChat };
  const content = (fromChat && (await readIfTable(file))) || (await readUnwrapped(file));
  // The person sees each line of a paste, as they do a typed one. A chat's memories stay personal until they say so.
  for (const draft of whole.name === PASTED && !fromChat && !content.title ? content.drafts : [])
    if (
      draft.shelf === "fact" &&
      !draft.section &&
      !draft.lead &&
      !draft.text.includes("\n") &&
      !OF_THE_PERSON.test(draft.text) &&
      proposeShelf(draft.text).shelf === "rule"
    )
      draft.shelf = "rule";
  return { fromChat, ...content, skipped: content.skipped.concat(thoughts, skipped) };
}

async function readUnwrapped(file: TextFile): Promise<Content> {
  if (isJson(file)) return readJson(file);
  const top = file.lines
    .slice(0, 200)
    .map((line) => line.slice(0, 500).trimEnd())
    .filter(Boolean);
  const isMarkdown = top.some((line) => /^(?:[-*] \S|```|~~~)/.test(line) || startsWithDate(line, {}));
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

/** Puts the lead in front. A text that is too long becomes parts, of which the draft stays the first, since others point to it. */
function partsOf(draft: FileNote): FileNote[] {
  if (draft.carried && [...draft.text].length <= MAX_TEXT) return [draft];
  const front = draft.lead && !draft.carried ? `${draft.lead.slice(0, 0.8 * MAX_TEXT)} ` : "";
  const room = MAX_TEXT - front.length;
  const texts = draft.text.length <= room ? [draft.text] : [];
  for (const line of texts.length > 0 ? [] : draft.text.split("\n")) {
    if (texts.length > 0 && texts[texts.length - 1].length + line.length < room)
      texts[texts.length - 1] += `\n${line}`;
    else
      for (const piece of line.length > room ? splitAtSentences(line, room) : [line])
        if (piece.trim()) texts.push(piece);
  }
  if (texts.length === 1) return [Object.assign(draft, { text: front + texts[0] })];
  const key = hashOf([draft.text, draft.section ?? ""], 6);
  return texts.map((text, index) =>
    Object.assign(index === 0 ? draft : { ...draft, carried: undefined }, {
      text: front + text.trimEnd(),
      part: `${key} ${index + 1}/${texts.length}`,
    }),
  );
}
