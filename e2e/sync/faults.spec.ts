import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { NEWER, NEWER_NAME } from "../../worker/sync/testing/newer.ts";
import { expect, open, seed } from "../support/fixtures.ts";
import { axeViolations } from "../support/looks.ts";
import { connect, erase, exportOf, filesIn, headline, shiftClock, sync, textsOf } from "./device.ts";
import { test } from "./fixtures.ts";

/** Each note in a segment of its own. Gives their names. */
async function sendEach(page, webdav, directory, texts) {
  const names = [];
  for (const text of texts) {
    await seed(page, [text]);
    expect(await sync(page, webdav)).toEqual({ sent: 1, received: 0 });
    names.push([...filesIn(directory)].find(([, bytes]) => bytes.includes(text))[0]);
  }
  return names;
}

test("a cut upload, damaged segments, conflict copies and a wiped remote mend themselves", async ({
  app,
  newProfile,
  webdav,
  relay,
  directory,
}) => {
  const texts = ["altered", "copied", "emptied", "truncated"];
  const [altered, copied, emptied, truncated] = (await sendEach(app, webdav, directory, texts)).map(
    (name) => directory + name,
  );
  const foreign = ["carryover-notes.txt", "shopping list.txt"];
  for (const name of foreign) writeFileSync(directory + name, "not ours");
  relay.takeMethods();
  await sync(app, webdav);
  expect(relay.takeMethods()).toEqual(["PROPFIND"]);

  await test.step("cut", async () => {
    await seed(app, ["upload"]);
    relay.before = ({ method }) => ({ cut: method === "PUT" });
    expect(await sync(app, webdav)).toEqual({
      error: "RemoteFailed",
      message: expect.stringContaining("broke off"),
    });
    expect(filesIn(directory).size).toBe(7);
    relay.before = () => {};
    expect(await sync(app, webdav)).toEqual({ sent: 1, received: 0 });
    expect(filesIn(directory).size).toBe(7);
  });

  const phone = await newProfile();
  await test.step("damaged and copied", async () => {
    writeFileSync(altered, readFileSync(altered, "utf8").replace("altered", "changed"));
    writeFileSync(emptied, "");
    writeFileSync(truncated, readFileSync(truncated).subarray(0, -15));
    writeFileSync(copied.replace(".txt", ".sync-conflict-20260102-ABC.txt"), readFileSync(copied));
    rmSync(copied);
    expect((await sync(phone, webdav)).problems).toHaveLength(3);
    expect(await textsOf(phone)).toEqual(["copied", "upload"]);
    expect(await sync(app, webdav)).toEqual({ sent: 3, received: 0 });
    expect(await sync(phone, webdav)).toEqual({ sent: 0, received: 3 });
    for (const name of foreign) expect(readFileSync(directory + name, "utf8")).toBe("not ours");
  });

  await test.step("wiped", async () => {
    rmSync(directory, { recursive: true });
    expect(await sync(phone, webdav)).toEqual({ sent: 5, received: 0 });
    expect(await sync(app, webdav)).toEqual({ sent: 0, received: 0 });
    expect(await textsOf(app)).toEqual([...texts, "upload"]);
    expect(await exportOf(phone)).toBe(await exportOf(app));
  });
});

test("a torn segment whose writer never returns, and a newer one, block nothing but the end of an erasure", async ({
  app,
  newProfile,
  webdav,
  directory,
}) => {
  const lost = await newProfile();
  const [torn] = await sendEach(lost, webdav, directory, ["from the lost phone"]);
  await lost.close();
  writeFileSync(directory + torn, readFileSync(directory + torn).subarray(0, -5));
  const [secret] = await seed(app, ["the secret", "the rest"]);
  expect(await sync(app, webdav)).toMatchObject({ sent: 2, problems: [{ file: torn }] });
  await erase(app, secret);
  await sync(app, webdav);
  expect([...filesIn(directory).values()].join()).not.toContain("the secret");

  await app.getByRole("link", { name: "See why" }).click();
  await expect(headline(app)).toHaveText("Erasure incomplete");
  expect(await axeViolations(app)).toEqual([]);
  await app.getByRole("button", { name: "Delete this file" }).click();
  await app.getByRole("button", { name: "Delete for good" }).click();
  await expect(headline(app)).toHaveText("Synced just now");
  expect(filesIn(directory).has(torn)).toBe(false);

  writeFileSync(directory + NEWER_NAME, NEWER);
  await seed(app, ["one more"]);
  expect(await sync(app, webdav)).toMatchObject({ sent: 1, problems: [{ file: NEWER_NAME }] });
  await expect(app.getByText("A newer Carryover wrote it")).toBeVisible();
  expect(filesIn(directory).has(NEWER_NAME)).toBe(true);
});

test("with clocks a year apart the later deed wins, and two replacements of one note show as a conflict", async ({
  app,
  newProfile,
  webdav,
}) => {
  const ahead = await newProfile();
  await shiftClock(ahead, 365);
  const [port, plan] = await seed(ahead, [{ text: "The port is 5555", shelf: "fact" }, "Ship on Friday"]);
  expect(Date.parse(port.written) - Date.now()).toBeGreaterThan(364 * 86_400_000);
  await ahead.evaluate((id) => window.carryover.retract(id), plan.id);
  expect(await sync(ahead, webdav)).toEqual({ sent: 3, received: 0 });
  await connect(app, webdav);
  await open(app, `#/note/${plan.id}`);
  await app.getByRole("button", { name: "Restore" }).click();
  await expect(app.getByRole("button", { name: "Retract" })).toBeVisible();
  const [here] = await seed(app, [{ text: "The port is 6666", shelf: "fact", replaces: [port.id] }]);
  const [there] = await seed(ahead, [{ text: "The port is 7777", shelf: "fact", replaces: [port.id] }]);
  for (const page of [app, ahead, app]) await sync(page, webdav);

  expect(await exportOf(ahead)).toBe(await exportOf(app));
  for (const page of [app, ahead]) {
    const { notes } = await page.evaluate(() => window.carryover.notes());
    expect(
      Object.fromEntries(notes.map(({ id, status, conflictsWith }) => [id, [status, conflictsWith]])),
    ).toEqual({
      [port.id]: ["replaced", []],
      [plan.id]: ["current", []],
      [here.id]: ["current", [there.id]],
      [there.id]: ["current", [here.id]],
    });
  }
  await open(app, "#/");
  await expect(app.getByText("conflict", { exact: true })).toHaveCount(2);
});
