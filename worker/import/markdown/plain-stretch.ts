/** Most of a memory file is headings, flat bullets and paragraphs, which read many times faster without the parser. */
import type { Element } from "./structure.ts";

/** An optional marker, then words that cannot open a block, and that end in nothing which Markdown strips. */
const PLAIN =
  /^(?:(#{1,6}|[-*+]) )?((?:[A-Za-z["(\u00c0-\ud7ff]|(?:\*\*|~~|`)\w|\d+[-/:a-z ])[^\0\r\n]*)(?<![\s#])$/;

/** What the parser would give, or undefined if a line needs it. `offset` is the number of lines before these. */
export function readPlainStretch(lines: readonly string[], offset: number): Element[] | undefined {
  const elements: Element[] = [];
  let bullet = "";
  for (const [index, whole] of lines.entries()) {
    if (whole === "") continue;
    const [, marker, text] = PLAIN.exec(whole) ?? [];
    if (text === undefined) return undefined;
    const line = offset + index + 1;
    const last = elements.at(-1);
    const paragraph: Element = { type: "paragraph", line, lines: [text] };
    if (marker?.startsWith("#")) elements.push({ type: "heading", line, depth: marker.length, text });
    else if (marker) {
      const item = { line, elements: [paragraph] };
      if (last?.type === "list" && marker === bullet) last.items.push(item);
      else elements.push({ type: "list", line, items: [item] });
      bullet = marker;
    } else if (!last || last.type === "heading" || lines[index - 1] === "") elements.push(paragraph);
    else if (last.type === "paragraph") last.lines.push(text);
    else return undefined;
  }
  return elements;
}
