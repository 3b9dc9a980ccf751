import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts } from "../scripts/servers.ts";
import { button, expect, open } from "./support/fixtures.ts";
import { axeViolations } from "./support/looks.ts";
import { test } from "./sync/fixtures.ts";

test("Review asks what the repository has outgrown, and shares a line with the team", async ({
  computer,
  page,
  guard,
}) => {
  const env = { PATH: process.env.PATH };
  const cwd = computer.repository("code/shop");
  const git = (...args) => computer.git(cwd, ...args);
  const commit = (file) => {
    writeFileSync(join(cwd, file), `export const name = "${file}";\n`);
    git("add", ".");
    git("commit", "-m", `Add ${file}`);
  };
  const run = async (...args) => (await computer.run([...args, "--agent", "codex"], { cwd, env })).out;
  const fact = (text, ...more) => run("note", text, "--shelf", "fact", ...more);
  commit("labels.ts");
  await fact("Labels are drawn in labels.ts");
  const [, jest] = /\[(\w+)\]/.exec(await fact("Tests run with jest"));
  git("checkout", "-b", "spike");
  commit("bunfig.ts");
  await fact("Tests run with bun", "--replaces", jest);
  await fact("The lockfile is binary");
  git("checkout", "-");
  git("branch", "-D", "spike");
  git("mv", "labels.ts", "print.ts");
  git("commit", "-m", "Rename");

  const [port] = await freePorts(1);
  const [link] = /http:\S+home=\w+/.exec(
    (await computer.start(["--port", String(port)], { env }).printed(/home=\w+\n/)).out,
  );
  guard.allowOrigin(link);
  await open(page, link);
  await page.getByRole("button", { name: "Pair", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await open(page, new URL("#/review", link).href);
  const card = page.locator(".review-card[aria-busy=false]");
  await expect(card).toContainText("labels.ts is now print.ts");
  await button(page, "Update it").click();
  await expect(card.getByRole("textbox")).toHaveValue("Labels are drawn in print.ts");
  await page.keyboard.press("Enter");
  await expect(card).toContainText(/“spike”.*bun.*lockfile/s);
  expect(await axeViolations(page)).toEqual([]);
  await button(page, "Retract all").click();
  await expect(page.getByText("All questions are answered")).toBeVisible();
  await expect.poll(() => run("wake")).not.toMatch(/bun|lockfile|check:/);
  expect(await run("wake")).toMatch(/(?=.*print\.ts)(?=.*with jest)/s);

  await page.getByText("Given to them").click();
  await expect(page.locator(".review-given").first()).toContainText(/Codex.*\d notes at a chat's start/);
  await page.getByText("New", { exact: true }).click();
  await button(page, "Change “Tests run with jest”").click();
  await page.getByRole("link", { name: "Open" }).click();
  await page.locator("summary", { hasText: "Details" }).click();
  await expect(page.locator("main")).toContainText(/Given.*Codex.*at a chat's start/s);
  await page.goBack();
  await button(page, "Change “Tests run with jest”").click();
  await page.locator(".review-chat").getByRole("button", { name: "Share with the team" }).click();
  await button(page, "Write the file").click();
  await expect(page.locator(".toast", { hasText: "Wrote" })).toBeVisible();
  expect(readdirSync(join(cwd, ".carryover")).join()).toContain("jest");

  for (const agent of ["cursor", "gemini"]) await computer.ok(["wake", "--agent", agent], { cwd, env });
  await page.reload();
  await expect(card).toContainText(/Would this help your team.*print\.ts/s);
  await card.getByRole("button", { name: "Share with the team" }).click();
  await button(page, "Write the file").click();
  await expect(card).toHaveCount(0);
});
