import { expect, test, vi } from "vitest";
import { memoryFolders } from "../sync/testing/folder.ts";
import { testNotebook } from "../testing/notebook.ts";

// scrypt would take seconds, and fixtures.test.ts reads a real encrypted backup.
vi.mock("../sync/encryption/age-file.ts", async (original) => {
  const real = await original();
  return {
    ...real,
    encryptBackup: (bytes, passphrase) => real.encryptBackup(bytes, passphrase, { workFactor: 2 }),
  };
});

async function backedUp() {
  const folder = memoryFolders();
  const [notebook, handle] = [testNotebook({ now: "2026-01-20T08:00:00Z", folder }), folder("Backups")];
  const first = await notebook.note({ text: "the secret" });
  await notebook.chooseBackupFolder({ handle: "Backups" });
  const latest = () => new TextDecoder().decode([...handle.files.values()].at(-1));
  return { notebook, handle, first, latest };
}

test("keeps the latest 14 days and the first of each month, and no one else's files are touched", async () => {
  const { notebook, handle, latest } = await backedUp();
  const others = ["carryover-backup-2026-01-21-else.txt", "carryover-backup-2026-01-22.txt"];
  for (const name of others) handle.files.set(name, new Uint8Array());
  for (let day = 0; day < 45; day++) {
    notebook.passDays(1);
    await notebook.note({ text: `Day ${day}` });
    await notebook.backUpIfDue();
  }
  const days = [...handle.files.keys()]
    .filter((name) => !others.includes(name))
    .map((name) => name.slice(22, 27));
  expect(days.slice(0, 3)).toEqual(["01-20", "02-01", "02-21"]);
  expect(handle.files.size).toBe(2 + 14 + others.length);
  expect(latest()).toBe(await (await notebook.exportLog()).text());
  notebook.passDays(1);
  await notebook.backUpIfDue();
  expect((await notebook.syncStatus()).backupFolder.lastFile).toContain("2026-03-06");
});

test("the day's file is renewed hourly, and at once after an erasure", async () => {
  const { notebook, first, latest } = await backedUp();
  await notebook.note({ text: "later" });
  await notebook.backUpIfDue();
  expect(latest()).not.toContain("later");
  notebook.setTime("2026-01-20T09:00:00Z");
  await notebook.backUpIfDue();
  expect(latest()).toMatch(/the secret.*later/s);
  await notebook.erase(first.id);
  await notebook.backUpIfDue();
  expect(latest()).not.toContain("the secret");
});

test.each([false, true])(
  "the day's plain file goes once backups are encrypted (stopped between: %s)",
  async (stops) => {
    const { notebook, handle } = await backedUp();
    if (stops) await notebook.chooseBackupFolder(null);
    await notebook.chooseBackupFolder({ handle: "Backups", passphrase: "correct horse" });
    expect([...handle.files.keys()]).toEqual([
      expect.stringMatching(/^carryover-backup-2026-01-20-\w+\.age$/),
    ]);
    await notebook.chooseBackupFolder({ handle: "Backups" });
    expect([...handle.files.keys()]).toEqual([expect.stringMatching(/\.txt$/)]);
  },
);

test("a folder that is no longer allowed shows in the status until a backup works", async () => {
  const { notebook, handle } = await backedUp();
  handle.before = () => Promise.reject(new DOMException("", "NotAllowedError"));
  notebook.passDays(1);
  await notebook.note({ text: "later" });
  await notebook.backUpIfDue();
  expect((await notebook.syncStatus()).backupFolder.failure.cause).toBe("permission");
  handle.before = () => {};
  await notebook.backUpIfDue();
  expect((await notebook.syncStatus()).backupFolder.failure).toBeUndefined();
});
