import { expect, onTestFinished, test, vi } from "vitest";
import { testDevice } from "./testing/devices.ts";
import { memoryFolders } from "./testing/folder.ts";

const SHARED = { type: "folder", handle: "shared" };

function devices() {
  const folder = memoryFolders();
  return { shared: folder("shared"), laptop: testDevice({ folder }), phone: testDevice({ folder }), folder };
}

test("a started notebook syncs at once, after a change and every minute, and a closed one does not", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { shared, laptop, phone } = devices();
  const afterRound = async (millis) => {
    const ended = new Promise((end) =>
      laptop.subscribe(async () => (await laptop.syncStatus()).remote.activity || end()),
    );
    await vi.advanceTimersByTimeAsync(millis);
    await ended;
  };
  await laptop.connectRemote(SHARED);
  await laptop.note({ text: "before the start" });
  await vi.advanceTimersByTimeAsync(120_000);
  expect(shared.files.size).toBe(0);

  await laptop.start();
  await afterRound(0);
  expect(shared.text()).toContain("before the start");
  await laptop.note({ text: "a change" });
  await afterRound(1500);
  expect(shared.text()).toContain("a change");
  await phone.note({ text: "from the phone" });
  await phone.sync(SHARED);
  await afterRound(60_000);
  expect(await laptop.texts()).toContain("from the phone");

  await laptop.note({ text: "the last word" });
  await laptop.syncBeforeClosing();
  await laptop.close();
  expect(shared.text()).toContain("the last word");
  expect(vi.getTimerCount()).toBe(0);
});

test("work that someone waits for shows as syncing at every request, so nothing is sent after “Synced”", async () => {
  const { shared, laptop } = devices();
  const torn = `carryover-${"0".repeat(64)}.txt`;
  shared.files.set(torn, new Uint8Array(1));
  await laptop.connectRemote(SHARED);
  await laptop.syncNow();
  const shown = new Set();
  shared.before = async () => shown.add((await laptop.syncStatus()).remote.activity);
  await laptop.deleteUnreadable(torn);
  await laptop.syncNow();
  await laptop.sync(SHARED);
  expect([...shown]).toEqual(["syncing"]);
  expect((await laptop.syncStatus()).remote).toMatchObject({ activity: undefined, unreadable: [] });
});

test("the last sync and its failure outlast the process, and a day-old one brings a warning", async () => {
  const { shared, laptop, folder } = devices();
  expect(await laptop.lastSync()).toBeUndefined();
  await laptop.connectRemote(SHARED);
  expect((await laptop.lastSync()).warning).toContain("has never synced");
  await laptop.syncNow();
  expect(await laptop.lastSync()).toEqual({ place: "shared", syncedAt: Date.parse("2026-06-01T12:00:00Z") });
  shared.before = () => Promise.reject(new DOMException("", "NotFoundError"));
  await expect(laptop.syncNow()).rejects.toThrow("moved or deleted");

  const later = testDevice({ folder, store: laptop.store, now: "2026-06-03T13:00:00Z" });
  expect(await later.lastSync()).toMatchObject({
    error: expect.stringContaining("moved or deleted"),
    warning: expect.stringContaining("last synced 2 days ago"),
  });
  expect(later.core.isOpen).toBe(false);
});
