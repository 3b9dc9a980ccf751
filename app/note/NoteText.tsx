import "./note.css";
import { type ComponentChildren, Fragment, h, type JSX } from "preact";

/** Start and end offsets into the text, in order and apart. */
export type Ranges = readonly (readonly [number, number])[];

interface Props {
  text: string;
  ranges?: Ranges;
  /** For a line inside a control: a block of code is set like any code, and nothing is a link. */
  inline?: boolean;
  /** An element around it, in which the words choose their own direction. */
  as?: "p" | "div" | "span" | "s" | "bdi";
  class?: string;
}

/** Chinese and Japanese put no space after an address. */
const IN_ADDRESS = /[^\s<>"`()\u3000-\u9fff\uff00-\uffef]|(?<=[/=\u3040-\u9fff])[\u3040-\u9fff]/.source;
/** Only web addresses become links. Brackets belong to one in pairs, and closing punctuation belongs to the sentence. */
const ADDRESS = String.raw`https?://(?:${IN_ADDRESS}|\((?:${IN_ADDRESS})*\))+(?<![.,;:!?*'’”»\]}،])`;
const MARKUP = new RegExp(
  [
    /^ *(?<fence>`{3,}|~{3,})[^`~\n]*\n(?<block>[\s\S]*?)(?:\r?\n *\k<fence>[`~]* *$\r?\n?|(?![\s\S]))/
      .source,
    /(?<!`)(?<ticks>`+)(?!`)(?<code>.+?)(?<!`)\k<ticks>(?!`)/.source,
    `\\[(?<label>[^[\\]\\n]+)\\]\\((?<target>${ADDRESS})(?: "[^"\\n]*")?\\)`,
    `(?<address>${ADDRESS})`,
  ].join("|"),
  "dgim",
);

/** A person's words, with their code, their links and what a search matched. All else stays text. */
export function NoteText({ text, ranges = [], inline, as: Around, ...around }: Props): JSX.Element {
  const parts: ComponentChildren[] = [];
  let from = 0;
  for (const { 0: whole, index, groups = {}, indices } of text.matchAll(MARKUP)) {
    const href = groups.target ?? groups.address;
    if (href && (inline || !URL.canParse(href))) continue;
    const { block, code, label, address } = indices?.groups ?? {};
    const inner = highlighted(text, ...(block ?? code ?? label ?? address), ranges);
    parts.push(
      highlighted(text, from, index, ranges),
      href ? (
        // A label must not hide where it leads.
        <a href={href} target="_blank" rel="noopener noreferrer" data-host={label && new URL(href).host}>
          {inner}
        </a>
      ) : (
        <code class={block && !inline ? "note-code block" : "note-code"} dir="ltr">
          {inner}
        </code>
      ),
    );
    from = index + whole.length;
  }
  parts.push(highlighted(text, from, text.length, ranges));
  return Around ? h(Around, { ...around, dir: "auto" }, parts) : h(Fragment, null, parts);
}

function highlighted(text: string, from: number, to: number, ranges: Ranges): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = from;
  for (const range of ranges) {
    const [start, end] = [Math.max(done, range[0]), Math.min(to, range[1])];
    if (start >= end) continue;
    parts.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return [...parts, text.slice(done, to)];
}
