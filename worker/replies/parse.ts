/** Finds the reply blocks in a chat's answer. Pure and linear; docs/reference/replies.md has the grammar. */
import type { Problem } from "../report.ts";
import { type Item, readItem, splitWhen, startOfItem, writesNote } from "./item.ts";
import { KEYWORDS, LEAD, MARKS, type Piece, piecesOf, TAG } from "./pieces.ts";

export interface Reply {
  line: number;
  /** That of its END, or of the last thing that it holds. */
  lastLine: number;
  /** As the agent spelt it; empty if it gave none. */
  project: string;
  /** In lower case; empty if it gave none. */
  stamp: string;
  items: Item[];
  problems: Problem[];
}

const HEADER = "CARRYOVER";
const MAX_HEADER = 240;
const ANY_HEADER = new RegExp(`(?<![A-Z])${HEADER}[${MARKS}:]{0,5}(?=\\s)`, "g");
const LEADING_HEADER = new RegExp(`^${LEAD}${HEADER}[${MARKS}:]{0,5}\\s`);
const ANY_KEYWORD = new RegExp(`(?<![A-Z])(?:${KEYWORDS}|END)(?![A-Za-z])`, "g");
const END = new RegExp(
  `^${LEAD}(?:(?:END|End|end)[\\s:([<${MARKS}]{1,6}(\\d{1,6})(?![\\d.,]\\d)|END(?=[\\s.${MARKS}]{0,8}(?:$|<|&lt;|\\\\<|\\[?number))|END(?=\\s\\s))`,
);
const BLANK = new RegExp(`^[.,]?${LEAD}(?:(?:\`{3}|~{3})\\w{0,20})?$`);
/** What an agent or a chat made of a line's `;;`. */
const BROKEN_TERMINATOR = / ;(?: ;)?$/;
const TRAILING_LEAD = new RegExp(`\\s${LEAD}$`);
const CONTINUATION_LEAD = /^(?:\s{0,8}>){0,8}/;
/** A line of a context or of the log holds a note's text, which never counts as a reply. */
const QUOTED_NOTE = /^[\s>]{0,8}(?:\[[0-9a-z.-]{4,40}\] |\d{4}-\d\d-\d\dT\S{9,25} [a-z]+ [0-9a-z]{16} )/;

/** An echo of the instructions is no reply. */
export function parseReplies(text: string): Reply[] {
  if (!text.includes(HEADER)) return [];
  const replies: Reply[] = [];
  let block: ReplyReader | undefined;
  let [inNote, quotesNote] = [false, false];
  const finish = (end?: { count?: number; line: number }): void => {
    const reply = block?.finish(end);
    if (reply) replies.push(reply);
    block = undefined;
  };
  for (const piece of piecesOf(text)) {
    if (piece.startsLine) {
      quotesNote = QUOTED_NOTE.test(piece.text) || (inNote && /^[\s>]{0,8}\| /.test(piece.text));
      // A context indents a note's later lines, and puts a bar before one that could pass for more.
      inNote = quotesNote || (inNote && /^>? {2}/.test(piece.text));
    }
    for (let rest: string | undefined = piece.text; rest !== undefined; ) {
      const end: RegExpExecArray | null = block ? END.exec(rest) : null;
      if (end) {
        finish({ count: end[1] === undefined ? undefined : Number(end[1]), line: piece.line });
        rest = rest.slice(end[0].length);
        continue;
      }
      const leads = LEADING_HEADER.test(rest);
      if (block && !leads && block.take({ ...piece, text: rest })) break;
      const header: Header | undefined = quotesNote ? undefined : findHeader(rest, piece);
      if (header) {
        finish();
        block = new ReplyReader(piece.line, header.words, leads);
      } else block?.skip({ ...piece, text: rest });
      rest = header?.rest;
    }
  }
  finish();
  return replies;
}

interface Header {
  words: string;
  /** What follows on the same line, where the line breaks were lost. */
  rest: string;
}

function findHeader(text: string, piece: Piece): Header | undefined {
  let found: Header | undefined;
  let end = text.length;
  for (const { index, 0: keyword } of text.matchAll(ANY_HEADER)) {
    if (found && index >= end) break;
    const from = index + keyword.length;
    const near = text.slice(from, from + MAX_HEADER);
    const length = headerLength(near, piece.closer !== undefined) ?? text.length - from;
    if (length > MAX_HEADER) continue;
    const words = near.slice(0, length).trim();
    // Prose may name the block before it starts, and a project may be called CARRYOVER.
    if (!found || /\s/.test(words)) found = { words, rest: text.slice(from + length) };
    end = from + length;
  }
  return found;
}

/** Where the first line of the block starts, if that is on the header's line. */
function headerLength(near: string, closed: boolean): number | undefined {
  let early: number | undefined;
  for (const { index } of near.matchAll(ANY_KEYWORD)) {
    const line = near.slice(index);
    const isLine = closed ? startOfItem(line) : startOfItem(line) === "sure" && /^\w+ ?\w*:/.test(line);
    if (!isLine && !END.test(line)) continue;
    const before = near.slice(0, index);
    const length = TRAILING_LEAD.exec(before)?.index ?? index;
    // A project's name may hold a keyword; the stamp comes after it.
    if (/\S\s+\S/.test(before.slice(0, length)) && (startOfItem(line) !== "maybe" || !/:/.test(line)))
      return length;
    early ??= length;
  }
  return early;
}

