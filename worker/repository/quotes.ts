/** An imported note also refers to its own words in its file. */
import type { Entry } from "../log/state/entry.ts";
import type { WorkTree } from "../platform/checkouts.ts";

/** The instruction files that each client loads by itself. */
const LOADED: Record<string, RegExp> = {
  "claude-code": /(?:^|\/)CLAUDE(?:\.local)?\.md$|^\.claude\/rules\/.*\.md$/,
  codex: /^AGENTS(?:\.override)?\.md$/,
  gemini: /(?:^|\/)GEMINI\.md$/,
  cursor: /^(?:AGENTS\.md|\.cursorrules|\.cursor\/rules\/.*\.mdc)$/,
  vscode: /^\.github\/(?:copilot-instructions|instructions\/.*\.instructions)\.md$/,
};
/** The file whose `@path` lines bring in others. */
const IMPORTING: Record<string, string> = { "claude-code": "CLAUDE.md", gemini: "GEMINI.md" };

/** Of a note's words. */
const ENOUGH_COVERED = 0.5;

/** From the root. An earlier release named a file with the folder that it lay in, so there the words must show that it is meant. */
export function fileOf({ attributes: { via, file = "" } }: Entry, tree: WorkTree): string | undefined {
  if (via !== "file" || /^[~/]/.test(file)) return undefined;
  return [file.replace(/^\.\//, ""), file.replace(/^[^/]*\//, "")].find(
    (path) => tree.kindOf(path) === "file",
  );
}

/** A file's lines as bare words, so that markup and bullets do not count. */
export type Wording = string[];

export interface Quote {
  /** The whole lines that the note came from: "Use tabs" is not what "Never use tabs" says. */
  words: string;
  /** Its file at that time. */
  among: Wording;
}

export function wordingOf(text: string): Wording {
  const markup = /^[\s>]*(?:\d+[.)]\s|[-*+] \[[ x]\]|```.*)|\]\([^)]*\)|\([a-z]+:\/\/[^)]*\)/g;
  const wordsOf = (line: string): string[] => line.replace(markup, " ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return text
    .normalize("NFKC")
    .toLowerCase()
    .split("\n")
    .map((line) => wordsOf(line).join(" "));
}

/** The lines may have moved since the import, which also added a table's column names or a heading. */
export function quoteOf({ text, attributes: { lead = "", line } }: Entry, among: Wording): Quote | undefined {
  const wordsIn = (part: string): string[] => wordingOf(part).join(" ").match(/\S+/g) ?? [];
  const all = new Set(wordsIn(text));
  const own = wordsIn(text.startsWith(lead) ? text.slice(lead.length) : text);
  const runFrom = (start: number): { words: string; covered: number } => {
    const [left, lines] = [new Set(own), [] as string[]];
    for (let at = start; at < among.length && (among[at] || at > start); at++) {
      const words = among[at].match(/\S+/g) ?? [];
      if (words.length === 0) continue;
      const isPart = words.every((word) => all.has(word)) || ` ${among[at]} `.includes(` ${own.join(" ")} `);
      if (!isPart || words.filter((word) => left.delete(word)).length === 0) break;
      lines.push(among[at]);
    }
    return { words: lines.join(" "), covered: 1 - left.size / new Set(own).size };
  };
  let best = runFrom(Math.max(0, Number(line) - 1));
  for (let start = 0; start < among.length && best.covered < 1; start++) {
    const run = runFrom(start);
    if (run.covered > best.covered) best = run;
  }
  return best.covered >= ENOUGH_COVERED ? { words: best.words, among } : undefined;
}

/** Gives what has become of a quote in the file as it is now. A file that was only shortened contradicts nothing. */
export function fateIn(now: Wording): (quote: Quote) => "held" | "removed" | "rewritten" {
  const lines = now.filter(Boolean);
  const [text, known] = [`\n${lines.join("\n")}\n`, new Set(lines)];
  const unwrapped = text.replaceAll("\n", " ");
  return ({ words, among }) => {
    if (known.has(words)) return "held";
    for (let at = unwrapped.indexOf(words); at >= 0; at = unwrapped.indexOf(words, at + 1))
      if (text[at - 1] === "\n" && text[at + words.length] === "\n") return "held";
    const before = new Set(among);
    const lost = among.filter((line) => line && !known.has(line)).length;
    return 2 * lines.filter((line) => !before.has(line)).length >= lost ? "rewritten" : "removed";
  };
}

export function loadsItself(tree: WorkTree, client: string, file: string): boolean {
  if (!Object.hasOwn(LOADED, client)) return false;
  if (file === "AGENTS.md" && client === "codex") return !tree.kindOf("AGENTS.override.md");
  // Claude Code reads it in place of a CLAUDE.md that is missing, or is a link to it.
  if (file === "AGENTS.md" && client === "claude-code" && tree.kindOf("CLAUDE.md") !== "file") return true;
  const imports =
    (IMPORTING[client] && tree.read(IMPORTING[client])?.match(/(?<=(?:^|\s)@(?:\.\/)?)[^\s]*\w/g)) || [];
  return LOADED[client].test(file) || imports.some((path) => path.replace(/^\.\//, "") === file);
}
