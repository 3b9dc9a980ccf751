import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../../testing/random.ts";
import { fromBytes, toBytes } from "./bytes.ts";
import { AS_NUMBER, FlatMap } from "./flat-map.ts";
import { Strings } from "./strings.ts";

const reloaded = (saved) => fromBytes(new Uint8Array(Buffer.concat(toBytes(saved, "a"))), "a");

test.each([0, 0.001, 0.5])("strings are an array's, with a share of %d beyond ASCII", (share) => {
  const random = seeded(1);
  const below = (count) => Math.floor(random() * count);
  const wanted = [];
  let strings = new Strings();
  for (let round = 0; round < 30; round++) {
    for (let count = below(300); count >= 0; count--) {
      wanted.push(`${random() < share ? "\ufeff東é🎉" : ""}${"ab".repeat(below(4))}${below(99)}`);
      expect(strings.push(wanted.at(-1))).toBe(wanted.length - 1);
    }
    const blanked = below(wanted.length);
    if (random() < 0.5) [wanted[blanked]] = ["", strings.blank(blanked)];
    if (random() < 0.5) strings = new Strings(reloaded(strings.saved()));
    expect(strings.at(blanked)).toBe(wanted[blanked]);
    expect(wanted.map((_, index) => strings.at(index))).toEqual(wanted);
  }
});

test("a flat map is a Map, however often it is saved", () => {
  const step = fc.tuple(
    fc.constantFrom("set", "set", "delete", "save", "reload", "whole"),
    fc.nat(9),
    fc.nat(),
  );
  const agree = (steps) => {
    const wanted = new Map();
    let map = new FlatMap(AS_NUMBER);
    for (const [verb, number, value] of steps) {
      const key = `ü${number}`;
      if (verb === "save") map.saved();
      else if (verb === "reload") map = new FlatMap(AS_NUMBER, reloaded(map.saved()));
      else if (verb === "whole") expect(new Map(map.whole())).toEqual(wanted);
      else for (const each of [map, wanted]) each[verb](key, value);
      expect(map.get(`ü${value % 10}`)).toBe(wanted.get(`ü${value % 10}`));
    }
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 40, size: "max" }), agree));
});
