/** Markdown's paragraphs, lists and tables. The parser slows down on long lists, so it is fed a stretch of lines at a time. */
import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { breathe, type Job, stopIfCancelled } from "../../jobs/slices.ts";
import { LIMITS, tooDeep } from "../limits.ts";
import { fenceTracker } from "./fences.ts";
import { readPlainStretch } from "./plain-stretch.ts";
import type { Element } from "./structure.ts";

const [STRETCH, LONGEST_STRETCH] = [100, 1000];
/** See inline.ts. Indented code, definitions and HTML would swallow sloppy bullets and `[date]: text` lines. */
const UNWANTED =
  `attention autolink characterEscape characterReference codeIndented codeText definition hardBreakEscape
  htmlFlow htmlText labelStartImage labelStartLink labelEnd`.split(/\s+/);
const SYNTAX = {
  extensions: [{ flow: gfm().flow }, { disable: { null: UNWANTED } }],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};
const ELEMENT_START = /^(?:[-*+]|\d{1,9}[.)]|#{1,6}) /;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const MARKERS = /^(?:\s*(?:>|(?:[-*+]|\d{1,9}[.)])(?=\s))){0,50}/;

export async function elementsOf(lines: readonly string[], job: Job): Promise<Element[]> {
  checkNesting(lines);
  const elements: Element[] = [];
  const inFence = fenceTracker();
  let from = 0;
  /** The head of the table or the fence that this stretch continues, and of the one that the current line is in. */
  let [carried, head]: string[][] = [[], []];
  const parse = (to: number): void => {
    const stretch = [...carried, ...lines.slice(from, to)];
    const offset = from - carried.length;
    const [first, ...rest] = readPlainStretch(stretch, offset) ?? parseStretch(stretch, offset);
    if (first) append(elements, first, carried.length > 0);
    elements.push(...rest);
    [from, carried] = [to, head];
  };
  for (const [index, line] of lines.entries()) {
    const fenced = inFence(line);
    if (fenced && head.length !== 1) head = [lines[index - 1].trimStart().replace(/^[-*+>] /, "")];
    if (!fenced && (head.length === 1 || !line.includes("|"))) head = [];
    const size = index - from;
    const isStart =
      ELEMENT_START.test(line) || head.length > 0 || (lines[index - 1] === "" && /^\S/.test(line));
    if ((!fenced && size >= STRETCH && isStart) || size >= LONGEST_STRETCH) {
      parse(index);
      job.progress("Reading", index, lines.length);
      await breathe();
      stopIfCancelled(job);
    }
    if (!fenced && head.length === 0 && index > 0 && TABLE_RULE.test(line)) head = [lines[index - 1], line];
  }
  parse(lines.length);
  return elements;
}

export function parseStretch(lines: readonly string[], offset: number): Element[] {
  return fromMarkdown(lines.join("\n"), SYNTAX).children.flatMap((node) => convert(node, offset));
}

/** Mends a list or a table that the end of a stretch parted. */
function append(elements: Element[], element: Element, continuesTable: boolean): void {
  const last = elements.at(-1);
  if (last?.type === "list" && element.type === "list") last.items.push(...element.items);
  else if (last?.type === "table" && element.type === "table" && continuesTable)
    last.rows.push(...element.rows.slice(1));
  else elements.push(element);
}

function convert(node: RootContent, offset: number): Element[] {
  const lineOf = ({ position }: Nodes): number => (position?.start.line ?? 1) + offset;
  const inside = (nodes: RootContent[]): Element[] => nodes.flatMap((child) => convert(child, offset));
  const line = lineOf(node);
  switch (node.type) {
    case "heading": {
      const text = textOf(node);
      const underline = (node.position?.end.line ?? 1) + offset;
      // A rule right under a sentence is a rule, though Markdown makes a heading of the two.
      if (underline === line || !/\n|[.!?。]$|^.{61}/.test(text))
        return [{ type: "heading", line, depth: node.depth, text }];
      return [
        { type: "paragraph", line, lines: text.split("\n") },
        { type: "rule", line: underline },
      ];
    }
    case "blockquote":
      return inside(node.children);
    case "list":
      return [
        {
          type: "list",
          line,
          start: node.start ?? undefined,
          items: node.children.map((item) => ({ line: lineOf(item), elements: inside(item.children) })),
        },
      ];
    case "table":
      return [
        {
          type: "table",
          line,
          rows: node.children.map((row) => ({ line: lineOf(row), cells: row.children.map(textOf) })),
        },
      ];
    case "code":
      return [{ type: "code", line, text: node.value }];
    case "thematicBreak":
      return [{ type: "rule", line }];
    default:
      return [{ type: "paragraph", line, lines: textOf(node).split("\n") }];
  }
}

function textOf(node: Nodes): string {
  if (node.type === "break") return "\n";
  return "children" in node ? node.children.map(textOf).join("") : "value" in node ? node.value : "";
}

function checkNesting(lines: readonly string[]): void {
  const inFence = fenceTracker();
  const indents: number[] = [];
  for (const [index, line] of lines.entries()) {
    const markers =
      inFence(line) || (/^[\s*-]*$/.test(line.slice(0, 200)) && line.length <= 200)
        ? ""
        : (MARKERS.exec(line)?.[0] ?? "");
    if (markers === "") continue;
    const indent = markers.length - markers.trimStart().length;
    while (indents.length > 0 && indents[indents.length - 1] >= indent) indents.pop();
    if (indents.length + (markers.match(/[-*+>.)]/g)?.length ?? 0) > LIMITS.nesting) throw tooDeep(index + 1);
    indents.push(indent);
  }
}
