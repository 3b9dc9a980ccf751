import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Timers } from "../jobs/timers.ts";
import { Schedule } from "./schedule.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** `starts` are in seconds. */
function started(results = [], seconds = 0) {
  const [starts, origin] = [[], performance.now()];
  const timers = new Timers();
  timers.start();
  const schedule = new Schedule(timers, async () => {
    starts.push(Math.round((performance.now() - origin) / 100) / 10);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    return results.shift() ?? "done";
  });
  schedule.now();
  return { schedule, starts };
}

test("a burst of changes is one round, steady ones do not starve it, and at rest it looks once a minute", async () => {
  const { schedule, starts } = started();
  for (let count = 0; count < 4; count++) {
    await pass(1);
    schedule.changed();
  }
  await pass(70);
  expect(starts).toEqual([0, 2.5, 4.5, 64.5]);
});

test("a change during a round gets a round of its own", async () => {
  const { schedule, starts } = started([], 10);
  await pass(5);
  schedule.changed();
  await pass(20);
  expect(starts).toEqual([0, 11.5]);
});

test("failures back off to a quarter of an hour whatever is typed, and coming online starts afresh", async () => {
  const { schedule, starts } = started(Array(20).fill("failed"));
  await pass(1);
  schedule.changed();
  await pass(3099);
  expect(starts).toEqual([0, 5, 15, 35, 75, 155, 315, 635, 1275, 2175, 3075]);
  schedule.now();
  await pass(6);
  expect(starts.slice(-2)).toEqual([3100, 3105]);
});

test("focus retries a failure, but not a refused password", async () => {
  const { schedule, starts } = started(["failed", "refused"]);
  for (const wait of [1, 10]) {
    await pass(wait);
    schedule.woke();
  }
  await pass(900);
  expect(starts).toEqual([0, 3, 903]);
});
