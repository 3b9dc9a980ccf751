/** Secretlint's recommended rules, run on a string. Its own runner is made for files, and does not answer at once. */
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

type Range = [start: number, end: number];

let found: Range[] = [];
const context = {
  createTranslator: () => () => "",
  // A comment in a note cannot turn the check off.
  ignore() {},
  report: ({ range }: { range: Range }) => found.push(range),
};
const scanners = rules.map((rule) => rule.create(context as never, {}));

export function findTokens(content: string): Range[] {
  found = [];
  for (const { file } of scanners) file?.({ content, contentType: "text" } as never);
  return found;
}
