import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { modelFolder } from "../../scripts/model.ts";
import { Computer } from "../testing/computer.ts";

test("the command takes a model from a folder, uses it, and goes on by words when it is damaged", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  await computer.ok(["note", "I live in Lisbon", "--shelf", "fact"]);
  expect(await computer.run(["model", "use"])).toMatchObject({ status: 2 });
  expect(await computer.run(["model", "use", computer.user])).toMatchObject({
    status: 1,
    err: expect.stringContaining("lacks"),
  });

  expect(await computer.json(["model", "use", await modelFolder()])).toMatchObject({ notes: 1, indexed: 1 });
  expect(await computer.ok(["recall", "which city is home"])).toContain("Lisbon");
  expect(await computer.ok(["note", "Moved to Porto last month"])).toContain("Lisbon");
  expect(await computer.ok(["export"])).toContain("key=near");

  const kept = join(computer.home, "model");
  writeFileSync(
    join(
      kept,
      readdirSync(kept).find((name) => name.endsWith("weights")),
    ),
    "rot",
  );
  expect(await computer.ok(["recall", "lisbon"])).toContain("Lisbon");
  expect((await computer.run(["status"])).out).toContain("damaged");
  expect(await computer.json(["model", "remove"])).toBe(null);
  expect(readdirSync(kept)).toEqual([]);
});
