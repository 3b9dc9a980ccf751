import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTime } from "../../language/time.ts";
import { parseLine } from "../format/parse.ts";
import { Entry } from "./entry.ts";
import { entryAt } from "./packed.ts";
import { NoteTable } from "./table.ts";

const one = (...choices) => fc.constantFrom(...choices);
const lines = fc
  .tuple(
    fc.date({ min: new Date("0000-01-01"), max: new Date("9999-12-31"), noInvalidDate: true }),
    one(23, 23, 23, 22, 19),
    one("Z", "+01:00", "-03:30", "+23:59", "-00:01", "+00:00", "-00:00", "+0100"),
    one(" n=0", " n=120", " n=120", " n=007", "", "  n=1"),
    one("", " at=2020-02-02", ' origin="a \\" b"', " n=5", "  later=yes ", " shelf=fact"),
    one("Plain", "a | b", "東京 🎉", " edge ", "Plain too", "a\\nb", "C:\\dir"),
  )
  .map(
    ([date, digits, zone, n, pairs, text]) =>
      `${date.toISOString().slice(0, digits)}${zone} note 7kq2m9xw41bc5dte${n}${pairs} | ${text}`,
  );

test("a packed entry says all that a plain one does, and gives its line back byte for byte", () => {
  let packed = 0;
  const table = new NoteTable();
  const agree = (line) => {
    const record = parseLine(line);
    expect(record.written).toBe(parseTime(line.split(" ")[0]));
    const entry = entryAt(table, table.add(record.id, record));
    if (!(entry instanceof Entry)) packed++;
    for (const [name, value] of Object.entries(new Entry(entry.seq, record.id, record)))
      expect(entry[name]).toEqual(value);
  };
  fc.assert(fc.property(lines, agree), { numRuns: 1000 });
  expect(packed).toBeGreaterThan(50);
});
