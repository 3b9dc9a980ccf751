/** A model that thinks aloud drafts its reply there, and the draft is no reply. */

const TAG =
  /(?<=^[ \t>*]{0,8})<(?:think|thinking|thought|reasoning)>|<\/(?:think|thinking|thought|reasoning)>/gim;

/** Keeps the line breaks, and with them the lines' numbers. A tag within a line is that line's own text. */
export function withoutThoughts(text: string): string {
  let [kept, from] = ["", 0];
  let opened: number | undefined;
  for (const { 0: tag, index } of text.matchAll(TAG)) {
    if (tag[1] !== "/") {
      opened ??= index;
      continue;
    }
    // Some servers send the opening tag as part of the prompt.
    const start = opened ?? (from === 0 && text[index - 1] === "\n" ? 0 : undefined);
    if (start === undefined) continue;
    kept += text.slice(from, start) + text.slice(start, index).replace(/[^\r\n]+/g, " ");
    [from, opened] = [index + tag.length, undefined];
  }
  return kept + text.slice(from);
}
