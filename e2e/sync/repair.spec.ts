import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts } from "../../scripts/servers.ts";
import { filesUnder, textUnder } from "../../worker/platform/testing/files.ts";
import { expect, open, seed } from "../support/fixtures.ts";
import { press } from "./device.ts";
import { test } from "./fixtures.ts";

test("a paired page mends a home whose log was deleted or altered", async ({ page, guard, computer }) => {
  const [port] = await freePorts(1);
  const server = computer.start(["--port", String(port)]);
  const [link] = /http:\S+home=\w+/.exec((await server.printed(/home=\w+\n/)).out);
  guard.allowOrigin(new URL(link).origin);
  await open(page, link);
  await press(page, "Pair");
  await seed(page, [{ text: "Always answer briefly", shelf: "rule" }]);
  const log = join(computer.home, "log");
  const arrives = () =>
    expect(async () => expect(textUnder(log)).toContain("briefly")).toPass({ timeout: 15_000 });
  await arrives();
  for (let look = 0; look < 3; look++)
    await page.waitForEvent("request", (request) => request.url().endsWith("/segments"));

  rmSync(log, { recursive: true });
  await arrives();

  const path = filesUnder(log).find((path) => readFileSync(path).includes("briefly"));
  writeFileSync(path, readFileSync(path, "utf8").replace("briefly", "crudely"));
  expect(await computer.ok(["repair", "--yes"])).toMatch(/Nothing was lost|The log is whole/);
  expect(await computer.run(["wake"])).toMatchObject({ out: expect.stringContaining("briefly"), err: "" });
});
