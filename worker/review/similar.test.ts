import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { relationOf } from "./relation.ts";

const texts = (found) => found.map(({ note }) => note.text);

describe("a pair of texts", () => {
  test.each([
    ["replaces", "The message broker is RabbitMQ", "The message broker is Kafka"],
    ["replaces", "Sprint length is two weeks", "Sprint length is three weeks"],
    ["replaces", "I like jazz", "I don't like jazz"],
    ["replaces", "User smokes", "User quit smoking"],
    ["replaces", "Lives in Ghent", "Lives in Cork"],
    ["replaces", "Use Jest for unit tests", "Use Vitest for unit tests"],
    [undefined, "Prefers email over phone calls", "Prefers phone calls over email"],
    [undefined, "Lint before pushing", "Lint after pushing"],
    [undefined, "Room 101 has a projector", "Room 204 has a projector"],
    ["replaces", "The freezer is at -18", "The freezer is at 18"],
    ["replaces", "我们的数据库是MySQL", "我们的数据库是TiDB"],
    ["repeats", "Has two cats", "User has 2 cats"],
    ["repeats", "Scared of dogs", "User is scared of dogs"],
    ["repeats", "User lives in New York", "USER LIVES IN NEW YORK!"],
    ["repeats", "Divorced", "The user is divorced"],
    ["repeats", "Use tabs, not spaces", "Use tabs not spaces"],
    ["repeats", "The Wi-Fi is colour coded", "wifi is colour-coded"],
    ["repeats", "Oskar is the product owner", "The product owner is Oskar"],
    ["repeats", "Standup is at 09:30", "Standup is at 9:30"],
    ["replaces", "The alarm is at 7am", "The alarm is at 7pm"],
    ["replaces", "The fee is $500", "The fee is €500"],
    ["replaces", "Version is 1.10", "Version is 11.0"],
    [undefined, "Use tabs, not spaces", "Use spaces, not tabs"],
    ["replaces", "Deadlift record is 140 kg", "New deadlift record: 150 kg"],
    [undefined, "Alice owes Bob 20 euros", "Bob owes Alice 20 euros"],
    [undefined, "The train to Leeds is at 9", "The train from Leeds is at 9"],
    [undefined, "We use Postgres", "Should we use Postgres?"],
    [undefined, "The API rate limit is 100", "The staging API rate limit is 100"],
    [undefined, "User plays the cello", "User now also plays the piano"],
    [undefined, "Maya lives in Ghent", "I moved from Ghent to Cairo"],
    [undefined, "The nightly job failed on 3 May", "The nightly job failed on 9 May"],
    [undefined, "The standup is at 9:15", "The standup is in the small room"],
    ["replaces", "List folders with ls -R", "List folders with ls -r"],
    ["replaces", "The key is `Name`", "The key is `name`"],
    [
      undefined,
      "Removed 32 unused styles from the shipping template",
      "Removed 62 unused styles from the login template",
    ],
    [undefined, "Migrated 3 tables to the new schema", "Migrated 14 tables to the new schema"],
    [undefined, "Dropped the cache from the api", "Dropped the cache from the worker"],
    [undefined, "Alex is a doctor", "Alex is a father"],
  ])("%s: %s, then %s", (relation, earlier, later) => {
    expect(relationOf(earlier, later)).toBe(relation);
  });

  test("gives what the manual's table says", () => {
    const manual = readFileSync(new URL("../../docs/reference/review.md", import.meta.url), "utf8");
    const rows = [...manual.matchAll(/^\|.+\| (.+) \| (.+) \| (repeats|replaces|nothing) \|$/gm)];
    expect(rows).toHaveLength(8);
    for (const [, earlier, later, relation] of rows)
      expect(relationOf(earlier, later) ?? "nothing").toBe(relation);
  });

  test("never throws, and a text never replaces itself", () => {
    const words = "I the is not now to from stopped moved with by Oslo 3 : , too new uses need 是 off".split(
      " ",
    );
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.array(fc.constantFrom(...words), { maxLength: 8 }).map((chosen) => chosen.join(" ")),
    );
    fc.assert(
      fc.property(text, text, (a, b) => {
        relationOf(a, b);
        expect(relationOf(a, `${a}.`)).not.toBe("replaces");
      }),
      { numRuns: 600 },
    );
  });
});

describe("similar", () => {
  test("finds an old note behind many newer ones, and strikes nothing", async () => {
    const notebook = testNotebook();
    await notebook.note({ text: "User lives in Ghent" });
    for (let i = 0; i < 100; i++) await notebook.note({ text: `Watered plant ${i}` });
    const lines = notebook.lines();
    expect(await notebook.similar("User has moved from Ghent to Cork")).toMatchObject([
      { relation: "replaces", note: { text: "User lives in Ghent", status: "current" } },
    ]);
    expect(notebook.lines()).toEqual(lines);
  });

  test("keeps to the scope, and to current notes", async () => {
    const notebook = testNotebook();
    await notebook.note({ text: "The port is 1000", project: "a", at: "2026-01-01" });
    await notebook.note({ text: "The port is 2000", project: "b", private: true });
    await notebook.retract((await notebook.note({ text: "The port is 3000" })).id);
    const found = async (scope) => texts(await notebook.similar("The port is 9000", scope));
    expect(await found()).toEqual(["The port is 1000"]);
    expect(await found({ project: null })).toEqual([]);
    expect(await found({ project: "b", includePrivate: true })).toEqual(["The port is 2000"]);
    expect(await found({ asOf: "2025-12-01" })).toEqual([]);
  });

  test("gives nothing for no words, and refuses what is no text", async () => {
    const notebook = testNotebook();
    await notebook.note({ text: "The port is 1000" });
    expect(await notebook.similar(" ")).toEqual([]);
    await expect(notebook.similar(7)).rejects.toMatchObject({ name: "InvalidInput" });
  });
});
