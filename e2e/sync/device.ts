/** What the tests do with one browser profile. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, open } from "../support/fixtures.ts";

export const PASSPHRASE = "correct hörse battery";

/** Gives the counts, or `{ error, message }`. A folder is the one named "remote" in the private file system. */
export function sync(page, remote) {
  return page.evaluate(async (remote) => {
    if (remote.type === "folder") {
      const root = await navigator.storage.getDirectory();
      remote.handle = await root.getDirectoryHandle("remote", { create: true });
    }
    return window.carryover.sync(remote).catch(({ name, message }) => ({ error: name, message }));
  }, remote);
}

export const erase = (page, { id }) => page.evaluate((id) => window.carryover.erase(id), id);
export const exportOf = (page) => page.evaluate(async () => (await window.carryover.exportLog()).text());

export function textsOf(page) {
  return page.evaluate(async () =>
    (await window.carryover.notes({ includePrivate: true })).notes.map(({ text }) => text).sort(),
  );
}

export function importText(page, name, text) {
  return page.evaluate(
    ([name, text]) => window.carryover.importFiles([new File([text], name)]),
    [name, text],
  );
}

/** Every value that the origin keeps in IndexedDB and web storage, as text. */
export function storedText(page) {
  return page.evaluate(async () => {
    const answer = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const spell = async (value) => {
      if (value instanceof Blob) return spell(await value.arrayBuffer());
      if (value instanceof ArrayBuffer || ArrayBuffer.isView(value))
        return ["utf-8", "utf-16le"].map((encoding) => new TextDecoder(encoding).decode(value)).join();
      if (typeof value !== "object" || value === null) return String(value);
      const parts = Symbol.iterator in value ? [...value] : Object.entries(value);
      return (await Promise.all(parts.map(spell))).join(" ");
    };
    const values = [{ ...localStorage }, { ...sessionStorage }];
    for (const { name } of await indexedDB.databases()) {
      const database = await answer(indexedDB.open(name));
      for (const table of database.objectStoreNames)
        for (const read of ["getAllKeys", "getAll"])
          values.push(await answer(database.transaction(table).objectStore(table)[read]()));
      database.close();
    }
    return spell(values);
  });
}

export function filesIn(directory) {
  const names = existsSync(directory) ? readdirSync(directory) : [];
  return new Map(names.map((name) => [name, readFileSync(directory + name)]));
}

/** Runs this code first in the page and in its worker, from the next load on. */
export async function preload(page, code) {
  await page.route("**/assets/main-*.js", async (route) => {
    await route.fulfill({
      contentType: "text/javascript",
      body: `${code};\n${await (await route.fetch()).text()}`,
    });
  });
  // Chromium takes a worker from a route for a public one, which must ask before it reaches loopback.
  await page.context().grantPermissions(["local-network-access"]);
  await page.addInitScript(code);
}

/** Reloads with the clock of the page and its worker that many days off. */
export async function shiftClock(page, days) {
  await preload(page, `{ const now = Date.now; Date.now = () => now() + ${days * 86_400_000}; }`);
  await page.reload();
  await page.locator("main h1").waitFor();
}

export async function fillRemote(page, { type, url, ...login }) {
  await open(page, new URL("#/sync", page.url()).href);
  await page.getByRole("button", { name: type === "s3" ? "S3" : "Nextcloud" }).click();
  const [name, secret] = type === "s3" ? ["Access key", "Secret key"] : ["User name", "Password"];
  await page.getByLabel("Address").fill(url);
  await page.getByLabel(name).fill(login.username ?? login.accessKeyId);
  await page.getByLabel(secret).fill(login.password ?? login.secretAccessKey);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const headline = (page) =>
  page.getByRole("region", { name: "Sync between devices" }).locator(".sync-headline");

export async function connect(page, remote) {
  await fillRemote(page, remote);
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  await expect(headline(page)).toHaveText("Synced just now");
}
