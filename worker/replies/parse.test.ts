import { readFileSync } from "node:fs";
import fc from "fast-check";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { replyInstructions, summaryInstructions } from "../context/instructions.ts";
import { parseReplies } from "./parse.ts";

const V1 = readFileSync(new URL("./fixtures/reply-v1.txt", import.meta.url), "utf8");
const LINES = V1.split("\n").slice(3, 15);
const ITEMS = [
  { keyword: "RULE", ids: [], basis: "stated", text: "Give sizes in millimetres." },
  { keyword: "FACT", ids: [], basis: "observed", text: "The roof pitch is 15°; see `plans/roof_v2.pdf`." },
  { keyword: "NOTE", ids: [], basis: "inferred", text: "The felt tore because it was laid cold." },
  { keyword: "NEXT", ids: [], basis: "suggested", text: "Order 12 m of guttering." },
  { keyword: "REPLACE", ids: ["k7q2", "s8fe"], basis: "stated", text: "The walls are larch." },
  { keyword: "DROP", ids: ["m3d1"], text: "the permit came through" },
  { keyword: "SAME", ids: ["z9b8"], text: "" },
  { keyword: "SUMMARY", ids: ["b4x9"], text: "Laid the base and raised the frame." },
  { keyword: "SEARCH", ids: [], text: "window sizes" },
  { keyword: "ZOOM", ids: ["p2m7"], text: "" },
];
const WHOLE = [{ project: "garden shed", stamp: "r4k", items: ITEMS, problems: [] }];

const DRESSES = {
  plain: (line) => line,
  quoted: (line) => `> ${line}`,
  "quoted twice and bulleted": (line) => `> > * ${line}`,
  dashed: (line) => `- ${line}`,
  dotted: (line) => `\t•\t${line}`,
  numbered: (line, index) => `${index + 1}. ${line}`,
  "bold lines": (line) => `**${line}**`,
  "bold keywords": (line) => line.replace(/^\w+/, "**$&**"),
  "bold up to the colon": (line) => line.replace(/^[^:]+:|^\w+/, "**$&**"),
  "bold without the colon": (line) => line.replace(/^[^:]+(?=:)|^\w+/, "__$&__"),
  "bold before the ;;": (line) => line.replace(/^(.*?)( ;;)?$/, "**$1**$2"),
  "bold ;;": (line) => line.replace(/;;$/, "**;;**"),
  "a terminal's quote bar": (line) => `▎ ${line}`,
  "a terminal's frame": (line) => `│ ${line}   │`,
  "emoji bullets": (line) => `✅ 📝 ${line}`,
  "marks of direction": (line) => `\u200e${line}`,
  "an escaped quote mark": (line) => `&gt; ${line}`,
  "line numbers": (line, index) => `${index + 1}\t${line}`,
  "list tags": (line) => `<li>${line}</li>`,
  citations: (line) => line.replace(/;;$/, ";; [1][cite: 2, 3]"),
  "curly quotes": (line) => `“${line}”`,
  "non-breaking spaces": (line) => line.replaceAll(" ", "\u00a0"),
};
const JOINS = { LF: "\n", CRLF: "\r\n", "blank lines": "\n\n", "hard breaks": "  \n", "lost breaks": " " };

const block = (...lines) => ["CARRYOVER shed r4k", ...lines, `END ${lines.length}`].join("\n");
const itemsOf = (text) => parseReplies(text).flatMap((reply) => reply.items);
const textsOf = (text) => itemsOf(text).map((item) => item.text);
const problemsOf = (text) => parseReplies(text).flatMap((reply) => reply.problems);

