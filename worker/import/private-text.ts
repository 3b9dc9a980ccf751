/** What an author marked as private comes in as private notes. */
import { NO } from "./flags.ts";
import { fenceTracker } from "./markdown/fences.ts";
import type { FileNote } from "./reading.ts";

const NAMES = "private|confidential|sensitive";
export const MAY_BE_PRIVATE = new RegExp(NAMES, "i");
const TAG = new RegExp(`(\`[^\`]*\`)|<(/?)(?:${NAMES})(?: [^<>]{0,100})?>`, "gi");
const ANY_TAG = new RegExp(`<(?:${NAMES})\\b|private:: |\\[!private\\]`, "i");
/** `<!-- private -->`, and what closes it. */
const COMMENT = new RegExp(
  `\`[^\`]*\`|<!--\\s*(/|end[ :-]|begin[ :-]|start[ :-])?\\s*(?:${NAMES})([ :-](?:end|begin|start))?\\s*-->`,
  "gi",
);
/** As a line's label, a lead-in or a table's column. */
const FIELD = new RegExp(`^\\((?:${NAMES})\\)|(?:^|[;:.-] )(?:${NAMES})[:：]\\s([^;\\n]*)`, "im");
const LABEL = /`[^`]*`|(?:^| )(\[private\](?!\()|#private(?![\w/-])|\(private\)(?=\W*$))/gim;
const CALLOUT = /^\s*>\s*\[!private\]/i;
const PROPERTY = /^\s+private:: true/i;
const HIDING = "(?:priv(?:ate?|é|ado)|confidential|sensitive|vertraulich)";
/** The word alone, or set apart by a sign. "Private methods" is about code. */
const PRIVATE = new RegExp(
  [
    `^\\W*(?:personal\\W+(?:and )?)?(?:${HIDING}\\W*(?:and )?){1,2}(?:personal|(?:\\w+ )?notes?|info\\w*|stuff|things|matters|details)?\\W*$`,
    `^\\W*${HIDING}(?::| [-–—/]) |(?::| [-–—/]) ${HIDING}\\W*$|[[(#](?:private|confidential)(?![\\w -])`,
    "\\w\\W+(?:do not|don['’]t|never) share\\W*$|\\bnot for (?:sharing|agents)\\b",
  ].join("|"),
  "i",
);
const OVER = "outdated|obsolete|superseded|deprecated|archived|retired|no longer (?:true|valid)";
const RETIRED = new RegExp(
  `^\\W*(?:(?:${OVER})(?: \\w+)?|archive)(?:\\W*| ?[(/–—-].*)$|[[(](?:${OVER})[\\])]$|^~~[^~]+~~`,
  "i",
);

export function marksOfHeading(text: string): { private: boolean; struck: boolean } {
  return { private: PRIVATE.test(text), struck: RETIRED.test(text) };
}

/** Takes the tags out, and gives the test of whether some lines held private words. A tag that is never closed hides the rest. */
export function takePrivateLines(lines: string[]): (span: { line: number; last: number }) => boolean {
  const inFence = fenceTracker();
  const hidden = new Uint8Array(lines.length + 1);
  let [depth, inCallout, bullet] = [0, false, 0];
  for (const [index, whole] of lines.entries()) {
    const line = inFence(whole) ? "" : whole.includes("<!--") ? withCommentsAsTags(whole) : whole;
    let [isHidden, from] = [false, 0];
    const rest = line.replace(TAG, (tag, code, closes, at) => {
      if (code) return tag;
      isHidden ||= depth > 0 && at > from;
      [depth, from] = [Math.max(0, depth + (closes ? -1 : 1)), at + tag.length];
      return "";
    });
    if (line !== "") lines[index] = rest;
    inCallout = CALLOUT.test(line) || (inCallout && line.trimStart().startsWith(">"));
    if ((isHidden || inCallout || (depth > 0 && whole.length > from)) && lines[index].trim() !== "")
      hidden[index + 1] = 1;
    // Logseq sets a property below the line that it is about.
    if (/^\s*- /.test(line)) bullet = index + 1;
    if (PROPERTY.test(line)) hidden[bullet] = 1;
  }
  return ({ line, last }) => hidden.subarray(line, last + 1).includes(1);
}

/** For a tag that is still in a note's text, as in a cell, or at the end of a line. Says whether a label or a heading hid it. */
export function takePrivateMarks(draft: FileNote): boolean {
  let isLabelled =
    draft.private === true && (draft.section ?? "").split(" › ").some((each) => PRIVATE.test(each));
  if (ANY_TAG.test(`${draft.section} ${draft.remark}`)) draft.private = true;
  for (const key of ["lead", "text"] as const) {
    const said = draft[key] ?? "";
    if (!MAY_BE_PRIVATE.test(said)) continue;
    const field = FIELD.exec(`${said} `.replace(/```[\s\S]*?```/g, ""));
    if (field && !NO.test(field[1]?.trim() || "yes")) isLabelled = draft.private = true;
    const text = withCommentsAsTags(said)
      .replace(TAG, (_, code = "") => code)
      .replace(LABEL, (whole, label, at, all) => {
        // Within a sentence, as in "Use #private fields", it may be one of its words.
        const isWord = label?.[0] === "#" && at > 0 && /^ \p{L}/u.test(all.slice(at + whole.length));
        if (isWord) isLabelled = draft.private = true;
        return label && !isWord ? "" : whole;
      });
    if (text !== said) Object.assign(draft, { [key]: text.trim(), private: true });
  }
  return isLabelled;
}

export function hasPrivateMark(text: string): boolean {
  const draft: FileNote = { text, line: 0 };
  takePrivateMarks(draft);
  return draft.private === true;
}

/** One that follows words on its line is about those words. */
function withCommentsAsTags(line: string): string {
  const tagged = line.replace(COMMENT, (whole, before = "", after = "") =>
    whole[0] === "`" ? whole : /\/|end/i.test(before + after) ? "</private>" : "<private>",
  );
  const [, bullet, words] =
    (tagged !== line && /^(\s*(?:[-*+] |\d+\. |#+ )?)(.*\S)\s*<private>\s*$/.exec(tagged)) || [];
  return words ? `${bullet}<private>${words}</private>` : tagged;
}
