import { expect, test } from "vitest";
import { savedInWords, widerReach } from "./details-words.ts";

const fact = { text: "Rent is 900", project: "home", shelf: "fact", private: false };

test.each([
  [{}, { project: null }, /reach your chats/],
  [{ shelf: "rule" }, { project: null }, /every project/],
  [{ project: null }, { shelf: "rule" }, /every project/],
  [{ private: true }, { private: false }, /no longer be private/],
  [{ private: true, project: null, shelf: "rule" }, { private: false }, /every project/],
])("a note that is %j warns before %j", (was, change, warning) => {
  expect(widerReach({ ...fact, ...was }, { ...fact, ...was, ...change })).toMatch(warning);
});

test.each([
  [{}, { shelf: "rule" }],
  [{ project: null }, { project: "home" }],
  [{ project: null, shelf: "rule" }, {}],
  [{}, { project: null, private: true }],
])("a note that is %j needs no warning before %j", (was, change) => {
  expect(widerReach({ ...fact, ...was }, { ...fact, ...was, ...change })).toBeUndefined();
});

test("a lone move or change of privacy is named, so that Undo can say what it undid", () => {
  expect(savedInWords(fact, { project: "flat" })).toBe("Moved “Rent is 900” to “flat”.");
  expect(savedInWords(fact, { project: null })).toBe("Moved “Rent is 900” out of its project.");
  expect(savedInWords(fact, { private: true })).toBe("Made “Rent is 900” private.");
  expect(savedInWords(fact, { private: true, source: "lease" })).toBe("Saved the details of “Rent is 900”.");
});
