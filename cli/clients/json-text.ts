/**
 * Edits JSON with comments in place, so that taking an entry out gives back the bytes from before it was put in.
 * jsonc-parser's own `modify` reformats the neighbours, and drops the comments beside what it removes.
 */
import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parse,
  parseTree,
  stripComments,
} from "jsonc-parser";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

export function parseJson(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value = parse(text, errors, LENIENT) ?? (nodeAt(text, []) ? null : {});
  if (errors.length > 0) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`it is not valid JSON, at line ${line}`);
  }
  if (nodeAt(text, [])?.type === "object" || !nodeAt(text, [])) return value;
  throw new Error("it does not hold a JSON object");
}

/** Makes what is missing on the way. An index of -1 adds to the end of a list. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  if (!nodeAt(text, [])) return withValue(`${text}${/[^\n]$/.test(text) ? eol : ""}{}${eol}`, path, value);
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const [old, parent] = [nodeAt(text, path), nodeAt(text, above)];
  if (old) return splice(text, old.offset, endOf(old), JSON.stringify(value));
  if (!parent) return withValue(text, above, key === -1 ? [value] : { [key]: value });
  if (parent.type !== (key === -1 ? "array" : "object"))
    throw new Error(`its "${above.join(".")}" is not ${key === -1 ? "a list" : "an object"}`);

  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", parent.offset) + 1))?.[0] ?? "";
  const entry = `\n${key === -1 ? "" : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, step)}`;
  const indented = entry.replaceAll("\n", eol + outer + step);
  const [last, close] = [parent.children?.at(-1), endOf(parent) - 1];
  const at = text.slice(0, close).trimEnd().length;
  if (!last)
    return splice(text, at, at, indented + (text.slice(at, close).includes("\n") ? "" : eol + outer));
  if (commaIn(text, endOf(last), close) >= 0) return splice(text, at, at, `${indented},`);
  return splice(splice(text, at, at, indented), endOf(last), endOf(last), ",");
}

export function without(text: string, path: JSONPath): string {
  const found = nodeAt(text, path) as Node;
  const node = found.parent?.type === "property" ? found.parent : found;
  const parent = node.parent as Node;
  const siblings = parent.children ?? [];
  const [before, after] = [-1, 1].map((step): Node | undefined => siblings[siblings.indexOf(node) + step]);
  const next = commaIn(text, endOf(node), after?.offset ?? endOf(parent));
  const previous = next < 0 && before ? commaIn(text, endOf(before), node.offset) : -1;
  const rest = next < 0 ? text.slice(endOf(node)) : splice(text, next, next + 1, "").slice(endOf(node));
  const head = (previous < 0 ? text : splice(text, previous, previous + 1, "")).slice(
    0,
    node.offset - (previous < 0 ? 0 : 1),
  );
  // A line comment before it still needs its line's end.
  const endsInComment = stripComments(`${head.trimEnd()}}`).at(-1) !== "}";
  return (endsInComment && !/^\s*\n/.test(rest) ? head : head.trimEnd()) + rest;
}

/** Holds nothing, not even a comment. */
export function isBlank(text: string, path: JSONPath): boolean {
  const node = nodeAt(text, path);
  return node !== undefined && /^[[{]\s*[\]}]$/.test(text.slice(node.offset, endOf(node)));
}

export function has(text: string, path: JSONPath): boolean {
  return nodeAt(text, path) !== undefined;
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], LENIENT);
  return root && findNodeAtLocation(root, path);
}

/** Between two values stand only space, comments and a comma. */
function commaIn(text: string, from: number, to: number): number {
  const before = /^(?:\s|\/\/[^\n]*\n|\/\*(?:(?!\*\/)[\s\S])*\*\/)*(?=,)/.exec(text.slice(from, to));
  return before ? from + before[0].length : -1;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, from: number, to: number, inserted: string): string {
  return text.slice(0, from) + inserted + text.slice(to);
}
