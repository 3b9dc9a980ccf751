import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { modelFolder } from "../scripts/model.ts";
import { DEFAULT_MODEL } from "../worker/search/meaning/default-model.ts";
import { expect, open, seed, test } from "./support/fixtures.ts";
import { axeViolations } from "./support/looks.ts";

test.use({ serviceWorkers: "allow" });

test("the model is one click, can be cancelled or taken from a folder, and then works offline", async ({
  app,
  context,
  guard,
}) => {
  const folder = await modelFolder();
  let mood = "stalls";
  const server = createServer(({ url }, response) => {
    const file = readFileSync(join(folder, url.split("/resolve/main/")[1]));
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (mood === "stalls" && url.endsWith(".onnx")) response.write(file.subarray(0, 5e6));
    else response.end(mood === "alters" ? file.reverse() : file);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const hub = `http://127.0.0.1:${server.address().port}`;
  guard.allowOrigin(hub);
  const click = (name) => app.getByRole("button", { name }).click();

  await seed(
    app,
    ["I live in Lisbon", "Drives a Škoda Octavia"].map((text) => ({ text, shelf: "fact" })),
  );
  await open(app, "#/search?q=vehicle");
  await app.getByRole("link", { name: "turn on search by meaning" }).click();
  await app.getByText("Other languages, or another source").click();
  await app.getByLabel("Download from").fill(hub);
  await click("Download the model (24 MB)");
  await expect(app.getByRole("progressbar", { name: "Downloading" })).toBeVisible();
  await click("Cancel");
  mood = "alters";
  await click("Download the model");
  await expect(app.getByRole("alert")).toContainText("altered");
  mood = "serves";
  await click("Download the model");
  await expect(app.getByText("It has read all 2 notes")).toBeVisible({ timeout: 60_000 });
  server.close().closeAllConnections();
  expect(await axeViolations(app)).toEqual([]);

  await click("Remove the model");
  await expect(app.getByRole("button", { name: "Download the model" })).toBeEnabled();
  await app.getByLabel("Model folder").setInputFiles(folder);
  await expect(app.getByText("It has read all 2 notes")).toBeVisible({ timeout: 60_000 });

  await app.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await open(app, "#/search?q=vehicle");
  await app.reload();
  await expect(app.locator(".note-text").first()).toHaveText("Drives a Škoda Octavia", { timeout: 60_000 });
  await open(app, "#/");
  await app.locator("[data-main-field]").fill("Moved to Porto last month");
  await expect(app.getByRole("checkbox", { name: /This replaces.*Lisbon/ })).toBeVisible();
});

test.describe(() => {
  test.use({ serviceWorkers: "block" });

  test("after an import the model is one press away, and then no longer offered", async ({
    app,
    context,
    guard,
  }) => {
    const folder = await modelFolder();
    guard.allowOrigin(DEFAULT_MODEL.hub);
    await context.route(`${DEFAULT_MODEL.hub}/**`, (route) =>
      route.fulfill({
        path: join(folder, route.request().url().split("/resolve/main/")[1]),
        headers: { "Access-Control-Allow-Origin": "*" },
      }),
    );
    await open(app, "#/files");
    const file = {
      name: "MEMORY.md",
      mimeType: "text/plain",
      buffer: Buffer.from("- Drives a Škoda Octavia\n"),
    };
    await app.getByLabel("Files to import").setInputFiles(file);
    await app.getByRole("button", { name: "Import 1 note" }).click();
    const offer = app.getByRole("button", { name: "Download the model" });
    await offer.click();
    await expect(offer).toBeHidden({ timeout: 60_000 });
    await open(app, "#/search?q=vehicle");
    await expect(app.locator(".note-text").first()).toHaveText("Drives a Škoda Octavia", { timeout: 60_000 });
  });
});
