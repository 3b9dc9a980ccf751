import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Clone } from "../../cli/testing/clone.ts";
import { freePorts } from "../../scripts/servers.ts";
import { expect, open } from "../support/fixtures.ts";
import { axeViolations, overflow } from "../support/looks.ts";
import { press } from "./device.ts";
import { test } from "./fixtures.ts";

test("a paired page shows a note's references, doubts it in a copy, and shares it with the team", async ({
  page,
  guard,
  computer,
}) => {
  const repo = new Clone(computer, "shop");
  repo.commit({ "src/hook.ts": "export const rawBody = 1;\n" });
  const saved = await repo.run([
    "note",
    "The webhook needs `rawBody` from src/hook.ts",
    "--shelf",
    "fact",
    "--json",
  ]);
  repo.git("mv", "src", "lib");
  repo.commit();
  const [port] = await freePorts(1);
  const server = computer.start(["--port", String(port)], { env: { PATH: process.env.PATH } });
  const [link] = /http:\S+home=\w+/.exec((await server.printed(/home=\w+\n/)).out);
  guard.allowOrigin(new URL(link).origin);
  await open(page, link);
  await press(page, "Pair");
  const go = (path) => page.evaluate((hash) => (location.hash = hash), path);
  const looksRight = async () => expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);
  await expect
    .poll(() => page.evaluate(async () => (await window.carryover.context({ project: "shop" })).text))
    .toContain("(check: src/hook.ts is gone; now lib/hook.ts)");

  await page.setViewportSize({ width: 320, height: 700 });
  await go(`/note/${JSON.parse(saved.out).id}`);
  await expect(page.getByRole("list", { name: "References" }).getByRole("listitem")).toHaveText([
    "src/hook.ts is gone; now lib/hook.ts",
    "rawBody is there",
  ]);
  await press(page, "Share with the team");
  await expect(page.getByRole("dialog")).toContainText("shelf: fact");
  await looksRight();
  expect(readdirSync(repo.root)).not.toContain(".carryover");
  await press(page, "Write the file");
  await expect(page.getByText("Commit it to share it")).toBeVisible();
  expect(readdirSync(join(repo.root, ".carryover"))).toHaveLength(2);

  await expect
    .poll(() => page.evaluate(async () => (await window.carryover.context({ project: "shop" })).text))
    .toMatch(/FROM THE REPOSITORY[\s\S]*rawBody.*unreviewed/);

  await go("/search?q=webhook");
  await expect(page.getByRole("region", { name: "The team's notes" })).toContainText(/rawBody.*unreviewed/);
  await go("/projects");
  await page.getByText("The team's: 1 note in the repository").click();
  await expect(page.getByText(/^\.carryover\/the-webhook/)).toBeVisible();
  await looksRight();
});
