/** The options and the context of a decision hold only together with what was decided. */
import { comparedWords, shareIn } from "../likeness.ts";
import { hasWords } from "../reading.ts";
import { textOf } from "./blocks.ts";
import { NUMBERED, namesRules, type Section } from "./sections.ts";

const DECISION =
  /d[eé]cisi[oó]ne?(?!s)|decisão|decyzj[ai]|entscheidung(?!en)|besluit(?!en)|решени[ея]|[决決][定策]|결정/i;
const DECISION_FIELD = /^\W*(?:decision|chosen option|status\W+superseded)\b\**(?:[:：]|(?<=superseded))/im;

export function isDecisionRecord(section: Section): boolean {
  const { heading, children } = section;
  if (children.length > 1 && /^ADR\W{0,2}\d/i.test(titleOf(section))) return true;
  // A file with rules of its own holds more than one decision.
  if (children.map(titleOf).some(namesRules)) return false;
  if (children.filter((child, at) => decides(child, children[at - 1])).length === 1) return true;
  // In any language, a numbered record opens with its status, in one word.
  const [first] = children;
  const status = first?.blocks.length === 1 ? textOf(first.blocks) : "";
  if (children.length > 1 && NUMBERED.test(titleOf(section)) && /^\p{L}+\.?$/u.test(status)) return true;
  if (/^superseded/i.test(status) && /^status\W*$/i.test(titleOf(first))) return true;
  return (
    heading !== undefined && openingsOf(section).filter((line) => DECISION_FIELD.test(line)).length === 1
  );
}

function decides(section: Section, above?: Section): boolean {
  const [title, [first], options] = [titleOf(section), section.blocks, above?.blocks.at(-1)];
  if (!DECISION.test(title)) return false;
  // Chinese, Japanese and Korean have no plural, so beyond the Latin script a list is several decisions.
  if (!hasWords(title.replace(DECISION, "").replace(/ outcome/i, "")))
    return first?.type === "paragraph" || /[a-z]/i.test(title);
  // Under a longer heading, it shows by naming one of the options above it.
  if (first?.type !== "paragraph" || options?.type !== "list") return false;
  const said = comparedWords(textOf([first]));
  return options.items.some(({ blocks }) => shareIn(said, comparedWords(textOf(blocks))) >= 0.5);
}

function openingsOf({ blocks }: Section): string[] {
  return blocks
    .slice(0, 20)
    .flatMap((block) =>
      block.type === "list" ? block.items.slice(0, 20).flatMap((item) => item.blocks) : block,
    )
    .flatMap((block) => (block.type === "paragraph" ? block.lines.slice(0, 20) : []))
    .map((line) => line.slice(0, 40));
}

function titleOf({ heading }: Section): string {
  return heading?.text ?? "";
}
