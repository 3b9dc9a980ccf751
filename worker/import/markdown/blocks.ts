/** Markdown's blocks, and their text as a note holds it. Lines count from 1. */
import markdownIt, { type Token } from "markdown-it";
import { breathe, type Job, stopIfCancelled } from "../../jobs/slices.ts";
import { LIMITS, tooDeep } from "../limits.ts";
import { fenceTracker } from "./fences.ts";
import { plainText } from "./inline.ts";

export interface Span {
  line: number;
  last: number;
  /** A rule across the page stands above it. */
  isApart?: boolean;
}

export type Paragraph = Span & { type: "paragraph"; lines: string[]; isQuoted?: boolean };
export type Heading = Span & { type: "heading"; depth: number; text: string };
export type Table = Span & { type: "table"; rows: { line: number; cells: string[] }[] };
export type List = Span & { type: "list"; items: Item[] };
export type Block = Paragraph | Heading | Table | List | (Span & { type: "code"; text: string });

export interface Item extends Span {
  number?: number;
  blocks: Block[];
}

/** Tokens take far more memory than their text, so the parser is fed this many lines at a time. */
const STRETCH = 2000;
const STARTS_BLOCK = /^(?:[-*+]|\d{1,9}[.)]|#{1,6}) /;
/** An editor wraps no shorter line. */
const WRAPPED_FROM = 55;
/** See inline.ts. Definitions would swallow `[date]: text` lines. */
const parser = markdownIt({ maxNesting: 4 * LIMITS.nesting }).disable(["inline", "reference"]);

export async function blocksOf(lines: readonly string[], job: Job): Promise<Block[]> {
  const blocks: Block[] = [];
  const inFence = fenceTracker();
  let from = 0;
  for (const [index, line] of lines.entries()) {
    if (inFence(line) || index - from < STRETCH) continue;
    if (!STARTS_BLOCK.test(line) && !(lines[index - 1] === "" && /^\S/.test(line))) continue;
    parse(lines.slice(from, index), from, blocks);
    from = index;
    job.progress("Reading", index, lines.length);
    await breathe();
    stopIfCancelled(job);
  }
  parse(lines.slice(from), from, blocks);
  return blocks;
}

function parse(lines: readonly string[], offset: number, top: Block[]): void {
  const tokens = parser.parse(lines.join("\n"), {});
  const open = [top];
  let quotes = 0;
  for (const [index, token] of tokens.entries()) {
    const blocks = open[open.length - 1];
    const [from, to] = token.map ?? [0, 0];
    const isApart = tokens[index - (token.type === "list_item_open" ? 2 : 1)]?.type === "hr";
    const span = { line: offset + from + 1, last: offset + to, isApart };
    if (token.type === "list_item_close") open.pop();
    else if (token.type === "list_item_open") open.push(addItem(blocks, token, span).blocks);
    else if (token.type.startsWith("blockquote")) quotes += token.nesting;
    else if (token.type === "code_block" && (STARTS_BLOCK.test(token.content) || top.length === 0))
      parse(token.content.trimStart().split("\n"), offset + from, blocks);
    else {
      const block = leafOf(
        token,
        tokens[index + 1],
        span,
        token.type === "table_open" ? lines.slice(from, to) : [],
      );
      if (block?.type === "paragraph" && quotes > 0) block.isQuoted = true;
      const before = blocks.at(-1);
      // Code that was not indented still belongs to the item above it.
      if (block?.type === "code" && before?.type === "list") {
        const item = before.items[before.items.length - 1];
        item.blocks.push(block);
        item.last = before.last = block.last;
      } else if (block) blocks.push(block);
    }
    if (open.length + quotes > LIMITS.nesting + 1) throw tooDeep(span.line);
  }
}

function addItem(blocks: Block[], { info }: Token, span: Span): Item {
  const list = blocks.at(-1);
  const above = list?.type === "list" ? list.items[list.items.length - 1] : undefined;
  // Markdown counts on where every item is written as "1.".
  const item = { ...span, number: info ? Math.max(+info, (above?.number ?? -1) + 1) : undefined, blocks: [] };
  if (list?.type === "list" && !span.isApart && (above?.number === undefined) === !info) {
    list.items.push(item);
    list.last = span.last;
  } else blocks.push({ type: "list", ...span, items: [item] });
  return item;
}

function leafOf(token: Token, next: Token, span: Span, source: readonly string[]): Block | undefined {
  const { type, markup, info, content } = token;
  if (type === "fence" || type === "code_block") {
    const fence = markup || "```";
    return { type: "code", ...span, text: `${fence}${info.trim()}\n${content.trimEnd()}\n${fence}` };
  }
  if (type === "table_open") {
    // The parser drops the cells that a row has beyond its header.
    const cellsOf = (row: string): string[] =>
      row.replace(/^[\s>]*\|?|(?<!\\)\|\s*$/g, "").split(/(?<!\\)\|/);
    const rows = source.map((row, index) => ({ line: span.line + index, cells: cellsOf(row) }));
    return { type: "table", ...span, rows: rows.toSpliced(1, 1) };
  }
  if (type !== "heading_open" && type !== "paragraph_open") return undefined;
  // A rule right under a sentence is a rule, though Markdown makes a heading of the two.
  return type === "heading_open" && (markup[0] === "#" || !/\n|[.!?。]$|^.{61}/.test(next.content))
    ? { type: "heading", ...span, depth: +token.tag[1], text: plainText(next.content) }
    : { type: "paragraph", ...span, lines: next.content.split("\n") };
}

/** Whether a line only goes on from the one above it, where an editor wrapped the two. */
export function wraps(above: string, line: string, from = WRAPPED_FROM): boolean {
  if (/^\s*(?:\*\*[^*]+(?:[:：]\*\*|\*\*[:：])|[-*+] |\d+[.)] )/.test(line.slice(0, 80))) return false;
  const isOpen = !/[.!?:。]$/.test(above.trimEnd().slice(-1));
  return (
    above.length >= from ||
    above.endsWith(",") ||
    (isOpen && above.length > 25 && /^\s*[\p{Ll}—–]/u.test(line))
  );
}

/** Lines stay lines. Only inline markup and an editor's wrapping go. */
export function textOf(blocks: readonly Block[]): string {
  return blocks.map(textOfBlock).filter(Boolean).join("\n");
}

function textOfBlock(block: Block): string {
  if (block.type === "code") return block.text;
  if (block.type === "heading") return block.text.replace(/(?<=[\p{L}\p{N}`)])$/u, ":");
  if (block.type === "table")
    return block.rows.map(({ cells }) => `| ${cells.map(plainText).join(" | ")} |`).join("\n");
  if (block.type === "list")
    return block.items
      .map(
        ({ number, blocks }) =>
          `${number === undefined ? "-" : `${number}.`} ${textOf(blocks).replace(/\n(?=.)/g, "\n  ")}`,
      )
      .join("\n");
  const { lines } = block;
  if (lines.length === 1) return plainText(lines[0]);
  const joined = lines.map((line, at) => (at === 0 ? "" : wraps(lines[at - 1], line) ? " " : "\n") + line);
  return joined.join("").split("\n").map(plainText).filter(Boolean).join("\n");
}
