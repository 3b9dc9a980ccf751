import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { linesOf, packRows } from "../rows.ts";
import { formatDocument, parseDocument } from "./document.ts";
import { importedId, replyId, textHalf, variantId } from "./ids.ts";
import { parseLine } from "./parse.ts";
import { formatLine, notePairs } from "./spell.ts";

const STAMP = "2026-01-10T09:30:00.000+01:00";
const ID = "7kq2m9xw41bc5dte";
const AWKWARD = [
  ...'\n\r\t\0 |=\\"!,nu{}\u2028\u2029\u0085\u00a0\u3000\ufeff\ufffd\u0301\u0303\u0338\u2000é😀한',
  "\ud800",
  "\udc00",
  " | ",
  "\\u{41}",
  "\u1161",
];
const anyText = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", minLength: 1, maxLength: 1 })),
  minLength: 1,
});
const noteLine = (text, attributes = {}) => formatLine(STAMP, "note", ID, notePairs(0, attributes), text);
const read = (text) => parseDocument(text.split(/\r\n|\r|\n/));

describe("the line format", () => {
  it("gives any text and attribute back, through a file that an editor saved again", async () => {
    await fc.assert(
      fc.asyncProperty(anyText, anyText, async (text, section) => {
        const line = noteLine(text, { section, source: text });
        const bytes = new TextEncoder().encode(
          formatDocument([line]).join("").normalize("NFD").replaceAll("\n", " \r\n"),
        );
        const { records, problems } = await read(new TextDecoder().decode(bytes));
        expect(problems).toEqual([]);
        expect(records).toMatchObject([
          {
            line,
            text: text.normalize("NFC"),
            attributes: { section: section.normalize("NFC"), source: text.normalize("NFC") },
          },
        ]);
      }),
      { numRuns: 3000 },
    );
  });

  it("reads as a person would write it", () => {
    expect(noteLine("Public API is REST | v2", { kind: "decision", section: "Dev setup" })).toBe(
      `${STAMP} note ${ID} n=0 kind=decision section="Dev setup" | Public API is REST | v2`,
    );
  });

  it("keeps unknown records and attributes, and withholds a note that it cannot understand", () => {
    expect(parseLine(`${STAMP} reminder ${ID} due=soon | later`).type).toBe("unknown");
    expect(parseLine(`${STAMP} note ${ID} n=3 mood="very good!" | a`)).toMatchObject({
      n: 3,
      attributes: { withheld: false },
    });
    expect(parseLine(`${STAMP} note ${ID} n=3 !audience=me | a`).attributes.withheld).toBe(true);
  });

  it.each([
    ["hello world", /start with a time/],
    [`2026-02-30T00:00:00Z note ${ID} | a`, /start with a time/],
    [`${STAMP} note abc | a`, /its id/],
    [`${STAMP} note ${ID} n=0`, /no text/],
    [`${STAMP} note ${ID} n=x | a`, /whole number/],
    [`${STAMP} note ${ID} at=yesterday | a`, /not a date/],
    [`${STAMP} note ${ID} section="open | a`, /name=value/],
    [`${STAMP} mark ${ID} value=yes`, /lacks “key”/],
  ])("names what is wrong with %s", (line, cause) => {
    expect(() => parseLine(line)).toThrow(cause);
  });
});

describe("a log as a file", () => {
  const text = formatDocument([noteLine("b"), noteLine("a")]).join("");

  it("shows a cut at any place", async () => {
    for (let length = 25; length < text.length - 1; length++) {
      const { fault, records } = await read(text.slice(0, length));
      expect(fault).toBe("truncated");
      for (const { line } of records) expect(text).toContain(`${line}\n`);
    }
  });

  it("refuses a foreign file and a newer format", async () => {
    expect((await read("# Memory\n")).fault).toBe("foreign");
    expect((await read(text.replace("version=1", "version=2"))).fault).toBe("newer");
  });

  it("reports a damaged or missing line, and keeps the rest", async () => {
    const damaged = await read(text.replace("| a", "| \ufffd"));
    expect([damaged.records.length, damaged.problems.map(({ line }) => line)]).toEqual([1, [2]]);
    expect((await read(text.replace(`${noteLine("a")}\n`, ""))).problems[0].message).toMatch(
      /counts 2 lines but holds 1/,
    );
  });
});

it("packs rows under 64 KiB in any encoding", () => {
  const lines = Array.from({ length: 3000 }, (_, i) =>
    i % 700 > 500 ? "机".repeat(300) : "x".repeat(i % 400),
  );
  const rows = packRows(lines);
  expect(rows.flatMap(linesOf)).toEqual(lines);
  expect(Math.max(...rows.map((row) => new TextEncoder().encode(row).length))).toBeLessThan(65_536);
});

it("derives the ids that version 1 derived", () => {
  const note = { text: "Public API is REST", project: null, repeat: 0 };
  const ids = [
    importedId(note),
    importedId({ ...note, at: "2026-01-10", project: "warbler", section: "Décisions", repeat: 1 }),
    importedId({ ...note, returnsAfter: ID }),
    replyId(note.text, "warbler", "r4k", [ID]),
    variantId(ID, note.text),
  ];
  expect(ids).toMatchInlineSnapshot(`
    [
      "518b7abmtkkm1p7y",
      "d2gds2jmtkkm1p7y",
      "1zvamsw2tkkm1p7y",
      "7mf2pxqxtkkm1p7y",
      "bp31x6x9tkkm1p7y",
    ]
  `);
  expect(new Set(ids.map(textHalf)).size).toBe(1);
});
