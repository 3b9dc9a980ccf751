/**
 * Takes inline markup out of a text. The parser's own inline rules would eat `__init__.py` and `a*b*c`, and take
 * quadratic time on unmatched brackets; every pattern here is bounded. Code spans and strikes stay as they are.
 */
import { oneLine } from "../reading.ts";

const KEPT = /``[^\n]{1,2000}?``|`[^`]{1,2000}`|\\[*_`~[\]#|<>]/g;
/** Noncharacters, which stand in for what is kept. */
const HELD = /\ufdd0(\d+)\ufdd1/g;
const LINK = /!?\[([^[\]]{0,300})\]\(<?((?:[^()\s<>]|\([^()\s]{0,100}\)){1,1000})>?(?: "[^"]{0,200}")?\)/g;
const WIKI_LINK = /!?\[\[([^[\]|]{1,200})(?:\|([^[\]]{1,200}))?\]\]/g;
const AUTOLINK = /<((?:https?:|mailto:)[^\s<>]{1,1000})>/g;
const TAG = /<\/?(?:b|i|u|em|strong|span|font|small|sub|sup|kbd|mark|center)(?: [^<>]{0,300})?>/gi;
const BREAKING_TAG = /<\/?(?:br|hr|p|details|summary)(?: [^<>]{0,300})?\/?>|^<div[^<>]{0,300}>|<\/div>$/gi;
const STRIKING_TAG = /<\/?(?:del|s|strike)>/gi;
const STRONG = /(?<![\w/*])\*\*(?![\s/])((?:[^*]|\*(?!\*)){1,1000}?)(?<!\s)\*\*(?!\*)/g;
const STRONG_WORDS = /(?<!\w)__(?!\s)([^_]{0,300}[ :][^_]{0,300})__(?!\w)/g;
const EMPHASIS = /(?<=^|[\s(~])([*_])(?![\s*_./])([^*_]{1,300})(?<!\s)\1(?=$|[\s).,;:!?~])/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " ", "#39": "'" };

export function plainText(markdown: string): string {
  const line = oneLine(markdown.replace(/[\ufdd0\ufdd1]| \\$/gm, ""));
  if (!/[*_[<&\\]/.test(line)) return line;
  const kept: string[] = [];
  const plain = line
    .replace(KEPT, (span) => `\ufdd0${kept.push(span[0] === "\\" ? span[1] : span) - 1}\ufdd1`)
    .replace(WIKI_LINK, (_, target: string, label?: string) => (label ? `${label} (${target})` : target))
    .replace(LINK, (_, label: string, target: string) =>
      label === "" || label === target.replace(/^\.\//, "") ? label || target : `${label} (${target})`,
    )
    .replace(AUTOLINK, "$1")
    .replace(STRIKING_TAG, "~~")
    .replace(BREAKING_TAG, " ")
    .replace(TAG, "")
    .replace(/\*\*\*([^*]{1,300})\*\*\*/g, "$1")
    .replace(STRONG, "$1")
    .replace(STRONG_WORDS, "$1")
    .replace(EMPHASIS, "$2")
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (_, name: string) => ENTITIES[name]);
  return oneLine(plain).replace(HELD, (_, index: string) => kept[+index]);
}
