/** The gate and the safe defaults, through the real command. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Computer } from "./testing/computer.ts";
import { VERBS } from "./verbs.ts";

function computer() {
  const made = new Computer();
  onTestFinished(() => made.remove());
  return made;
}

test("a verb's help lists the common flags that it acts on, and it refuses the others", async () => {
  const c = computer();
  const FLAGS = { project: ["--project", "sdk"], json: ["--json"], includePrivate: ["--include-private"] };
  for (const name of ["sync", "wake", "link", "mcp"]) {
    const help = await c.ok([name, "--help"]);
    for (const [key, flag] of Object.entries(FLAGS)) {
      const isTaken = VERBS[name].takes.includes(key);
      expect(help.includes(`  ${flag[0]}`), `${name} ${key}`).toBe(isTaken);
      if (isTaken) continue;
      const { err, status } = await c.run([
        name,
        ...(["sync", "link"].includes(name) ? ["there"] : []),
        ...flag,
      ]);
      expect([status, err]).toEqual([2, expect.stringContaining(`${flag[0]} has no effect on ${name}`)]);
    }
  }
});

test("private words stay in, whichever verb brings them again", async () => {
  const c = computer();
  await c.ok(["note", "I take lisinopril", "--private"]);
  await c.ok(["note", "I use Vim"]);
  await c.ok(["note", "I take lisinopril", "--shelf", "fact"]);
  await c.ok(["note", "i take lisinopril.", "--agent", "claude-desktop"]);
  writeFileSync(join(c.user, "list.md"), "- I TAKE LISINOPRIL!\n");
  await c.ok(["import", "list.md"]);
  expect(await c.ok(["wake"])).not.toMatch(/lisinopril/i);
  const { out, err } = await c.run(["export", "--format", "markdown"]);
  expect([/lisinopril/i.test(out), err]).toEqual([
    false,
    expect.stringContaining("Left out 4 private notes"),
  ]);
  expect(await c.ok(["export", "--format", "csv", "--include-private"])).toContain("lisinopril");
});

test("erasing says that a twin stays", async () => {
  const c = computer();
  const { id } = await c.json(["note", "The gate code is on the fridge", "--shelf", "fact"]);
  await c.ok(["note", "The gate code is on the fridge", "--project", "home"]);
  expect(await c.ok(["erase", id, "--yes"])).toContain("Other notes with the same words stay: 1");
});
