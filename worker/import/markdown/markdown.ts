/** Markdown and plain prose: MEMORY.md and its topic files, daily logs, basic-memory notes, lists from a chat. */

import { inSlices } from "../../jobs/slices.ts";
import { BASES, compareText, KINDS, type Shelf } from "../../log/format/records.ts";
import { type Calendar, dateOfField, type Spelled } from "../dates/dates.ts";
import { dateOfPath, startsWithDate } from "../dates/dating.ts";
import { scopeLabel } from "../flags.ts";
import { linkHistories } from "../histories.ts";
import { addItem, type Setting } from "../item.ts";
import { type Content, emptyContent, skip, skipText, type TextFile } from "../reading.ts";
import { stampIn, whyNoMemory } from "./about-the-file.ts";
import { blankAsides } from "./asides.ts";
import { elementsOf } from "./elements.ts";
import { fenceTracker } from "./fences.ts";
import { FrontMatter } from "./front-matter.ts";
import { plainText } from "./inline.ts";
import { Outline } from "./outline.ts";
import { passagesOf, type Words } from "./passages.ts";
import { withRationales } from "./rationales.ts";
import type { Element } from "./structure.ts";

const SHELF_OF_TYPE = new Map<string, Shelf>([
  ["feedback", "rule"],
  ["user", "fact"],
  ["person", "fact"],
  ["project", "fact"],
  ["reference", "fact"],
]);
/** Fields that say when a file was written, the likeliest first. */
const STAMPS =
  "created createdat datecreated creationdate timestamp published updated updatedat modified datemodified lastupdated".split(
    " ",
  );
/** A short line that is all bold, or all italic, stands for a heading, below any real one. */
const BOLD_LINE = /^\*\*([^*]{1,80})(?<![.!?:：。])\*\*$|^\*([\p{L} -]{1,40})\*$/u;
const RELATION = /^(\s*[-*+] )([a-z]+(?:[_ ][a-z]+){0,2}) (?=\[\[)/;
const BARE_RELATION = /^(\s*[-*+] )(?=\[\[[^[\]]{1,200}\]\]\s*$)/;
const SUMMARY = /^(\s*(?:<details[^<>]{0,20}>\s*)?)<summary>(.{1,200}?):?<\/summary>\s*$/i;
const OBSERVATION = /^\s*[-*+] \[[a-z]{2,}\] /;

const CATEGORY = /^(\s*[-*+] )\[(\p{L}[\p{L}\p{N} _-]{1,24})\]:? (?=\S)/u;
/** Categories that only sort a note. Any other says how its words bear on the subject: `[dislikes] Almonds`. */
const SORTING = new Set<string>([
  ...BASES,
  ...KINDS,
  ..."fact private rule instruction lesson note info method technique tip insight principle".split(" "),
]);
const FOR_AGENTS =
  /(?:^|\/)(?:(?:agents?|claude|gemini|conventions)(?:\.local)?\.md|\.\w+rules|[^/]*(?:\.mdc|instructions\.md)|\.?\w*rules\/.*)$/i;
/** In these, a backslash escapes nothing. */
const WINDOWS_PATH =
  /`[^`]*`|(?<![\w\\])(?:[A-Za-z]:|HK[A-Z_]+|%\w+%|\.{1,2}|~|\\)\\[^\s`]+(?: [^\s`\\]+\\[^\s`]+)*/g;
const OF_PEOPLE = /(?:^|\/)(?:people|persons|contacts)\//i;
/** A line of tags is about the whole page. */
const PRIVATE_PAGE = /^(?:tags: )?(?:#[\w/-]+,? +)*#private(?:,? +#[\w/-]+)*\s*$/i;
/** A page that is named as a person is, and has no heading that would say so. */
const FULL_NAME = /(?:^|\/)(\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+){1,2})\.md$/u;
const DATE_FIELD = /(?:^|; )date: ([^;]{6,30})(?:;|$)/i;
const STEPS = /\b(?:steps?|how to|procedure|process|workflow|checklist|order|priorit\w+)\b/i;
/** An agent's memory that still waits to be promoted. */
const STAGED = /\bstatus: staged\b/;

