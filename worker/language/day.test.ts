import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { treeOf } from "../tree/tree.ts";
import { dayAt, endOfDay, startOfDay } from "./day.ts";
import { formatTime, offsetOf } from "./time.ts";

function zoneOf(timeZone) {
  const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  return { offsetAt: (millis) => offsetOf(format.format(millis)) };
}

const HOUR = 3_600_000;
const addDays = (day, count) => new Date(Date.parse(day) + count * 24 * HOUR).toISOString().slice(0, 10);

test.each([
  ["America/New_York", "2026-03-08", 23],
  ["America/New_York", "2026-11-01", 25],
  ["Pacific/Auckland", "2026-04-05", 25],
  ["Pacific/Auckland", "2026-09-27", 23],
  ["Asia/Shanghai", "2026-03-08", 24],
  // There the clocks change at midnight, so that it is skipped or comes twice.
  ["America/Havana", "2026-03-08", 23],
  ["America/Havana", "2026-11-01", 25],
  ["America/Santiago", "2026-04-04", 25],
])("in %s, %s lasts %i hours", (name, day, hours) => {
  const zone = zoneOf(name);
  const [start, end] = [startOfDay(day, zone), endOfDay(day, zone)];
  expect((end - start) / HOUR).toBe(hours);
  const days = [start - 1, start, end - 1, end].map((time) => dayAt(time, zone));
  expect(days).toEqual([addDays(day, -1), day, day, addDays(day, 1)]);
});

describe.each([
  ["America/New_York", "2026-12-21"],
  ["America/New_York", "2026-03-07"],
  ["America/New_York", "2026-10-31"],
  ["Asia/Shanghai", "2026-12-21"],
  ["Pacific/Auckland", "2026-12-21"],
  ["Pacific/Auckland", "2026-04-04"],
  ["Pacific/Auckland", "2026-09-26"],
])("in %s from %s", (name, day) => {
  const zone = zoneOf(name);
  const next = addDays(day, 1);
  function person() {
    let now = 0;
    const book = testNotebook({ clock: { ...zone, now: () => now } });
    const goTo = (on, hours) => {
      now = startOfDay(on, zone) + hours * HOUR;
    };
    const current = async (scope = {}) =>
      (await book.notes(scope)).notes.filter(({ status }) => status === "current").map(({ text }) => text);
    return { book, goTo, current };
  }

  test("a fact holds through its last day, until midnight", async () => {
    const { book, goTo, current } = person();
    goTo(day, 9);
    await book.note({ text: "Today", shelf: "fact", until: day });
    await book.note({ text: "Tomorrow", shelf: "fact", until: next });
    goTo(next, -0.001);
    expect(await current()).toEqual(["Today", "Tomorrow"]);
    goTo(next, 0);
    expect(await current()).toEqual(["Tomorrow"]);
    goTo(addDays(day, 2), -0.001);
    expect((await book.context()).text).toContain("Tomorrow");
    goTo(addDays(day, 2), 0);
    expect((await book.context()).text).not.toContain("Tomorrow");
    expect(await current({ asOf: day })).toEqual(["Today", "Tomorrow"]);
    expect(await current({ asOf: next })).toEqual(["Tomorrow"]);
  });

  test("days stand in order and looking back ends with the day, while the tree keeps its order", async () => {
    const { book, goTo, current } = person();
    goTo(day, 1);
    await book.note({ text: "Early" });
    await book.note({ text: "Dated next", at: next });
    goTo(day, 21);
    await book.note({ text: "Late" });
    goTo(next, 1);
    await book.note({ text: "Next night" });
    await book.note({ text: "By a script", at: new Date(startOfDay(next, zone) - HOUR).toISOString() });
    const { rows } = await book.journal({ filter: "all", from: 0, to: 9 });
    expect(rows.filter(({ opensDay }) => opensDay).map(({ note }) => note.day)).toEqual([next, day]);
    const lastInstant = endOfDay(day, zone) - 1;
    for (const asOf of [day, formatTime(lastInstant, zone.offsetAt(lastInstant))])
      expect(await current({ asOf })).toEqual(["Early", "Late", "By a script"]);
    const notes = treeOf(book.ledger.state, null).notes.slice();
    expect(notes.map(({ time }) => time)).toEqual(notes.map(({ time }) => time).sort((a, b) => a - b));
    expect(notes.find(({ text }) => text === "Dated next").time).toBe(Date.parse(next));
  });

  test("a corrected event stays on its day, and a corrected fact dates from now", async () => {
    const { book, goTo } = person();
    goTo("2026-01-15", 22);
    const notes = [
      await book.note({ text: "Met Adda" }),
      await book.note({ text: "Rent 800", shelf: "fact" }),
    ];
    goTo(day, 9);
    const days = [];
    for (const { id, text } of notes)
      days.push((await book.noteInFull((await book.edit(id, { text: `${text}!` })).result)).note.day);
    expect(days).toEqual(["2026-01-15", day]);
  });
});
