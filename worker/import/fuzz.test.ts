import fc from "fast-check";
import { expect, test } from "vitest";
import { fileOf, fixture, imported, optMemStore } from "../testing/files.ts";

const SEEDS = [
  ...`MEMORY.md feedback_tests.md 2026-02-11-0930.md basic-memory-note.md chatgpt-list.txt claude-export.md dated-lines.txt
    memory.jsonl mem0.json notes.csv export-v1.md export-v1.json export-v1.csv`
    .split(/\s+/)
    .map(fixture),
  optMemStore(3)["LOG.txt"],
];
const SCRAPS = [
  ..."\n\n\n\"';,|*`[]{}<>#:\\\t\0\ufffd",
  "~~",
  "```",
  "---\n",
  "- ",
  "  ",
  "null",
  "03/04/2026",
  "9999-99-99",
  "0000-01-01",
  "<!--",
];

const mutated = fc
  .tuple(
    fc.constantFrom(...SEEDS),
    fc.array(fc.tuple(fc.nat(), fc.nat(30), fc.constantFrom("", ...SCRAPS)), { maxLength: 8 }),
  )
  .map(([seed, edits]) =>
    edits.reduce(
      (text, [at, length, scrap]) =>
        text.slice(0, at % (text.length + 1)) + scrap + text.slice((at % (text.length + 1)) + length),
      seed,
    ),
  );

test("no damaged file breaks a reader, and importing it twice adds nothing", () =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof({ weight: 9, arbitrary: mutated }, fc.uint8Array({ maxLength: 300 })),
      async (content) => {
        const { notebook, problems, notes, added } = await imported("file", content);
        for (const { message } of problems) expect(message).not.toMatch(/Reading this file failed/);
        for (const { text } of notes) expect(text.trim() !== "" && [...text].length <= 2000).toBe(true);
        expect(notes).toHaveLength(added);
        const lines = notebook.lines();
        await notebook.importFiles([fileOf("file", content)]);
        expect(notebook.lines()).toEqual(lines);
      },
    ),
    { numRuns: 3 * fc.readConfigureGlobal().numRuns },
  ));

/** Each @ becomes a word that no other line has. */
const SHAPES = [
  ...[
    "",
    "",
    "@",
    "@ and @.",
    "@:",
    "# @",
    "## @",
    "### @ (2026-01-02)",
    "**@**",
    "---",
    "===",
    "```",
    "> @",
    "> [!tip] @",
  ],
  ...[
    "- @",
    "- @:",
    "  - @",
    "    - @",
    "  @",
    "1. @",
    "- [ ] @",
    "  - [x] @",
    "- ~~@~~ @",
    "- ~~@~~ superseded @",
    "- @ ~~@~~ @",
  ],
  ...[
    "2026-01-02 @",
    "2026-01-02",
    "- [2026-01-02] @",
    "**Why:** @",
    "| @ | @ |",
    "|--|--|",
    "| @ | @ | @ |",
    "<!-- @",
    "@ -->",
  ],
  ...[
    "Sure! @:",
    "Let me know @",
    "note,date",
    "@,2026-01-02",
    '"@',
    "name: @",
    "#1 2026-01-02 @",
    "-",
    "[@]: @",
    "[^@]: @",
  ],
];

test("every word of a file is in a note, or its line is in the report", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...SHAPES), { minLength: 1, maxLength: 12, size: "max" }),
      async (shapes) => {
        let count = 0;
        const lines = shapes.map((shape) => shape.replaceAll("@", () => `Word${count++}x`));
        const { notes, skipped } = await imported("file", lines.join("\n"));
        const kept = notes
          .flatMap(({ text, section, source, origin }) => [text, section, source, origin])
          .join(" ");
        const lost = lines.filter(
          (line, index) =>
            !skipped.includes(index + 1) && line.match(/Word\d+x/g)?.some((word) => !kept.includes(word)),
        );
        expect(lost).toEqual([]);
      },
    ),
    { numRuns: 5 * fc.readConfigureGlobal().numRuns },
  ));