function splitHeader(words: string): Pick<Reply, "project" | "stamp"> {
  const bare = words.replace(new RegExp(TAG, "g"), " ").trim();
  const parts = bare.replace(new RegExp(`(?:\\s[${MARKS}\\\\|]{1,4}){1,4}$`), "").split(/\s+/);
  const stamp = parts.length > 1 ? (parts.pop() as string) : "";
  const name = parts.join(" ");
  return {
    project: new RegExp(`^[${MARKS}[<]+(.+?)[${MARKS}\\]>]+$`).exec(name)?.[1] ?? name,
    stamp: stamp.toLowerCase().replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ""),
  };
}

/** Gathers the lines between a header and its END. */
class ReplyReader {
  private readonly items: Item[] = [];
  private readonly unread: number[] = [];
  private readonly itemless = { template: 0, nothing: 0 };
  private closedLines = 0;
  /** The line being read, which has no `;;` yet. After a blank line it takes in no more. */
  private open?: { line: number; parts: string[]; sure: boolean; growing: boolean };

  constructor(
    private readonly line: number,
    private readonly header: string,
    private readonly headerLeads: boolean,
  ) {}

  /** Whether the piece belongs to the block. */
  take({ line, text, closer }: Piece): boolean {
    const start = startOfItem(text);
    if (BLANK.test(text)) {
      if (this.open) this.open.growing = false;
    } else if (this.open?.growing && start !== "sure") {
      this.open.parts.push(text.replace(CONTINUATION_LEAD, "").trim());
    } else if (start) {
      this.close();
      this.open = { line, parts: [text], sure: start === "sure", growing: true };
    } else return false;
    if (closer !== undefined) this.close(closer);
    return true;
  }

  skip({ line }: Piece): void {
    this.unread.push(line);
  }

  finish(end?: { count?: number; line: number }): Reply | undefined {
    const cut = end ? undefined : this.open;
    if (end) this.close();
    else if (cut) this.salvage(cut.line, cut.parts.join(" "));
    const { items, line } = this;
    const { template, nothing } = this.itemless;
    if (items.length === 0 && template > 0) return undefined;
    const hasLines = items.length + nothing > 0 || cut?.sure === true;
    if (!end && !(this.headerLeads ? hasLines : this.closedLines > 0)) return undefined;
    if (end && !hasLines && end.count === undefined) return undefined;

    // Without an END, what follows the last line is the chat's own prose.
    const last = end?.line ?? items.at(-1)?.line ?? line;
    const unread = this.unread.filter((at) => at <= last);
    const problems: Problem[] = unread.map((at) => ({
      line: at,
      message: `Line ${at} is not a line of a reply, and was skipped. If it matters, write it as a note.`,
    }));
    const counts = [0, unread.length, nothing, template + nothing].map((others) => items.length + others);
    if (!end) {
      problems.push({
        line: cut?.line ?? last,
        message: `The reply is truncated: it has no END line${cut?.sure ? ", and its unfinished last line was left out" : ""}. Copy the whole answer, or ask the agent to send the block again.`,
      });
    } else if (end.count !== undefined && !counts.includes(end.count)) {
      problems.push({
        line: end.line,
        message: `The reply's END counts ${end.count}, but it holds ${items.length}. It may be truncated or miscounted: compare it with the chat.`,
      });
    }
    const lastLine = cut ? Math.max(last, cut.line + cut.parts.length - 1) : last;
    return { line, lastLine, ...splitHeader(this.header), items, problems };
  }

  private close(closer?: string): void {
    if (!this.open) return;
    const { line, parts, sure } = this.open;
    this.open = undefined;
    if (closer === undefined && !sure) this.unread.push(line);
    else if (closer === undefined) this.add(line, parts.join(" ").replace(BROKEN_TERMINATOR, ""));
    else this.add(line, parts.join(" "), closer);
  }

  /** A cut may fall just after a `;;`, in the next keyword or in prose, so that the `;;` passed for text. */
  private salvage(line: number, text: string): void {
    const [, whole] = /^(.*) ;; (?:[A-Z]{1,6}|[A-Z][a-z][^;]*)$/.exec(text) ?? [];
    if (whole) this.add(line, whole, "");
  }

  private add(line: number, text: string, closer?: string): void {
    // A chat may put a note's WHEN after its `;;`, and count it as a line or not.
    const [last, tail] = [this.items.at(-1), splitWhen(text)];
    const isTail = tail.text !== text && BLANK.test(tail.text) && last && writesNote(last.keyword);
    if (isTail) last.when ??= tail.when;
    const item = isTail ? "nothing" : readItem(line, text, closer ?? "");
    if (typeof item === "string") this.itemless[item]++;
    else this.items.push(item);
    if (closer !== undefined) this.closedLines++;
  }
}
