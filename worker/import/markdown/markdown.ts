/** Markdown and plain prose: instruction files, memory folders, daily logs, decision records, lists from a chat. */

import { breathe, stopIfCancelled } from "../../jobs/slices.ts";
import { dateOfField } from "../dates/dates.ts";
import { startsWithDate } from "../dates/dating.ts";
import { linkHistories } from "../histories.ts";
import { referencesIn } from "../instructions.ts";
import { addItem, type Setting } from "../item.ts";
import { takePrivateLines } from "../private-text.ts";
import { type Content, emptyContent, skip, type TextFile, wellFormed } from "../reading.ts";
import { blankAsides, whyNoMemory } from "./asides.ts";
import { blocksOf, type Span, textOf } from "./blocks.ts";
import { isDecisionRecord } from "./decision-records.ts";
import { fenceTracker } from "./fences.ts";
import { FrontMatter } from "./front-matter.ts";
import { settingOfFile } from "./kind-of-file.ts";
import { type Passage, passagesOfSection, whole } from "./passages.ts";
import { markScopes } from "./scopes.ts";
import {
  blocksIn,
  hasSteps,
  LONGEST_HEADING,
  LONGEST_STEPS,
  type Section,
  saysMore,
  sectionsOf,
  settingUnder,
} from "./sections.ts";

const RELATION = /^(\s*[-*+] )(?:([a-z]+(?:[_ ][a-z]+){0,2}) (?=\[\[)|(?=\[\[[^[\]]{1,200}\]\]\s*$))/;
const SUMMARY = /^(\s*(?:<details[^<>]{0,20}>\s*)?)<summary>(.{1,200}?):?<\/summary>\s*$/i;
/** In these, a backslash escapes nothing. */
const WINDOWS_PATH =
  /`[^`]*`|(?<![\w\\])(?:[A-Za-z]:|HK[A-Z_]+|%\w+%|\.{1,2}|~|\\)\\[^\s`]+(?: [^\s`\\]+\\[^\s`]+)*/g;
const CALLOUT = /^(\s*>[>\s]{0,9})\[![\w-]+\][+-]? ?(.*)/;
const DASH = /^(\s*)[–—]\s+/;
const PASSAGES_AT_ONCE = 1000;

interface Walk {
  content: Content;
  byLine: boolean;
  title?: Section;
  /** The title is a step of every section. */
  isTitled: boolean;
  /** The whole of a file that holds many topics, and so is no one record. */
  collection?: Section;
  /** As the front matter has it. */
  status: string;
  isPrivate(span: Span): boolean;
}

export async function readMarkdown(file: TextFile): Promise<Content> {
  const content = emptyContent(file.fromChat ? "Memory list" : "Markdown");
  const lines = [...file.lines];
  const isPrivate = takePrivateLines(lines);
  const matter = new FrontMatter(lines);
  lines.fill("", 0, matter.last);
  const setting = settingOfFile(file, matter, lines, content);
  setting.private ||= isPrivate({ line: 1, last: matter.last });
  blankAsides(lines, content, setting.instructs);
  if (setting.instructs) content.references = referencesIn(lines);
  for (const { line, isAlone } of content.references ?? []) if (isAlone) lines[line - 1] = "";
  if (setting.instructs) markScopes(lines);
  tidy(lines, content, setting);

  const root = sectionsOf(await blocksOf(lines, file.job));
  const [first, second] = root.children;
  const title = first?.heading?.depth === 1 && !second ? first : undefined;
  if (title?.heading && !isPrivate(title.heading)) content.title = title.heading.text;
  const byLine = file.fromChat || (!first && matter.last === 0 && !setting.instructs);
  const top = title && root.blocks.length === 0 ? title : root;
  // A second paragraph, or one label as in "**Why:**", makes the rest of a memory its explanation.
  const isExplained =
    setting.isMemory &&
    ((top.children.length === 0 && top.blocks.filter(({ type }) => type === "paragraph").length > 1) ||
      lines.some((line) => /^\*\*[^*]+(?:[:：.]\*\*|\*\*[:：])/.test(line)));
  top.isWhole ||= isExplained || setting.kind === "decision";
  const isScope =
    !setting.isDay &&
    setting.path.length === 0 &&
    saysMore(content.title ?? "", file.name, setting.instructs);
  const above =
    isScope && !setting.instructs ? wellFormed(content.title?.slice(0, LONGEST_HEADING) ?? "") : undefined;
  let count = 0;
  for (const [{ text, line, lead, date, ...said }, here] of walk(root, setting, {
    content,
    byLine,
    title,
    isTitled: isScope && setting.instructs === true,
    collection: setting.instructs || /(?:^|\/)memory\.md$/i.test(file.name) ? (title ?? root) : undefined,
    status: matter.field("status").slice(0, 200),
    isPrivate,
  })) {
    addItem(content, text, line, {
      ...here,
      lead: [here.lead, lead].filter(Boolean).join(" ") || undefined,
      title: here.path.length > 0 ? above : undefined,
      subject: said.subject,
      governs: said.governs && !file.fromChat,
      date: date ?? here.date,
      isDay: here.isDay || date !== undefined,
      private: here.private || said.private,
      struck: here.struck || said.struck,
    });
    if (++count % PASSAGES_AT_ONCE > 0) continue;
    file.job.progress("Reading", line, lines.length);
    await breathe();
    stopIfCancelled(file.job);
  }
  linkHistories(content.drafts);
  return content;
}

