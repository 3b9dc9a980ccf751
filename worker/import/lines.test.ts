import { expect, test } from "vitest";
import { UNWATCHED } from "../jobs/slices.ts";
import { seeded } from "../testing/random.ts";
import { linesOfLog } from "./lines.ts";

test.for(["\n", "\r\n", "\r"])("a log of several stretches gives its lines, ended by %j", async (end) => {
  const random = seeded(1);
  const word = (): string => (random() < 0.05 ? ["é", "東京", "🎉"][Math.floor(3 * random())] : "plain ");
  const lines = Array.from({ length: 30_000 }, () =>
    Array.from({ length: 1 + 25 * random() }, word).join(""),
  );
  // The first stretch ends inside a character.
  lines.unshift(`${"x".repeat(2 ** 20 - 1)}🎉`);
  for (const last of ["", end]) {
    const read = await linesOfLog(new Blob([lines.join(end) + last]), 1e6, UNWATCHED);
    expect(read.join("\n") === lines.join("\n") && read.length).toBe(lines.length);
  }
});
