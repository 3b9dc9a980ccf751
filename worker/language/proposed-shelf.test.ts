import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { endsTask, proposeShelf } from "./proposed-shelf.ts";

test.each([
  ["Had lunch by the river", "journal", "observation"],
  ["The new office is quiet", "fact", "observation"],
  ["I take 20 mg of lisinopril", "fact", "observation"],
  ["We deploy on Heroku", "fact", "observation"],
  ["Ich wohne in Berlin", "fact", "observation"],
  ["Automated tests live in e2e", "fact", "observation"],
  ["Ahmed handles invoices", "fact", "observation"],
  ["I'm taking lisinopril", "fact", "observation"],
  ["The deploy fails without NODE_ENV", "fact", "observation"],
  ["Based in Lisbon", "fact", "observation"],
  ["The bins go out on Tuesday", "fact", "observation"],
  ["The API returns 404 for archived users", "fact", "observation"],
  ["Oggi is the name of our cat", "fact", "observation"],
  ["Drove to Leeds with Sam", "journal", "observation"],
  ["Ich wohne hier", "fact", "observation"],
  ["I drive a used Volvo", "fact", "observation"],
  ["The API takes signed URLs", "fact", "observation"],
  ["My preferred editor is Helix", "fact", "observation"],
  ["I was born on 3 March 1980", "fact", "observation"],
  ["The passport expires 2031-05-01", "fact", "observation"],
  ["I'm married", "fact", "observation"],
  ["Bins go out on Mondays", "fact", "observation"],
  ["Neverland opens in spring", "fact", "observation"],
  ["妹は大阪に住んでいる", "fact", "observation"],
  ["Gestern war ich beim Arzt", "journal", "observation"],
  ["今日は雨だった", "journal", "observation"],
  ["Dentist on Friday", "journal", "observation"],
  ["18.03.2026 Zahnarzt", "journal", "observation"],
  ["Anna called about the flat", "journal", "observation"],
  ["The parcel arrived", "journal", "observation"],
  ["Lunch today is Thai", "journal", "observation"],
  ["Should we always deploy on Fridays?", "journal", "observation"],
  ["Сегодня шёл дождь", "journal", "observation"],
  ["Decided to drop the mobile app", "journal", "decision"],
  ["Switching to Svelte", "journal", "decision"],
  ["Fixed the test that failed on Windows", "journal", "action"],
  ["We configured the proxy", "journal", "action"],
  ["The nightly build failed again", "journal", "error"],
  ["Actually the outage was at noon", "journal", "correction"],
  ["Correction: the port is 5556", "fact", "correction"],
  ["No, never squash merge commits", "rule", "correction"],
  ["Always run the tests before committing", "rule", "observation"],
  ["Don’t use emoji in commit messages", "rule", "observation"],
  ["I prefer short answers", "rule", "observation"],
  ["Never deploy while a migration is in progress", "rule", "observation"],
  ["The default port is 5555", "fact", "observation"],
  ["Frontend framework: React", "fact", "observation"],
  ["Maya lives in Ghent", "fact", "observation"],
  ["The logs are in /var/log/app", "fact", "observation"],
  ["TODO: renew the passport", "state", "observation"],
  ["Email import: attachments are next", "state", "observation"],
  ["Working on the login page, 80% done", "state", "observation"],
  ["Release is blocked on the security review", "state", "observation"],
  ["Halfway through the migration", "state", "observation"],
  ["Remind me to renew the passport", "state", "observation"],
  ["Don't forget to call the bank", "state", "observation"],
  ["Task: finish the report", "state", "observation"],
  ["Action item: send the slides", "state", "observation"],
  ["Anna said we must see the film", "journal", "observation"],
  ["My brother thinks we should move", "journal", "observation"],
  ["Always do what the linter says", "rule", "observation"],
  ["Use metric units", "rule", "observation"],
  ["Ask before deleting files", "rule", "observation"],
  ["Commit messages should be imperative", "rule", "observation"],
  ["If unsure, ask me", "rule", "observation"],
  ["my dentist is dr patel", "fact", "observation"],
  ["The default branch is main", "fact", "observation"],
  ["We use Postgres for billing", "fact", "observation"],
  ["The meeting is on Tuesday, not Monday", "fact", "correction"],
  ["I'm a bit tired", "journal", "observation"],
  ["I never got the parcel", "journal", "observation"],
  ["Don't know why the cat is sulking", "journal", "observation"],
  ["My train is delayed", "journal", "observation"],
  ["Idea: Add a print view", "journal", "observation"],
  ["I've renewed the passport", "journal", "action"],
  ["Finished working on the login page", "journal", "action"],
  ["Login isn't working on Safari", "journal", "error"],
])("“%s” is proposed as %s, %s", (text, shelf, kind) => {
  expect(proposeShelf(text)).toMatchObject({ shelf, kind });
});

test("proposes what the manual's table says", () => {
  const manual = readFileSync(new URL("../../docs/reference/review.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\|.+\| (.+) \| (journal|rule|fact|state) \| (\w+) \|$/gm)];
  expect(rows).toHaveLength(8);
  for (const [, text, shelf, kind] of rows) expect(proposeShelf(text)).toMatchObject({ shelf, kind });
});

test("advice names a task's status and what a file or a database holds, and nothing else", () => {
  expect(proposeShelf("Still need to port the settings page").advice).toMatch(/open task/);
  for (const copy of [
    "package.json lists preact, dexie and comlink",
    "The users table has columns id, name and email",
    'Config: {"retries": 3}',
  ])
    expect(proposeShelf(copy).advice).toMatch(/pointer/);
  expect(proposeShelf("The settings are in config/app.yaml").advice).toBeUndefined();
  expect(proposeShelf("Booked a table for Friday").advice).toBeUndefined();
});

test("a task ends when its new words say that all of it is over", () => {
  const over = ["The invoice is sent", "Login page shipped", "PR merged", "✅ Steuer", "Done, see PR 12"];
  const open = [
    "The invoice is sent, but not paid",
    "Migrated 3 of 5 tables",
    "Started on the login form",
    "Columns are done, the date format is missing",
    "Postponed to March",
    "Port the settings page over to Svelte",
    "Complete the tax return",
  ];
  expect([...over, ...open].filter(endsTask)).toEqual(over);
});

test("any text gets a proposal", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 3000 }), (text) => {
      expect(["journal", "rule", "fact", "state"]).toContain(proposeShelf(text).shelf);
    }),
  );
});
