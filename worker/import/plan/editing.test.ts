/** Files are edited at random and imported again. Every word is in one line only, so it shows what a text descends from. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileOf, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const word = (n) => `_${n}_`.replace(/\d/g, (digit) => "abcdefghij"[digit]).replaceAll("_", "u");

function firstVersion() {
  let count = 0;
  const next = () => word(count++);
  const lines = Array.from({ length: 9 }, (_, index) => ({
    name: `N${next()}`,
    words: [next(), next(), next(), next()],
    group: Math.floor(index / 3),
  }));
  const groups = ["bullets", "steps", "led"].map((form) => ({ form, heading: next(), project: "shop" }));
  return { lines, groups, next };
}

const asMarkdown = ({ lines, groups }) =>
  groups
    .map(({ form, heading }, group) => {
      const items = lines
        .filter((line) => line.group === group)
        .map(({ words }, at) => `${form === "steps" ? `${at + 1}.` : "-"} ${words.join(" ")}\n`);
      return `## ${heading}\n\n${form === "led" && items.length > 0 ? "Mind these:\n" : ""}${items.join("")}`;
    })
    .join("\n");
const asCsv = ({ lines, groups }) =>
  `name,notes,extra,section,project\n${lines
    .map(({ name, words: [extra, ...words], group }) => [
      name,
      words.join(" "),
      extra,
      groups[group].heading,
      groups[group].project,
    ])
    .join("\n")}`;

const EDITS = {
  reword: (file, line, n) => line.words.splice(n % line.words.length, 1, file.next()),
  rewrite: (file, line) => Object.assign(line, { words: line.words.map(file.next) }),
  lengthen: (file, line) => line.words.push(file.next(), file.next()),
  shorten: (_, line) => line.words.length > 3 && line.words.pop(),
  move: (_, line, n) => Object.assign(line, { group: n % 3 }),
  reorder: (file, line, n) => file.lines.splice(n % 9, 0, ...file.lines.splice(file.lines.indexOf(line), 1)),
  remove: (file, line) => file.lines.splice(file.lines.indexOf(line), 1),
  add: (file, { group }) =>
    file.lines.push({ name: `N${file.next()}`, words: [0, 1, 2, 3].map(file.next), group }),
  merge: (file, line, n) => {
    const other = file.lines[n % file.lines.length];
    if (other === line) return;
    Object.assign(other, {
      words: [...other.words, ...line.words],
      isHidden: other.isHidden || line.isHidden,
    });
    EDITS.remove(file, line);
  },
  renameHeading: (file, { group }) => Object.assign(file.groups[group], { heading: file.next() }),
  changeForm: (file, { group }, n) =>
    Object.assign(file.groups[group], { form: ["bullets", "steps", "led"][n % 3] }),
  changeProject: (file, { group }) => Object.assign(file.groups[group], { project: "farm" }),
};
const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(20), fc.nat(20));
const hiding = fc.tuple(fc.constantFrom("private", "erase"), fc.nat(8));

/** The last group has a file of its own, so lines also move between files. */
const asFolder = ({ lines, groups }) =>
  [(group) => group < 2, (group) => group === 2].map((isHere, at) =>
    fileOf(`shop/notes-${at}.md`, asMarkdown({ groups, lines: lines.filter(({ group }) => isHere(group)) })),
  );

describe.each([
  ["CLAUDE.md", (file) => [fileOf("shop/CLAUDE.md", asMarkdown(file))]],
  ["people.csv", (file) => [fileOf("shop/people.csv", asCsv(file))]],
  ["a folder", asFolder],
])("%s", (name, filesOf) => {
  // fixtures/earlier-*.txt are the logs that the last release made of the first version.
  test.each(filesOf === asFolder ? ["today"] : ["today", "earlier"])(
    "first imported %s, keeps its privacy and its truths through any edit",
    (when) =>
      fc.assert(
        fc.asyncProperty(
          fc.array(hiding, { maxLength: 2 }),
          fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 1, maxLength: 2 }),
          fc.boolean(),
          async (hidings, rounds, isAnotherOpen) => {
            const file = firstVersion();
            const notebook = testNotebook({ now: "2027-02-01T12:00:00Z" });
            const bring = (project) =>
              notebook.importFiles(filesOf(file), {
                locations:
                  filesOf === asFolder
                    ? Object.fromEntries(filesOf(file).map(({ name }) => [name, { path: `/${name}` }]))
                    : {},
                project,
                projectIsDefault: true,
                retractGone: true,
              });
            if (when === "today") await bring("shop");
            else await notebook.importFiles([fileOf(`earlier-${name}.txt`)]);
            const secret = new Set();
            for (const [how, at] of hidings) {
              const note = (await notesIn(notebook)).find(({ text }) =>
                text.includes(file.lines[at].words[0]),
              );
              if (!note) continue;
              for (const line of file.lines) line.isHidden ||= note.text.includes(line.words[0]);
              await (how === "erase" ? notebook.erase(note.id) : notebook.edit(note.id, { private: true }));
            }
            const open = new Set(file.lines.flatMap(({ isHidden, words }) => (isHidden ? [] : words)));

            for (const edits of rounds) {
              const before = (await notesIn(notebook)).filter(({ status }) => status === "current");
              for (const [kind, at, n] of edits) {
                EDITS[kind](file, file.lines[at % file.lines.length], n);
                for (const { isHidden, words } of file.lines)
                  for (const each of words) isHidden ? open.has(each) || secret.add(each) : open.add(each);
              }
              for (const { isHidden, words } of file.lines)
                for (const each of words) if (isHidden && !open.has(each)) secret.add(each);
              await bring(isAnotherOpen ? "other" : "shop");

              const told = JSON.stringify((await notebook.notes()).notes);
              expect([...secret].filter((each) => told.includes(each))).toEqual([]);
              const current = (await notesIn(notebook)).filter(({ status }) => status === "current");
              for (const { words, isHidden } of file.lines) {
                const holders = current.filter(({ text }) => words.every((each) => text.includes(each)));
                expect(holders.length, words.join(" ")).toBeLessThanOrEqual(1);
                if (!isHidden && before.some(({ text }) => words.every((each) => text.includes(each))))
                  expect(holders, words.join(" ")).toHaveLength(1);
              }
              if (hidings.length === 0) expect(current.filter((note) => note.private)).toEqual([]);
              const lines = notebook.lines();
              await bring("shop");
              expect(notebook.lines()).toEqual(lines);
            }
          },
        ),
        { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 2) },
      ),
  );
});
