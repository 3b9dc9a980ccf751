/** Texts still hold their inline markup. Lines count from 1. */
export type Element = { line: number } & (
  | { type: "heading"; depth: number; text: string }
  | { type: "paragraph"; lines: string[] }
  | { type: "list"; items: Item[] /** Of a numbered one. */; start?: number }
  | { type: "table"; rows: { line: number; cells: string[] }[] }
  | { type: "code"; text: string }
  | { type: "rule" }
);

export interface Item {
  line: number;
  elements: Element[];
}