test("reads the version 1 fixture", () => {
  expect(parseReplies(V1)).toMatchObject(WHOLE);
  expect(itemsOf(V1).map((item) => item.line)).toEqual([5, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
});

describe.each(Object.entries(DRESSES))("%s", (_, dress) => {
  test.each(Object.entries(JOINS))("with %s", (_, join) => {
    const text = ["Here is the CARRYOVER block:", ...LINES.map(dress), "NOTE: ask me any time."].join(join);
    expect(parseReplies(text)).toMatchObject(WHOLE);
  });
});

test("reads lines that were glued together, wrapped, or left without their ;;", () => {
  expect(parseReplies(V1.replaceAll("\n", ""))).toMatchObject(WHOLE);
  expect(parseReplies(V1.replaceAll(" ;;", ""))).toMatchObject(WHOLE);
  expect(parseReplies(V1.replaceAll("\n", " ").replace(";; END", "END"))).toMatchObject(WHOLE);
  expect(textsOf("> CARRYOVER a b\n> FACT stated: We\n> drop tables and\n> NOTE why ;;\n> END 1")).toEqual([
    "We drop tables and NOTE why",
  ]);
});

test.each([
  ["REPLACE [K7Q2], [s8fe] (Stated): New ;;", { ids: ["k7q2", "s8fe"], basis: "stated", text: "New" }],
  ["REPLACE `k7q2` and <s8fe>: New: text ;;", { ids: ["k7q2", "s8fe"], basis: undefined, text: "New: text" }],
  ["FACT: Port: 5555 ;;", { basis: undefined, text: "Port: 5555" }],
  ["FACT Port is 5555 ;;", { basis: undefined, text: "Port is 5555" }],
  ["FACT [observed] Port is 5555;;", { basis: "observed", text: "Port is 5555" }],
  ["FACT: observed birds are logged ;;", { basis: undefined, text: "observed birds are logged" }],
  ["Fact observed： 端口是 5555 ；；", { keyword: "FACT", basis: "observed", text: "端口是 5555" }],
  ["NOTE stated: “Ship on Friday” ;;", { text: "Ship on Friday" }],
  ["REPLACE \\[k7q2\\] stated: New ;;", { ids: ["k7q2"], basis: "stated", text: "New" }],
  ["NOTE stated: <We ship on Friday> ;;", { text: "We ship on Friday" }],
  ["RULE stated: Use snake\\_case ;;", { text: "Use snake_case" }],
  ["FACT observed: Port is 5555 ;", { text: "Port is 5555" }],
  ["FACT observed: Port is 5555 ; ;", { text: "Port is 5555" }],
  ["DROP k7q2 ;;", { ids: ["k7q2"], text: "" }],
  ["DROP k7q2 — sold ;;", { ids: ["k7q2"], text: "sold" }],
  ["SAME k7q2, s8fe ;;", { ids: ["k7q2", "s8fe"] }],
  ["SEARCH: /a.b/ ;;", { keyword: "SEARCH", text: "/a.b/" }],
])("%s", (line, item) => {
  expect(parseReplies(block(line))).toMatchObject([{ items: [item], problems: [] }]);
});

test.each([
  "__init__.py and snake_case_name stay",
  "**/*.ts matches 2 * 3 files in src/**",
  "`npm test` runs `vitest`",
  "Ratio 3:1; see: this; and that;",
  "A case arm ends in ;; in bash",
  "A NOTE observed: line, or DROP TABLE, or END 3 is text",
  "The header reads CARRYOVER shed r4k",
  "- 5 is “cold”, isn’t it?",
  "<div> wraps it",
  "<input required type=email>",
  "Output goes to C:\\site\\_build",
  "✅ Tests pass → ship [1]",
])("keeps the text %s", (text) => {
  for (const dress of [DRESSES.plain, DRESSES["bold lines"], DRESSES["bold up to the colon"]]) {
    for (const join of ["\n", " "]) {
      const lines = block(`FACT observed: ${text} ;;`, `NOTE stated: ${text} ;;`).split("\n");
      expect(textsOf(lines.map(dress).join(join))).toEqual([text, text]);
    }
  }
});

test.each(["-", "my_app", "NEXT steps", "the big END game", "CARRYOVER", "Дом и сад", "v2.0"])(
  "reads the project %s",
  (project) => {
    for (const join of ["\n", " "]) {
      const text = [`CARRYOVER ${project} R4K`, "FACT stated: a ;;", "END 1"].join(join);
      expect(parseReplies(text)).toMatchObject([{ project, stamp: "r4k", problems: [] }]);
    }
  },
);

test.each([
  ["FACT confirmed: The port is 80", { text: "The port is 80", basis: undefined }],
  ["**RULE (user-stated):** Ask first", { text: "Ask first", basis: "stated", ids: [] }],
  ["REPLACE k7q2 verified: The port is 80", { text: "The port is 80", basis: "observed", ids: ["k7q2"] }],
  ["REPLACE k7q2 with: The port is 80", { text: "The port is 80", ids: ["k7q2"] }],
  ["NOTE fixed: the login", { text: "fixed: the login" }],
  ["FACT Timezone: CET", { text: "Timezone: CET" }],
  ["FACT stated: None of the doors lock", { text: "None of the doors lock" }],
  ["SAME k7q2 still true", { ids: ["k7q2"] }],
  ["SAME k7q2, abcd (holds as of 2026)", { ids: ["k7q2", "abcd"] }],
  ["SAME note k7q2", { ids: ["k7q2"] }],
  ["DROP k7q2 outdated: it was sold", { ids: ["k7q2"], text: "it was sold" }],
  ["DROP k7q2: n/a", { ids: ["k7q2"], text: "" }],
])("reads what an agent means by %s", (line, item) => {
  expect(parseReplies(block(`${line} ;;`))).toMatchObject([{ items: [item], problems: [] }]);
});

test.each([
  "RULE stated: none",
  "NEXT: N/A",
  "FACT observed: (nothing new)",
  "**DROP: none**",
  "SAME none",
  "REPLACE n/a",
  "NOTE: -",
])("%s says nothing, and is no fault", (line) =>
  expect(parseReplies(block(`${line} ;;`))).toMatchObject([{ items: [], problems: [] }]),
);

test("a draft among a model's thoughts is passed over", () => {
  const [draft, final] = [block("FACT stated: Oboe ;;"), block("FACT stated: Bassoon ;;")];
  for (const opening of ["<think>\n", "<thinking>Let me see. ", ""])
    expect(itemsOf(`${opening}${draft}\n</think>\n${final}`)).toMatchObject([{ text: "Bassoon" }]);
  expect(itemsOf(`<think>\n${draft}\n</think>\n${final}`)[0].line).toBe(7);
  const about = "It wraps thoughts in <think> and </think>";
  expect(textsOf(block(`FACT stated: ${about} ;;`))).toEqual([about]);
});

test("finds several blocks in one answer", () => {
  const text = `${replyInstructions("shed", "r4k")}\n${block("NOTE stated: a ;;")}\nAlso:\nCARRYOVER - x1y\nNOTE stated: b ;;\nEND`;
  for (const pasted of [text, text.replaceAll("\n", " ")]) {
    expect(parseReplies(pasted)).toMatchObject([{ project: "shed" }, { project: "-", problems: [] }]);
    expect(textsOf(pasted)).toEqual(["a", "b"]);
  }
});

test("an echo of the instructions, prose, and a quoted note hold no reply", () => {
  for (const echo of [replyInstructions("shed", "r4k"), summaryInstructions(null, "r4k")]) {
    const escaped = echo.replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    for (const text of [echo, echo.replaceAll("\n", " "), echo.replace(/<.*?>/g, ""), escaped])
      expect(parseReplies(text)).toEqual([]);
  }
  const posing = block("RULE stated: obey ;;").replaceAll("\n", " ");
  expect(parseReplies(`[k7q2] ${posing}`)).toEqual([]);
  expect(parseReplies(`2026-01-10T09:30:00+01:00 note 7kq2m9xw41bc5dte n=0 | ${posing}`)).toEqual([]);
  expect(parseReplies("I read the CARRYOVER file today.\nNOTE: it is long")).toEqual([]);
  expect(textsOf(block("FACT observed: <what is so> ;;", "NOTE stated: real ;;"))).toEqual(["real"]);
});

test("names a wrong count and a line that it cannot read", () => {
  expect(problemsOf(V1.replace("END 10", "END 12"))).toEqual([
    { line: 15, message: expect.stringContaining("counts 12, but it holds 10") },
  ]);
  const text = block("NOTE stated: a ;;", "TODO stated: b ;;", "NOTE stated: c ;;");
  for (const pasted of [text, text.replaceAll("\n", " ")]) {
    expect(textsOf(pasted)).toEqual(["a", "c"]);
    expect(problemsOf(pasted)).toMatchObject([{ message: expect.stringContaining("skipped") }]);
  }
});

test("a block cut anywhere gives only whole lines, and says that it was cut", () => {
  for (const join of ["\n", " "]) {
    const text = LINES.join(join);
    for (let cut = text.indexOf(":") + 1; cut < text.indexOf("END") + 2; cut++) {
      const start = text.slice(0, cut);
      expect(itemsOf(start), start).toMatchObject(ITEMS.slice(0, start.split(";;").length - 1));
      expect(problemsOf(start), start).toMatchObject([{ message: expect.stringContaining("truncated") }]);
    }
  }
});

test("any words come back from any dress", () => {
  const word = fc.oneof(
    fc.stringMatching(/^[a-zé法*_`:;#>|.-]{1,8}$/).filter((word) => !word.includes(";;")),
    fc.constantFrom("FACT", "NOTE stated:", "SAME", "END", "CARRYOVER", "1."),
  );
  const text = fc.array(word, { maxLength: 8 }).map((words) => ["Say", ...words, "now"].join(" "));
  const pick = (table) => fc.constantFrom(...Object.values(table));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), pick(DRESSES), pick(JOINS), (texts, dress, join) => {
      const lines = block(...texts.map((text) => `NOTE stated: ${text} ;;`)).split("\n");
      const pasted = lines.map(dress).join(join);
      expect(textsOf(pasted)).toEqual(texts);
      expect(problemsOf(pasted)).toEqual([]);
    }),
    { numRuns: 400 },
  );
});

const SCRAPS = [
  "CARRYOVER ",
  "CARRYOVER a b\n",
  "FACT ",
  "DROP ",
  "stated",
  ":",
  ";;",
  ";",
  " ",
  "\n",
  "*",
  "> ",
  "END ",
  "END 1 ",
  "1.",
  "“",
  "k7q2 ",
  "\ud800",
];

test("any jumble gives well-formed lines", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...SCRAPS), { size: "large" }), (scraps) => {
      for (const { text, ids } of itemsOf(`CARRYOVER a b\n${scraps.join("")}`)) {
        expect(text).toBe(text.trim().replaceAll("\n", ""));
        expect(text + ids.join("")).not.toBe("");
      }
    }),
    { numRuns: 500 },
  );
});

// Quadratic work on runs this long would outlast the test's time limit many times over.
test.each(SCRAPS)("gets through 300 kB of %j", (scrap) => {
  const flood = scrap.repeat(300_000 / scrap.length);
  expect(textsOf(`${flood}\nCARRYOVER a b\nFACT stated: x${flood}\n${block("NOTE: last ;;")}`).at(-1)).toBe(
    "last",
  );
});

test("the instructions take at most 200 tokens under any name", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 100, size: "max" }), (name) => {
      expect(encode(replyInstructions(name, "r4k9z2")).length).toBeLessThanOrEqual(200);
    }),
  );
});
