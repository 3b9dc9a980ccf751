/** Markdown and plain prose: MEMORY.md and its topic files, daily logs, basic-memory notes, lists from a chat. */

import { inSlices } from "../../jobs/slices.ts";
import type { Shelf } from "../../log/format/records.ts";
import { dateOfField } from "../dates/dates.ts";
import { dateOfFileName, startsWithDate } from "../dates/dating.ts";
import { linkHistories } from "../histories.ts";
import { addItem, type Setting } from "../item.ts";
import { type Content, emptyContent, skip, type TextFile } from "../reading.ts";
import { whyNoMemory } from "./about-the-file.ts";
import { type Element, elementsOf } from "./elements.ts";
import { fenceTracker } from "./fences.ts";
import { frontMatterOf } from "./front-matter.ts";
import { plainText } from "./inline.ts";
import { Outline } from "./outline.ts";
import { passagesOf } from "./passages.ts";

const SHELF_OF_TYPE = new Map<string, Shelf>([
  ["feedback", "rule"],
  ["user", "fact"],
  ["project", "fact"],
  ["reference", "fact"],
]);
/** A short line that is all bold, or all italic, stands for a heading, below any real one. */
const BOLD_LINE = /^\*\*([^*]{1,80})(?<![.!?:：。])\*\*$|^\*([\p{L} -]{1,40})\*$/u;
const RELATION = /^(\s*[-*+] )([a-z]+(?:[_ ][a-z]+){0,2}) (?=\[\[)/;
const BARE_RELATION = /^(\s*[-*+] )(?=\[\[[^[\]]{1,200}\]\]\s*$)/;
const SUMMARY = /^(\s*(?:<details[^<>]{0,20}>\s*)?)<summary>(.{1,200}?):?<\/summary>\s*$/i;
const OBSERVATION = /^\s*[-*+] \[[a-z]{2,}\] /;

export async function readMarkdown(source: TextFile): Promise<Content> {
  const content = emptyContent(source.fromChat ? "Memory list" : "Markdown");
  const lines = [...source.lines];
  const file = settingOfFile(source, lines, content);
  tidy(lines, content, file);
  const elements = (await elementsOf(lines, source.job)).flatMap(withBoldHeading);
  const headings = elements.filter((element) => element.type === "heading");
  const [first] = headings;
  const hasTitle = first?.depth === 1 && headings.every(({ depth }, index) => index === 0 || depth > 1);
  if (hasTitle) content.title = plainText(first.text);
  const outline = new Outline(content, file, hasTitle ? first.line : undefined);
  const byLine = source.fromChat || (headings.length === 0 && file.section === undefined);
  const passages = passagesOf(elements, { byLine, calendar: file.calendar });
  const read = (from: number, to: number): void => {
    for (const passage of passages.slice(from, to)) {
      if ("skipped" in passage) skip(content, passage.skipped, passage.line);
      else if ("depth" in passage) outline.enter(passage.depth, passage.text, passage.line);
      else {
        const { text, line, leadIn, date = outline.setting.date } = passage;
        addItem(content, text, line, { ...outline.setting, leadIn, date });
      }
    }
  };
  await inSlices(passages.length, read, { job: source.job, step: "Reading", size: 1000 });
  outline.close(0);
  linkHistories(content.drafts);
  return content;
}

/** Also blanks the front matter's lines. */
function settingOfFile({ name, calendar, fromChat }: TextFile, lines: string[], content: Content): Setting {
  const matter = frontMatterOf(lines);
  const field = (key: string): string => matter?.fields.get(key) ?? "";
  if (matter) {
    skip(content, "front matter, which describes the file.", matter.first, matter.last);
    lines.fill("", 0, matter.last);
  }
  const categories =
    field("permalink") !== "" ||
    (field("title") !== "" && lines.some((line) => OBSERVATION.test(line) || RELATION.test(line)));
  if (categories) content.format = "basic-memory note";
  const stated = dateOfField(field("date"), calendar);
  const date = stated?.at || stated?.ambiguous ? stated : dateOfFileName(name, calendar);
  return {
    calendar: { ...calendar, year: date?.at ? +date.at.slice(0, 4) : undefined },
    section: (field("title") || field("name")).slice(0, 200) || undefined,
    date,
    shelf: SHELF_OF_TYPE.get(field("type").toLowerCase()),
    standing: fromChat,
    dateIsStamp: categories && date === stated,
    categories,
  };
}

/** Outside code: takes comments, lines about the file and callout labels out, and spells bullets and relations so that they read. */
function tidy(lines: string[], content: Content, { categories, section, calendar }: Setting): void {
  const inFence = fenceTracker();
  const lastClosing = lines.findLastIndex((line) => line.includes("-->"));
  let [inComment, lastNumber] = [false, 0];
  for (const [index, whole] of lines.entries()) {
    if (!inComment && inFence(whole)) continue;
    let line = whole;
    if (inComment || (line.trimStart().startsWith("<!--") && index <= lastClosing)) {
      inComment = !line.includes("-->");
      line = inComment ? "" : line.slice(line.indexOf("-->") + 3);
    } else if (line.trimEnd().endsWith("-->") && line.includes("<!--"))
      line = line.slice(0, line.lastIndexOf("<!--"));
    if (line !== whole && whole.trim() !== "") skip(content, "a comment.", index + 1);
    const why = whyNoMemory(line, lines[index + 1] || lines[index + 2], calendar);
    if (why) {
      skip(content, why, index + 1);
      line = "";
    }
    line = line.replace(SUMMARY, "$1$2:");
    const unlabelled = line.replace(/^(\s*>[>\s]{0,9})\[![\w-]+\][+-]? ?/, "$1");
    if (unlabelled !== line && /^[>\s]*$/.test(unlabelled))
      skip(content, "the label of a callout.", index + 1);
    const isTitled = unlabelled !== line && /[\p{L}\p{N}]$/u.test(unlabelled.slice(-2));
    line = isTitled && /^\s*> ?\S/.test(lines[index + 1] ?? "") ? `${unlabelled}:` : unlabelled;
    line = line.replace(/^(\s*)(?:[•◦▪●‣・]\s*|[–—·]\s+)/, "$1- ");
    // "25. März 2026" is a date, unless it goes on from the list item before it.
    const [, before = "", number] = /^(\s{0,40}(?:[-*+] )?)(\d{1,2})\. /.exec(line) ?? [];
    const continues = before.trim() === "" && (number === "1" || +number === lastNumber + 1);
    if (number && !continues && startsWithDate(line.slice(before.length), {})) line = line.replace(".", "");
    else if (number) lastNumber = +number;
    if (categories && section)
      line = line
        .replace(BARE_RELATION, "$1links to ")
        .replace(RELATION, (_, bullet, relation) => `${bullet}${section} ${relation.replaceAll("_", " ")} `);
    lines[index] = line;
  }
}

function withBoldHeading(element: Element): Element[] {
  if (element.type !== "paragraph") return [element];
  const [, bold, italic] = BOLD_LINE.exec(element.lines[0].trim()) ?? [];
  const text = bold ?? italic;
  if (!text || text.split(" ").length > 5) return [element];
  const heading: Element = { type: "heading", line: element.line, depth: bold ? 7 : 8, text };
  return element.lines.length === 1
    ? [heading]
    : [heading, { ...element, line: element.line + 1, lines: element.lines.slice(1) }];
}
