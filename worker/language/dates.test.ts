import { expect, test } from "vitest";
import { findDates, isWithin, widened } from "./dates.ts";

// A Tuesday.
const TODAY = "2026-03-31";
const spans = (text) => findDates(text, TODAY).map(({ span }) => [span.from, span.to]);

test.each([
  ["2024-02", 20240201, 20240229],
  ["on 2026-03-09", 20260309, 20260309],
  ["October 13, 2023?", 20231013, 20231013],
  ["the 1st of Feb. 2023", 20230201, 20230201],
  ["May 2023", 20230501, 20230531],
  ["8 May", 508, 508],
  ["in may", 501, 531],
  ["june", 601, 630],
  ["last March", 20250301, 20250331],
  ["last February", 20260201, 20260228],
  ["this September", 20260901, 20260930],
  ["yesterday", 20260330, 20260330],
  ["last Tuesday", 20260324, 20260324],
  ["last week", 20260323, 20260329],
  ["last month", 20260201, 20260228],
  ["two years ago", 20240101, 20241231],
  ["past 3 days", 20260328, 20260331],
  ["in 1999", 19990101, 19991231],
])("reads %s", (text, from, to) => expect(spans(text)).toEqual([[from, to]]));

test.each(["it may rain", "marching on", "port 8080", "v2024", "ask Jan", "decide 12 things"])(
  "%s holds no date",
  (text) => expect(spans(text)).toEqual([]),
);

test("a span without a year recurs, and widens within the year", () => {
  expect([20200615, 20310630, 20200701].map((day) => isWithin(day, { from: 601, to: 630 }))).toEqual([
    true,
    true,
    false,
  ]);
  expect(widened({ from: 1201, to: 1231 }, 1, 10)).toEqual({ from: 1130, to: 1231 });
  expect(widened({ from: 20251201, to: 20251231 }, 1, 10)).toEqual({ from: 20251130, to: 20260110 });
});
