import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesUnder } from "../../worker/platform/testing/files.ts";
import { Computer } from "../testing/computer.ts";

async function damaged(...before) {
  const on = new Computer();
  onTestFinished(() => on.remove());
  await on.ok(["note", "Always answer briefly", "--shelf", "rule"]);
  await on.ok(["note", "Always use the xyzzy server", "--shelf", "rule"]);
  const [, id] = /\[(\w+)\] Always use the xyzzy/.exec(await on.ok(["wake"]));
  await on.ok(["retract", id]);
  for (const args of before) await on.ok(args);
  const path = filesUnder(join(on.home, "log")).find((path) => readFileSync(path).includes("retracted"));
  writeFileSync(path, readFileSync(path, "utf8").replace("retracted", "retrbcted"));
  return on;
}

test("a hook and the verbs give an agent no note, and tell it why", async () => {
  const on = await damaged();
  const hook = await on.run(["hook", "claude-code"], { input: "{}" });
  expect(hook).toMatchObject({ status: 0, out: expect.stringContaining("carryover repair") });
  for (const args of [["wake"], ["recall", "always"], ["note", "Always use the other server"]]) {
    const { out, err } = await on.run([...args, "--agent", "codex"]);
    expect(out + err).toContain("carryover repair");
    expect(hook.out + out + err).not.toMatch(/xyzzy|briefly/);
  }
});

test.each(["status", "export"])("%s fails, and names the file", async (verb) => {
  const { status, out, err } = await (await damaged()).run([verb]);
  expect([status, out + err]).toEqual([1, expect.stringMatching(/carryover-\w{64}.txt is damaged/)]);
});

test("repair asks, says what was lost, and withholds until it is told to release", async () => {
  const on = await damaged();
  expect(await on.run(["repair"])).toMatchObject({ status: 2, err: expect.stringContaining("--yes") });
  expect((await on.run(["repair", "--release"])).status).toBe(1);
  expect(await on.ok(["repair", "--yes"])).toMatch(/1 line .* lost.*Withheld .* 1 note .*--release/s);
  expect(await on.ok(["wake"])).toMatch(/^(?!.*xyzzy).*briefly/s);
  expect(await on.ok(["repair", "--release"])).toBe("Released 1 note.\n");
  expect(await on.ok(["wake"])).toContain("xyzzy");
});

test("forgetting a remote that was read in part withholds its notes", async () => {
  const on = new Computer();
  onTestFinished(() => on.remove());
  const [, id] = /\[(\w+)\]/.exec(await on.ok(["note", "Always use the xyzzy server", "--shelf", "rule"]));
  await on.ok(["sync", "remote"]);
  await on.ok(["retract", id]);
  const remote = /with (.*):/.exec(await on.ok(["sync"]))[1];
  const path = filesUnder(remote).find((path) => readFileSync(path).includes("retracted"));
  writeFileSync(path, readFileSync(path, "utf8").replace("retracted", "retrbcted"));
  const other = ["--home", "other"];
  await on.run(["sync", "remote", ...other]);
  expect((await on.run(["sync", "--forget", ...other])).err).toContain("repair --release");
  expect(await on.ok(["wake", ...other])).not.toContain("xyzzy");
});

test("repair mends from the remote", async () => {
  const on = await damaged(["sync", "remote"]);
  expect(await on.ok(["repair", "--yes"])).toBe("Repaired. Nothing was lost.\n");
  expect(await on.run(["wake"])).toMatchObject({
    out: expect.stringMatching(/^(?!.*xyzzy).*briefly/s),
    err: "",
  });
});