function* walk(section: Section, outer: Setting, file: Walk): Generator<[Passage, Setting]> {
  const { heading, blocks, children } = section;
  const { content, byLine, isPrivate } = file;
  const before = content.drafts.length;
  let here = outer;
  if (heading) {
    here = settingUnder(
      heading.text.slice(0, LONGEST_HEADING),
      outer,
      section !== file.title || file.isTitled,
    );
    here.private ||= isPrivate(heading);
    if (heading.text.length > LONGEST_HEADING)
      skip(content, `all but the first ${LONGEST_HEADING} characters of this heading.`, heading.line);
  }
  const { instructs, fromChat, calendar } = here;
  const context = { byLine, instructs, fromChat, calendar, isPrivate, joinsProse: instructs && !!heading };
  const mayBeRecord = !fromChat && section !== file.collection;
  const isRecord = mayBeRecord && (isDecisionRecord(section) || (section.isWhole && outer.kind));
  const isOne = instructs ? isRecord && textOf(blocksIn(section)).length <= LONGEST_STEPS : isRecord;
  const all =
    isOne || section.isWhole || (!fromChat && hasSteps(section, instructs)) ? blocksIn(section) : [];
  const dated = all
    .flatMap((block) => (block.type === "paragraph" ? block.lines : []))
    .filter((line) => startsWithDate(line, here.calendar));
  // A log to which entries were appended is no single record.
  if (all.length > 0 && (dated.length < 2 || section.isWhole)) {
    const passage = whole(all, context);
    const field = (name: string): string =>
      new RegExp(`^\\W*${name}[:：]\\s+(.*)`, "im").exec(passage.text)?.[1] ?? "";
    passage.private ||= all.some(
      (block) => block.type === "heading" && settingUnder(block.text, here, false).private,
    );
    if (isRecord && !instructs) {
      // Without it, what was rejected or only proposed would read as decided.
      if (file.status && !field("status")) passage.text = `Status: ${file.status}\n${passage.text}`;
      passage.struck = /^(?:superseded|deprecated)/i.test(field("status"));
      here = {
        ...here,
        kind: "decision",
        shelf: undefined,
        date: dateOfField(field("date"), here.calendar) ?? here.date,
      };
    }
    yield [passage, here];
  } else {
    // Below a title, a paragraph describes the file.
    const mayOpen =
      instructs || (!!heading && section !== file.title && (children.length > 0 || here.shelf === "rule"));
    const opens = mayOpen ? (children.length > 0 ? [0, -1] : [0]) : [];
    for (const passage of passagesOfSection(blocks, context, opens)) yield [passage, here];
    for (const child of children) yield* walk(child, here, file);
  }
  if (!heading || content.drafts.length > before) return;
  // Among instructions, a heading or a bold line may be one itself.
  if (here.instructs && section !== file.title && blocks.length + children.length === 0)
    yield [{ line: heading.line, text: heading.text, private: here.private, struck: here.struck }, outer];
  else skip(content, "a heading with no note under it.", heading.line);
}

/** Outside code: takes lines about the file and callout labels out, and spells bullets and relations so that they read. */
function tidy(lines: string[], content: Content, { categories, section, calendar }: Setting): void {
  const inFence = fenceTracker();
  let [lastNumber, wasDashed] = [0, false];
  for (const [index, whole] of lines.entries()) {
    if (inFence(whole) || whole === "") continue;
    const why = whyNoMemory(whole, lines[index + 1] || lines[index + 2], calendar);
    if (why) skip(content, why, index + 1);
    let line = why ? "" : whole;
    if (line.includes("\\"))
      line = line.replace(WINDOWS_PATH, (path) =>
        path[0] === "`" ? path : path.replace(/\\(?=[_~#[*])/g, "\\\\"),
      );
    line = line
      .replace(SUMMARY, "$1$2:")
      .replace(
        CALLOUT,
        (_, quote, title) =>
          quote + title + (/\p{L}$/u.test(title) && /^\s*> ?\S/.test(lines[index + 1] ?? "") ? ":" : ""),
      )
      .replace(/^(\s*)(?:[•◦▪●‣・]\s*|·\s+)/, "$1- ");
    // A dash is a bullet among others, and else goes on from the line above.
    const isWrapped =
      /^\s*[^\s#]/.test(lines[index - 1] ?? "") && !wasDashed && !DASH.test(lines[index + 1] ?? "");
    wasDashed = DASH.test(line) && !isWrapped;
    if (wasDashed) line = line.replace(DASH, "$1- ");
    // "25. März 2026" is a date, unless it goes on from the list item before it.
    const [, before = "", number] = /^(\s{0,40}(?:[-*+] )?)(\d{1,2})\. /.exec(line) ?? [];
    const continues = before.trim() === "" && (number === "1" || +number === lastNumber + 1);
    if (number && !continues && startsWithDate(line.slice(before.length), {})) line = line.replace(".", "");
    else if (number) lastNumber = +number;
    if (categories && section)
      line = line.replace(
        RELATION,
        (_, bullet, relation = "links to") => `${bullet}${section} ${relation.replaceAll("_", " ")} `,
      );
    lines[index] = line;
  }
}