export async function readMarkdown(file: TextFile): Promise<Content> {
  const { fromChat, asRelease1, job } = file;
  const content = emptyContent(fromChat ? "Memory list" : "Markdown");
  const lines = [...file.lines];
  const whole = settingOfFile(file, lines, content);
  blankAsides(lines, content, asRelease1);
  tidy(lines, content, whole, asRelease1);
  const elements = (await elementsOf(lines, job)).flatMap(withBoldHeading);
  const headings = elements.filter((element) => element.type === "heading");
  const [first] = headings;
  const hasTitle = first?.depth === 1 && headings.every(({ depth }, index) => index === 0 || depth > 1);
  if (hasTitle) content.title = plainText(first.text);
  const byLine = fromChat || (headings.length === 0 && whole.section === undefined);
  if (byLine && !fromChat && !asRelease1) whole.section = FULL_NAME.exec(file.name)?.[1];
  const outline = new Outline(content, whole, hasTitle ? first.line : undefined);
  const cut = passagesOf(elements, { byLine, calendar: whole.calendar, asRelease1 });
  const passages = asRelease1 ? cut : withRationales(cut, whole.calendar);
  const add = (words: Words): undefined => {
    const { text, line } = words;
    if (STAGED.test(text) && !asRelease1)
      return skipText(content, "a candidate that the agent has not kept yet.", line, text);
    const stated = dateOfField(DATE_FIELD.exec(text)?.[1] ?? "", whole.calendar);
    if (stated?.at) outline.date(stated);
    outline.takeStatus(text);
    const setting = { ...outline.setting, leadIn: words.leadIn, date: words.date ?? outline.setting.date };
    if (words.struck) setting.struck = true;
    if (words.date) setting.dateMayBeStamp = false;
    addItem(content, text, line, asRelease1 ? setting : asStep(setting, words));
  };
  const read = (from: number, to: number): void => {
    for (const passage of passages.slice(from, to)) {
      if ("skipped" in passage) skip(content, passage.skipped, passage.line);
      else if ("depth" in passage) outline.enter(passage.depth, passage.text, passage.line);
      else add(passage);
    }
  };
  await inSlices(passages.length, read, { job, step: "Reading", size: 1000 });
  outline.close(0);
  linkHistories(content.drafts);
  return content;
}

/** Steps keep their numbers, and stand on one shelf. A numbered list of facts or of rules has no order to keep. */
function asStep(setting: Setting, { step }: Words): Setting {
  if (!step || setting.fromChat) return setting;
  const { section = "", leadIn = "", shelf, standing, kind, date, dateIsStamp } = setting;
  const isListing = shelf || standing || kind || step.areStatements || !(section || leadIn || step.areOrders);
  if (isListing && !STEPS.test(`${section} ${leadIn}`)) return setting;
  const common = step.areOrders && setting.instructs ? "rule" : "fact";
  return {
    ...setting,
    leadIn: `${leadIn} ${step.number}.`.trim(),
    shelf: shelf ?? (date && !dateIsStamp ? undefined : common),
  };
}

/** Also blanks the front matter's lines. */
function settingOfFile(
  { name, calendar, fromChat, scope, asRelease1 }: TextFile,
  lines: string[],
  content: Content,
): Setting {
  const matter = new FrontMatter(lines, asRelease1);
  if (matter.last > 0) {
    skip(content, "front matter, which describes the file.", matter.first, matter.last);
    lines.fill("", 0, matter.last);
  }
  const categories =
    matter.field("permalink") !== "" ||
    (matter.field("title") !== "" && lines.some((line) => OBSERVATION.test(line) || RELATION.test(line)));
  if (categories) content.format = "basic-memory note";
  const stated = matter.date(calendar, "date");
  const ofDay = stated ?? dateOfPath(name, calendar);
  const date =
    ofDay ?? matter.date(calendar, ...STAMPS) ?? (asRelease1 ? undefined : stampOf(lines, calendar));
  const paths = scope ? [`${scope}**`] : matter.paths;
  return {
    calendar: { ...calendar, year: date?.at ? +date.at.slice(0, 4) : undefined },
    section: matter.field("title", "name").slice(0, 200) || undefined,
    date,
    shelf:
      SHELF_OF_TYPE.get(matter.field("type").toLowerCase()) ??
      (OF_PEOPLE.test(name) || OF_PEOPLE.test(matter.field("permalink")) ? "fact" : undefined),
    standing: fromChat,
    fromChat,
    dateIsStamp: !ofDay || (categories && date === stated),
    instructs: FOR_AGENTS.test(name) || paths.length > 0,
    label: scopeLabel(paths),
    private: matter.isPrivate || lines.some((line) => PRIVATE_PAGE.test(line.slice(0, 300))),
    struck: matter.isRetired,
    categories,
  };
}

/** The earlier of "Created" and "Last updated". More such lines belong to sections, and date no file. */
function stampOf(lines: readonly string[], calendar: Calendar): Spelled | undefined {
  const stamps = lines.flatMap((line) => stampIn(line, calendar) ?? []).filter(({ at }) => at);
  return stamps.length <= 2 ? stamps.sort((a, b) => compareText(a.at ?? "", b.at ?? ""))[0] : undefined;
}

/** Outside code: takes lines about the file and callout labels out, and spells bullets and relations so that they read. */
function tidy(lines: string[], content: Content, file: Setting, asRelease1 = false): void {
  const { categories, section, calendar } = file;
  const inFence = fenceTracker();
  let lastNumber = 0;
  for (const [index, whole] of lines.entries()) {
    if (inFence(whole)) continue;
    const why = whyNoMemory(whole, lines[index + 1] || lines[index + 2], calendar, asRelease1);
    if (why) skip(content, why, index + 1);
    let line = why ? "" : whole;
    if (!asRelease1 && line.includes("\\"))
      line = line.replace(WINDOWS_PATH, (path) =>
        path[0] === "`" ? path : path.replace(/\\(?=[_~#[*])/g, "\\\\"),
      );
    if (!asRelease1 && categories)
      line = line.replace(CATEGORY, (tag, bullet, name: string) =>
        SORTING.has(name.toLowerCase()) || (name === "preference" && !file.shelf)
          ? tag
          : `${bullet}${name}: `,
      );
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
